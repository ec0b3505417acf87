//! Files in and out: JSON, spreadsheets and the research formats.
//!
//! The readers scale decimals to the model's whole numbers exactly, and the writers scale them
//! back. `docs/formats.md`, `docs/spreadsheets.md` and `docs/research-formats.md` describe each format.
//!
//! ```
//! # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_formats as formats; }
//! use inventory_pack::formats::{self, ReadOptions};
//!
//! let sheet = "name;width;height\nshelf;23,5;10\n";
//! let file = formats::read(sheet.as_bytes(), &ReadOptions::default().with_container(60, 40))?;
//! let problem = file.instances()[0].problem();
//! assert_eq!(problem.items()[0].width(), 235);
//! assert_eq!(problem.units().length(235).to_string(), "23.5");
//! # Ok::<(), formats::ReadError>(())
//! ```
//!
//! | Document | Read by | Written by | Its serde type |
//! |---|---|---|---|
//! | problem | `read_problem`, `read` | `write_problem` | `ProblemDocument` |
//! | solution | `read_solution` | `write_solution`, `write_plan` | `AnswerDocument` to write, and `SavedSolution` to read |
//! | a layout alone: a solution with only `version`, `origin` and `placements` | the same | `write_layout` | |
//! | verdict of `check` | | `write_verdict` | `VerdictDocument` |
//! | cutting plan | as a solution | `CutPlan::write_json` | `workshop::CutPlanDocument` |
//! | saved inventory | `Inventory::load` | `Inventory::save` | `game::SavedInventory`, by `to_saved` and `from_saved` |
//!
//! The types work with any serde format that describes itself, such as CBOR. Only JSON can hold a decimal of more than 15
//! digits, and only JSON can be written with `meta`. For a type of your own that holds a document, `from_json` and
//! `write_json` give the same errors and the same style.

mod benchmark;
mod companions;
mod copies;
#[doc(hidden)]
pub mod cut_list;
mod delimited;
mod doubt;
mod draft;
mod field;
mod flag_names;
mod flaw;
mod format;
mod grid;
mod instance;
mod json;
mod length;
mod lone_names;
mod measure;
mod open;
mod options;
mod overlay;
mod packing_solver;
mod read;
mod saved;
mod scale;
mod setting;
#[doc(hidden)]
pub mod sheet;
mod source;
#[cfg(feature = "workbooks")]
mod workbook;

use inventory_pack_core::{answer, model};

pub use common_parse::{Encoding, ErrorKind as ReadErrorKind};
pub use companions::companion_paths;
pub use copies::Copies;
pub use doubt::DecimalMark;
pub use doubt::{
    Choice, ColumnChoice, Decision, Doubt, LengthSide, Place, Question, ReadError, RowRange,
};
pub use field::{Field, Input};
pub use format::Format;
pub use instance::Instance;
pub use json::{
    AnswerDocument, CutEntry, LeftOutEntry, ObjectiveEntry, PlacementEntry, ProblemDocument,
    UsageEntry, from_json, write_answers, write_instance, write_json, write_layout, write_plan,
    write_problem, write_solution,
};
pub use length::Length;
pub use options::ReadOptions;
pub use read::{ProblemFile, from_options, read, read_path, read_problem, read_solution};
pub use saved::{Checked, SavedSolution, VerdictDocument, write_verdict};
pub use setting::Setting;
pub use sheet::{CellTable, write_placements};

pub use crate::model::{Decimal as Number, NumberError};
