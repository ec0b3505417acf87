//! The plan on paper: a summary, and then a page for each distinct sheet.
//!
//! The pages are laid out once, as boxes, lines and text, and SVG and PDF are both written from that.
//! They use no colour, so they lose nothing on a workshop's printer.

mod bars;
mod cut_lines;
mod diagram;
mod direction;
#[cfg(not(feature = "pdf"))]
mod estimate;
mod flow;
mod labels;
mod lettering;
mod occupancy;
mod page;
#[cfg(feature = "pdf")]
mod pdf;
mod sections;
#[cfg(feature = "pdf")]
mod stickers;
mod svg;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, Write};

pub use page::Paper;
#[cfg(feature = "pdf")]
pub use pdf::{FontError, Fonts};
#[cfg(feature = "pdf")]
pub use stickers::LabelStock;

use super::Job;
use super::plan::CutPlan;
use lettering::Ruler;

impl Job {
    /// Letter for a job in inches or feet, or in fractions of no named unit, and otherwise A4.
    pub fn usual_paper(&self) -> Paper {
        let is_imperial = self.unit().map_or(self.units().has_fractions, |unit| !unit.is_metric());
        if is_imperial { Paper::Letter } else { Paper::A4 }
    }
}

impl CutPlan<'_> {
    /// Writes its pages as one SVG picture, each under the last. The sink needs no buffer.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn write_svg(&self, sink: impl Write, paper: Paper) -> io::Result<()> {
        let pages = sections::pages(self, paper, &Ruler::built_in());
        svg::write(sink, &sections::title(self), &pages, paper)
    }

    /// Writes its pages as a PDF, in the default [`Fonts`]. The sink needs no buffer.
    ///
    /// This returns the characters of the plan that no font has, each of which appears as `�`.
    ///
    /// # Errors
    /// When the sink fails.
    #[cfg(feature = "pdf")]
    pub fn write_pdf(&self, sink: impl Write, paper: Paper) -> io::Result<Vec<char>> {
        self.write_pdf_with_fonts(sink, paper, &Fonts::default())
    }

    /// As [`write_pdf`](Self::write_pdf), in these fonts.
    ///
    /// # Errors
    /// When the sink fails, or a font proves too damaged to embed.
    #[cfg(feature = "pdf")]
    pub fn write_pdf_with_fonts(
        &self,
        sink: impl Write,
        paper: Paper,
        fonts: &Fonts,
    ) -> io::Result<Vec<char>> {
        let ruler = Ruler::new(fonts);
        let pages = sections::pages(self, paper, &ruler);
        pdf::write(sink, &sections::title(self), pages, paper, &ruler.0)
    }
}
