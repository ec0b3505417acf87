//! The fonts that a PDF may use.
//!
//! The built-in one is DejaVu Sans: © Bitstream, Inc. and Tavmjong Bah, with the DejaVu project's changes in the
//! public domain. Its notices stay in each copy that a PDF embeds.

use std::fmt;
use std::sync::Arc;

use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

/// Where a PDF finds its letters.
///
/// The built-in font has the Latin, Greek, Cyrillic, Armenian, Georgian, Hebrew and Arabic scripts. What it lacks
/// comes from the first [added](Self::with_font) font that has it. With the feature `system-fonts`, the rest comes from the
/// computer's own fonts, which are looked for only then. A PDF embeds just the letters that it uses.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fonts {
    pub(super) added: Vec<FontFile>,
    pub(super) asks_system: bool,
}

/// Why a file cannot serve as a font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// It is some other kind of file.
    #[error("it is not a TrueType or OpenType font (.ttf, .otf or .ttc)")]
    NotAFont,
    /// A part that every font needs is missing, or runs past the end of the file.
    #[error("the font is damaged or cut short")]
    Damaged,
    /// Its letters are pictures, as those of many emoji fonts are.
    #[error("the font has no outlines to print")]
    NoOutlines,
}

impl Default for Fonts {
    fn default() -> Self {
        Self { added: Vec::new(), asks_system: true }
    }
}

impl Fonts {
    /// Adds the content of a TrueType or OpenType file. Of a collection, the first font is taken.
    ///
    /// # Errors
    /// When it is no font that can be printed.
    pub fn with_font(mut self, bytes: impl Into<Vec<u8>>) -> Result<Self, FontError> {
        self.added.push(FontFile::new(Arc::new(bytes.into()), 0)?);
        Ok(self)
    }

    /// Leaves out the computer's own fonts, so that a plan gives the same PDF on every computer.
    pub fn without_system_fonts(self) -> Self {
        Self { asks_system: false, ..self }
    }
}

pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A font that is known to be printable.
#[derive(Clone)]
pub(super) struct FontFile {
    pub(super) bytes: Bytes,
    /// Its place in a collection.
    pub(super) index: u32,
}

impl FontFile {
    pub(super) fn new(bytes: Bytes, index: u32) -> Result<Self, FontError> {
        printable((*bytes).as_ref(), index)?;
        Ok(Self { bytes, index })
    }

    pub(super) fn built_in(is_bold: bool) -> Self {
        let bytes = if is_bold { dejavu::sans::bold() } else { dejavu::sans::regular() };
        Self { bytes: Arc::new(bytes), index: 0 }
    }

    pub(super) fn tables(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).expect("it has been read before")
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a font of {} bytes", (*self.bytes).as_ref().len())
    }
}

pub(super) fn printable(bytes: &[u8], index: u32) -> Result<FontRef<'_>, FontError> {
    let font = FontRef::from_index(bytes, index).map_err(|_| FontError::NotAFont)?;
    let has = |tag: &[u8; 4]| font.table_data(Tag::new(tag)).is_some();
    let mut tables = font.table_directory.table_records().iter();
    let is_whole = tables.all(|table| table.length() == 0 || has(&table.tag().to_be_bytes()))
        && font.head().is_ok_and(|head| head.units_per_em() > 0)
        && font.hmtx().is_ok()
        && font.charmap().has_map();
    if !is_whole {
        Err(FontError::Damaged)
    } else if has(b"sbix") || ![b"glyf", b"CFF ", b"CFF2"].into_iter().any(has) {
        // A font of `sbix` pictures has outlines too, but they are empty.
        Err(FontError::NoOutlines)
    } else {
        Ok(font)
    }
}
