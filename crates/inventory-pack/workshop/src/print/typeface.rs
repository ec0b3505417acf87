//! The built-in font, and the widths of its letters.
//!
//! It is DejaVu Sans: © Bitstream, Inc. and Tavmjong Bah, with the DejaVu project's changes in the
//! public domain. Its notices stay in each copy that a PDF embeds.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use unicode_normalization::UnicodeNormalization;

/// The characters up to here, which are most of any plan, have their widths in a table.
const LAST_TABULATED: char = '\u{52f}';

pub(super) struct Typeface {
    pub(super) name: &'static str,
    pub(super) bytes: &'static [u8],
    pub(super) face: Face<'static>,
    advances: Vec<f32>,
}

static TYPEFACES: LazyLock<[Typeface; 2]> = LazyLock::new(|| {
    [("DejaVuSans", dejavu::sans::regular()), ("DejaVuSans-Bold", dejavu::sans::bold())].map(
        |(name, bytes)| {
            let face = Face::parse(bytes, 0).expect("the built-in font is sound");
            let mut typeface = Typeface { name, bytes, face, advances: Vec::new() };
            typeface.advances =
                ('\0'..=LAST_TABULATED).map(|letter| typeface.advance(letter)).collect();
            typeface
        },
    )
});

impl Typeface {
    /// The font has Hebrew and Arabic, but set from left to right they would spell something else.
    pub(super) fn own_glyph(&self, letter: char) -> Option<GlyphId> {
        let runs_leftward = matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
        self.face.glyph_index(letter).filter(|_| !runs_leftward)
    }

    pub(super) fn glyph(&self, letter: char) -> GlyphId {
        (self.own_glyph(letter))
            .or_else(|| self.own_glyph(char::REPLACEMENT_CHARACTER))
            .unwrap_or_default()
    }

    pub(super) fn advance(&self, letter: char) -> f32 {
        self.advances.get(letter as usize).copied().unwrap_or_else(|| {
            let units = self.face.glyph_hor_advance(self.glyph(letter)).unwrap_or(0);
            f32::from(units) / f32::from(self.face.units_per_em())
        })
    }
}

pub(super) fn typeface(is_bold: bool) -> &'static Typeface {
    &TYPEFACES[usize::from(is_bold)]
}

/// A letter's width, as a share of the font's size.
pub(super) fn advance(letter: char, is_bold: bool) -> f32 {
    typeface(is_bold).advance(letter)
}

/// The text with each accent joined to its letter, for which the font has a properly drawn glyph.
pub(super) fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}
