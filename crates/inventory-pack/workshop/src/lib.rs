//! From a workshop's cut list to a plan for the saw.
//!
//! A [`Job`] is a cut list and the sheets to cut it from. Parts of different material or thickness
//! never share a sheet, so it falls into [`Batch`]es, each of which is a problem of its own.
//!
//! [`Job::plan`] solves them all. Its [`CutPlan`] has a summary in words, and writes itself as JSON, as CSV,
//! as pages and labels to print, and as DXF.
//!
//! ```
//! # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_formats as formats; pub use inventory_pack_workshop as workshop; }
//! use inventory_pack::formats::ReadOptions;
//! use inventory_pack::workshop::Job;
//! use inventory_pack::{Options, Status};
//!
//! let parts = "Name,Length,Width,Qty\ndoor,716,396,4\nside,720,560,6\n";
//! let (sheet, kerf) = (ReadOptions::default().with_container(2440, 1220), 3);
//! let job = Job::read(parts.as_bytes(), &sheet.with_spacing(kerf))?;
//! let plan = job.plan(&Options::default())?;
//! assert_eq!((plan.status(), plan.sheet_count()), (Status::Optimal, 2));
//!
//! let mut pages = Vec::new();
//! plan.write_svg(&mut pages, job.usual_paper())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blanks;
mod csv;
mod cut_order;
mod cut_table;
#[cfg(feature = "dxf")]
mod dxf;
mod job;
mod job_rows;
mod json;
mod order;
mod part_limit;
mod plan;
mod print;
mod read;
mod read_batch;
mod saved;
mod sawing;
mod search;
mod sheet_layout;
mod shortage;
mod simplest;
mod steps;
mod stock_file;
mod summary;
mod tables;
#[cfg(test)]
mod testing;
mod verdict;
mod view;
mod words;

use inventory_pack_core::{budget, model, objectives, options};
use inventory_pack_formats as formats;
use inventory_pack_render as render;

pub use formats::cut_list::{Band, Unplanned};
pub use job::{Batch, Job};
pub use job_rows::{Grain, Part, Sheet, Uncut, UncutReason};
pub use json::{
    BandEntry, CutPlanDocument, OrderEntry, OrderLineEntry, PartEntry, PieceEntry, SheetsEntry,
    StockEntry, TotalsEntry, TrimEntry, UncutEntry,
};
pub use part_limit::TooManyParts;
pub use plan::CutPlan;
pub use print::Paper;
#[cfg(feature = "pdf")]
pub use print::{FontError, Fonts, LabelStock};
pub use saved::SavedPlan;
pub use search::{JobProgress, Planning};
pub use view::{
    AreaView, CutView, Edge, LayoutView, MaterialView, OffcutView, OrderLineView, OrderView,
    PartView, PieceView, PlanView,
};
