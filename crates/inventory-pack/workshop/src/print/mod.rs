//! The plan on paper: a summary, and then a page for each distinct sheet.
//!
//! The pages are laid out once, as boxes, lines and text, and SVG and PDF are both written from that.
//! They use no colour, so they lose nothing on a workshop's printer.

mod bars;
mod cut_lines;
mod diagram;
mod flow;
mod labels;
mod lettering;
mod occupancy;
mod page;
#[cfg(feature = "pdf")]
mod pdf;
mod sections;
mod svg;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "pdf")]
mod typeface;
mod view;

use std::io::{self, Write};

pub use page::Paper;

use super::Job;
use super::plan::CutPlan;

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
        svg::write(sink, &sections::title(self), &sections::pages(self, paper), paper)
    }

    /// Writes its pages as a PDF, with their font inside. The sink needs no buffer.
    ///
    /// The font has the Latin, Greek, Cyrillic, Armenian and Georgian scripts. This returns the characters
    /// of the plan that it cannot print, each of which appears as `�`.
    ///
    /// # Errors
    /// When the sink fails.
    #[cfg(feature = "pdf")]
    pub fn write_pdf(&self, sink: impl Write, paper: Paper) -> io::Result<Vec<char>> {
        pdf::write(sink, &sections::title(self), &sections::pages(self, paper), paper)
    }
}
