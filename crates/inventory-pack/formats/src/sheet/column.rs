//! A column, the field that it is read as, and why.

use super::edges::edges_named;
use super::header::is_size;
use super::heading::{Basis, Heading};
use super::lexicon::{Lexicon, key, words};
use crate::Field;
use crate::grid::Cell;
use crate::length::unit_named;

/// A column, and a field that it may be read as.
#[derive(Clone)]
pub(super) struct Column {
    pub(super) field: Field,
    pub(super) index: usize,
    pub(super) heading: Heading,
    pub(super) why: Why,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Why {
    Chosen,
    /// By a heading that can mean nothing else, with its rank in the lexicon.
    Heading(usize),
    /// By a heading that has other meanings too, and by its cells.
    Likely(usize),
}

/// Whether a cell could be a value of the field.
pub(super) fn suits(field: Field, cell: Cell<'_>, lexicon: Lexicon) -> bool {
    let (text, is_answer) = (cell.written, || lexicon.answer(cell.written).is_some());
    match field {
        Field::Copies | Field::Stack | Field::Times => {
            key(text).parse::<u64>().is_ok() || lexicon.knows("unlimited", text)
        }
        Field::Size => is_size(cell),
        Field::Material | Field::Colour => cell.has_letters() && !is_answer(),
        Field::Unit => {
            unit_named(text).is_some()
                || matches!(Basis::named(&words(text), true, lexicon), Some(Basis::Area(_)))
        }
        Field::Banding => !edges_named(text, lexicon).0.is_empty() || text.contains("mm"),
        _ if field.is_of_bands() => true,
        Field::Type => lexicon.knows("type", text),
        Field::Enabled | Field::Disabled | Field::Oriented => is_answer(),
        Field::Grain | Field::Rotate => {
            is_answer() || lexicon.knows("grain", text) || lexicon.knows("rotate", text)
        }
        _ => cell.has_figures(),
    }
}
