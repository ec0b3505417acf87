//! The largest problems that are accepted. Below these limits no sum or product overflows.
//!
//! They apply to the model's whole numbers, so after a reader has scaled any decimals.

/// The longest side, and the largest coordinate, spacing or margin.
pub const MAX_LENGTH: u32 = 1_000_000_000;
/// The most item types in a problem.
pub const MAX_ITEMS: usize = 2_000_000;
/// The most containers in a problem's list. Each may have any number of copies.
pub const MAX_CONTAINERS: usize = 100_000;
/// The most blocked areas and pins in a problem, counted together.
pub const MAX_OBSTACLES: usize = 100_000;
/// The most slices that the blocked areas may fall into, when each is cut along the top and bottom edges of all
/// the others in its container.
pub const MAX_BLOCKED_SLICES: u64 = 5_000_000;
/// The most copies that the containers may have room for, judged by area and weight. Under an
/// objective, the most copies of all items together.
pub const MAX_PLACEMENTS: u64 = 2_000_000;
/// The greatest weight of one copy.
pub const MAX_ITEM_WEIGHT: u64 = 1_000_000_000_000;
/// The most profit that the containers may have room for, judged by area. Under an objective, the
/// most that all copies together may have.
pub const MAX_TOTAL_PROFIT: u64 = 9_000_000_000_000_000_000;
/// The greatest area of all containers together, each side grown by the spacing.
///
/// A container counts once for each copy that a layout could use: those in stock, but no more than
/// the placements that a layout could hold.
pub const MAX_TOTAL_AREA: u64 = 9_000_000_000_000_000_000;
/// The greatest cost of all containers together, counted as for [`MAX_TOTAL_AREA`].
pub const MAX_TOTAL_COST: u64 = 9_000_000_000_000_000_000;
