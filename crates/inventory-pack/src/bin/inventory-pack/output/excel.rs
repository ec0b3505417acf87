//! Lets Excel open a CSV with its accents intact.
//!
//! Excel takes a file for UTF-8 only if it starts with a byte-order mark, but most other programs take
//! the mark for part of the first heading. So it is written on request, and advised where it would help.

use common_parse::cli;
use inventory_pack::Problem;

use crate::output::target::Target;

/// The bytes that go before the placements.
pub(crate) fn mark(is_wanted: bool, target: &Target, problem: &Problem) -> &'static [u8] {
    if is_wanted {
        return "\u{feff}".as_bytes();
    }
    let items = problem.items().iter().map(|item| [item.name(), item.id()]);
    let containers = problem.containers().iter().map(|own| [own.name(), own.id()]);
    if !target.is_stdout()
        && items.chain(containers).flatten().flatten().any(|text| !text.is_ascii())
    {
        cli::warn("the CSV has letters that Excel will garble; to open it there, add `--excel`");
    }
    &[]
}
