#![doc = include_str!("../README.md")]
//!
//! ## The main types
//!
//! - A [`Problem`] lists the [`Container`]s and the [`Item`]s. [`Problem::builder`] makes one and checks it, and
//!   [`formats`] reads one from JSON, a spreadsheet or a research file.
//! - [`solve()`] finds the most profitable [`Layout`], a list of [`Placement`]s. It comes in a [`Solution`], whose
//!   [`Status`] and upper bound say what is proven. [`fit_all`] only asks whether everything fits.
//! - [`minimize()`] packs everything into the cheapest containers, the shortest strip or the smallest box, as the
//!   problem's [`Objective`] says. Its answer is a [`Plan`].
//! - [`Options`] set the budget, the threads and the [`Method`]. A [`CancelToken`] stops a solve from outside.
//! - [`Search`] and [`PlanSearch`] are the same solves, for running a little at a time.
//! - [`request`] is one way to ask for all of these, in serde types, for a program or a binding.
//! - [`check()`] lists the [`Fault`]s of a layout from anywhere, and [`render`] draws one.
//! - [`Layout::cuts`] lists the edge-to-edge [`Cut`]s that take a layout apart on a saw.
//! - [`game::Inventory`] is what a game holds, with its buttons. [`workshop`] turns a cut list into
//!   a plan for the saw. [`generate`] and [`experiment`] repeat the paper's experiment.

#[cfg(all(feature = "formats", feature = "pictures"))]
pub mod experiment;
#[cfg(feature = "formats")]
pub mod request;

#[doc(inline)]
pub use inventory_pack_core::{
    Answer, Axis, CancelToken, Cells, CellsError, Container, Cut, CutError, CutErrorKind,
    CutSequence, Decimal, Fault, Fit, Item, Layout, LeftOut, LengthUnit, Method, NumberError,
    Objective, Options, Origin, Pattern, Pin, Placement, Plan, PlanProgress, PlanSearch, Problem,
    ProblemBuilder, ProblemError, ProblemErrorKind, Progress, Reason, Rect, ResourceLimit, Search,
    SignedDecimal, Solution, SolveError, Status, Subject, Trace, Units, Usage, check, fit_all,
    generate, limits, minimize, minimize_with_progress, solve, solve_with_progress,
};
#[cfg(feature = "formats")]
#[doc(inline)]
pub use inventory_pack_formats as formats;
#[doc(inline)]
pub use inventory_pack_game as game;
#[cfg(feature = "pictures")]
#[doc(inline)]
pub use inventory_pack_render as render;
#[cfg(feature = "workshop")]
#[doc(inline)]
pub use inventory_pack_workshop as workshop;

/// Runs the examples of the game guide as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
struct GameGuide;

/// Those of the page on embedding the solver.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;

/// And that of the guide to requests.
#[cfg(doctest)]
#[doc = include_str!("../docs/requests.md")]
struct RequestGuide;
