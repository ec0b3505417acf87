//! The user's word on which column holds a field.

use std::str::FromStr;

use common_parse::{Error, ErrorKind};

use super::flaw::quoted;

/// The fields that a column can be named for.
const FIELDS: [&str; 21] = [
    "name",
    "id",
    "width",
    "height",
    "length",
    "thickness",
    "material",
    "copies",
    "min_copies",
    "enabled",
    "grain",
    "rotate",
    "profit",
    "weight",
    "cost",
    "margin",
    "max_weight",
    "tags",
    "stack",
    "accepts",
    "ignore",
];

/// Other words for some of them.
const SYNONYMS: [(&str, &str); 7] = [
    ("quantity", "copies"),
    ("qty", "copies"),
    ("label", "name"),
    ("rotation", "rotate"),
    ("value", "profit"),
    ("price", "cost"),
    ("trim", "margin"),
];

/// A field and the heading of the column that holds it. It parses from `FIELD=HEADING`.
///
/// The field `ignore` leaves a column unread.
///
/// ```
/// # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_formats as formats; }
/// use inventory_pack::formats::{self, ReadOptions};
///
/// let options = ReadOptions::default().with_container(10, 4).with_column("width=across".parse()?);
/// let file = formats::read("across,height\n2,3\n".as_bytes(), &options)?;
/// assert_eq!(file.instances()[0].problem().items()[0].width(), 2);
/// # Ok::<(), formats::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnChoice {
    pub(super) field: &'static str,
    pub(super) heading: String,
}

impl ColumnChoice {
    /// Reads `field` from the column with this heading. `docs/spreadsheets.md` lists the fields.
    ///
    /// ```
    /// # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_formats as formats; }
    /// use inventory_pack::formats::ColumnChoice;
    ///
    /// assert_eq!(ColumnChoice::new("copies", "How many")?, "qty=How many".parse()?);
    /// assert!(ColumnChoice::new("colour", "Paint").is_err());
    /// assert!(ColumnChoice::new("copies", " ").is_err());
    /// # Ok::<(), inventory_pack::formats::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// When there is no such field, or the heading is blank.
    pub fn new(field: &str, heading: &str) -> Result<Self, Error> {
        let key = field.trim().to_lowercase().replace(['-', ' '], "_");
        let mut names = FIELDS.into_iter().map(|field| (field, field)).chain(SYNONYMS);
        let (_, field) = names.find(|(name, _)| *name == key).ok_or_else(|| {
            let (name, fields) = (quoted(field), FIELDS.join(", "));
            Error::new(ErrorKind::Invalid, format!("{name} is not a field; these are: {fields}"))
        })?;
        match heading.trim() {
            "" => {
                Err(Error::new(ErrorKind::Missing, format!("the heading for `{field}` is blank")))
            }
            heading => Ok(Self { field, heading: heading.into() }),
        }
    }
}

impl FromStr for ColumnChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('=') {
            Some((field, heading)) if !heading.trim().is_empty() => Self::new(field, heading),
            _ => Err(Error::new(
                ErrorKind::Syntax,
                "expected FIELD=HEADING, such as `width=Breadth`",
            )),
        }
    }
}
