//! The largest problems that are accepted. Below these limits no sum or product overflows.
//!
//! They apply to the model's whole numbers, so after a reader has scaled any decimals.

/// The longest side, and the largest coordinate, spacing or margin.
///
/// A side that is left open has this limit too. A problem is refused if rows of its items would pass it, and no
/// proof takes it for a wall.
pub const MAX_LENGTH: u32 = 1_000_000_000;
/// The most item types in a problem.
pub const MAX_ITEMS: usize = 2_000_000;
/// The most containers in a problem's list. Each may have any number of copies.
pub const MAX_CONTAINERS: usize = 100_000;
/// The most blocked areas and pins in a problem, counted together. The cells that a shaped container
/// lacks count as the rectangles that they make.
pub const MAX_OBSTACLES: usize = 100_000;
/// The most slices that the blocked areas may fall into, when each is cut along the top and bottom edges of all
/// the others in its container.
pub const MAX_BLOCKED_SLICES: u64 = 5_000_000;
/// The most copies that the containers may have room for, judged by area and weight. Under an
/// objective, the most copies of all items together. A stack counts once.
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
/// The most cells along a side of a [drawing](super::Cells).
pub const MAX_DRAWN_SIDE: u32 = 1024;
/// The most runs of cells in all the shaped items that the containers may have room for, judged by
/// area. A run is an unbroken stretch of a row.
pub const MAX_SHAPE_RUNS: u64 = 8_000_000;
/// The most copies that may share one place.
pub const MAX_STACK: u32 = 1_000_000_000;
/// The most resources that a problem may limit, or an item may use.
pub const MAX_RESOURCES: usize = 1000;
/// The most that one copy may take of a resource.
pub const MAX_ITEM_USE: u64 = 1_000_000_000_000;
/// The most weight, and the most of any resource, in the stacks that the containers may have room
/// for, judged by area.
pub const MAX_TOTAL_LOAD: u64 = 9_000_000_000_000_000_000;
