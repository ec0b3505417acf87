//! Puts the font inside the PDF, so that names print the same everywhere.
//!
//! Only the letters in use are embedded. Each character gets a code of its own, with a table back to
//! Unicode, so text can be searched and copied even where the font has no letter for it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::file::File;
use crate::print::typeface::{Typeface, typeface};

/// Codes are no standard's: they mean what this file says.
const OWN_CODES: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// PDF measures a letter in thousandths of the font's size.
const PDF_UNITS: f32 = 1000.0;

/// One weight of the font, and the characters that a document has used of it.
pub(super) struct Font {
    typeface: &'static Typeface,
    /// By code. Code 0 is reserved for a missing glyph.
    letters: Vec<char>,
    codes: HashMap<char, u16>,
}

impl Font {
    pub(super) fn new(is_bold: bool) -> Self {
        let letters = vec![char::REPLACEMENT_CHARACTER];
        Self { typeface: typeface(is_bold), letters, codes: HashMap::new() }
    }

    pub(super) fn name(&self) -> Name<'static> {
        Name(self.typeface.name.as_bytes())
    }

    /// The text as two bytes for each character.
    pub(super) fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |letter| {
            *self.codes.entry(letter).or_insert_with(|| {
                u16::try_from(self.letters.len())
                    .inspect(|_| self.letters.push(letter))
                    .unwrap_or(0)
            })
        };
        text.chars().map(code).flat_map(u16::to_be_bytes).collect()
    }

    /// The characters in use that are printed as U+FFFD.
    pub(super) fn lacking(&self) -> impl Iterator<Item = char> {
        self.codes.keys().copied().filter(|&letter| self.typeface.own_glyph(letter).is_none())
    }

    pub(super) fn embed(&self, file: &mut File, id: Ref) -> io::Result<()> {
        let Typeface { bytes, face, .. } = self.typeface;
        let mut kept = GlyphRemapper::new();
        let glyphs: Vec<u8> = (self.letters.iter())
            .flat_map(|&letter| kept.remap(self.typeface.glyph(letter).0).to_be_bytes())
            .collect();
        let subset = subsetter::subset(bytes, 0, &kept).map_err(io::Error::other)?;
        let mut unicode = UnicodeCmap::new(Name(b"Custom"), OWN_CODES);
        (0..=u16::MAX).zip(&self.letters).for_each(|(code, &letter)| unicode.pair(code, letter));
        let [glyphs, subset, unicode] =
            [&glyphs[..], &subset, &unicode.finish()].map(|data| file.add_stream(data));

        let name = self.subset_name();
        let (name, descendant, descriptor) = (Name(name.as_bytes()), file.new_id(), file.new_id());
        (file.pdf.type0_font(id).base_font(name))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let widths = self.letters.iter().map(|&letter| PDF_UNITS * self.typeface.advance(letter));
        (file.pdf.cid_font(descendant).subtype(CidFontType::Type2).base_font(name))
            .system_info(OWN_CODES)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(0, widths);
        let scaled = |units: i16| PDF_UNITS * f32::from(units) / f32::from(face.units_per_em());
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
        (file.pdf.font_descriptor(descriptor).name(name).flags(FontFlags::SYMBOLIC))
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(f32::from(face.weight().to_number()) / 5.0)
            .font_file2(subset);
        Ok(())
    }

    /// PDF tells subsets apart by six capitals before the name, which matters when files are merged.
    fn subset_name(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.letters.hash(&mut hasher);
        let bytes = hasher.finish().to_le_bytes();
        let tag: String = bytes[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        format!("{tag}+{}", self.typeface.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::print::typeface::composed;

    #[test]
    fn european_scripts_have_glyphs_and_others_are_reported() {
        for is_bold in [false, true] {
            let mut font = Font::new(is_bold);
            font.encode("Łódź ŐőȘșĞıŽÞðßĦ Ντουλάπι ᾠ Шкаф ЇґЂЉЎ Դարակ თარო ⅝×↔↕☐ 板ש");
            let mut lacking: Vec<_> = font.lacking().collect();
            lacking.sort_unstable();
            assert_eq!(lacking, ['ש', '板']);
        }
        assert_eq!(composed("E\u{301}tage\u{300}re"), "Étagère");
    }
}
