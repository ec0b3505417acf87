//! A label to stick on each part, in the order that the parts come off the saw.

mod sketch;
mod stock;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::HashMap;
use std::io::{self, Write};
use std::iter::repeat_n;

use inventory_pack_core::lean_sort::LeanSorted;
use itertools::Itertools;

pub use stock::LabelStock;

use super::lettering::{Ruler, Style, cleaned};
use super::page::{Anchor, Area, Mark, Page, Text};
use super::pdf::{self, Fonts};
use crate::plan::CutPlan;
use crate::sheet_layout::SheetLayout;
use crate::steps::{Outcome, steps};
use crate::words::key;
use crate::{Job, Part};

/// A printer may be this far out, and a label's corners are round.
const PADDING: [f32; 2] = [7.0, 5.0];
/// The column at the right of a label that is set at its natural size, and the gap before it.
const SIDE_WIDTH: f32 = 46.0;
const GAP: f32 = 4.0;
const KEY_SIZE: f32 = 11.0;
const PLACE_SIZE: f32 = 7.0;
/// A label that is larger than this both ways has larger writing.
const NATURAL_LABEL: [f32; 2] = [200.0, 100.0];

/// One copy of a part.
struct Sticker<'a> {
    layout: &'a SheetLayout<'a>,
    part: &'a Part,
    sheet_number: u64,
    /// Among the copies of its part, from 1.
    copy: u64,
}

impl CutPlan<'_> {
    /// Writes a PDF with a label for each part that is cut, in the order of cutting. The sink needs no buffer.
    ///
    /// The first `used` labels of the first page stay blank, so that a sheet can be used up. This returns
    /// the characters that no font has, each of which appears as `�`.
    ///
    /// # Errors
    /// When the sink fails, a font proves too damaged to embed, or the job has
    /// [too many parts](Job::check_part_count).
    pub fn write_labels(
        &self,
        sink: impl Write,
        stock: LabelStock,
        used: usize,
        fonts: &Fonts,
    ) -> io::Result<Vec<char>> {
        self.job.check_part_count().map_err(io::Error::other)?;
        let ruler = Ruler::new(fonts);
        let title = cleaned(&["Labels"].into_iter().chain(self.title.as_deref()).join(": "));
        pdf::write(sink, &title, pages(self, stock, used, &ruler), stock.paper(), &ruler.0)
    }
}

fn pages<'a>(
    plan: &'a CutPlan<'_>,
    stock: LabelStock,
    used: usize,
    ruler: &'a Ruler,
) -> impl Iterator<Item = Page> + use<'a> {
    let blanks = repeat_n((), used % stock.labels_per_page()).map(|()| None);
    let places = blanks.chain(stickers(plan).into_iter().map(Some));
    let job: &'a Job = plan.job;
    places.batching(move |places| {
        let places = places.take(stock.labels_per_page()).collect_vec();
        let filled =
            places.iter().enumerate().filter_map(|(place, label)| Some((place, label.as_ref()?)));
        let marks = filled.flat_map(|(place, label)| label.draw(job, stock.label(place), ruler));
        (!places.is_empty()).then(|| Page { marks: marks.collect(), bookmark: None })
    })
}

fn stickers<'a>(plan: &'a CutPlan<'a>) -> Vec<Sticker<'a>> {
    let (mut stickers, mut copies) = (Vec::new(), HashMap::new());
    for layout in plan.layouts() {
        let parts = in_cutting_order(layout);
        for (nth, &part) in (0..layout.count).cartesian_product(&parts) {
            let copy = *copies.entry(part.position()).and_modify(|copy| *copy += 1).or_insert(1);
            stickers.push(Sticker { layout, part, sheet_number: layout.first_number + nth, copy });
        }
    }
    stickers
}

fn in_cutting_order<'a>(layout: &SheetLayout<'a>) -> Vec<&'a Part> {
    let outcomes = steps(layout).into_iter().flat_map(|step| [step.at_fence, step.beyond]);
    let sawn = outcomes
        .filter_map(|outcome| if let Outcome::Part(part) = outcome { Some(part) } else { None });
    let sawn = sawn.collect_vec();
    if sawn.len() == layout.placements.len() && !layout.batch.is_of_bars() {
        return sawn;
    }
    // A bar is cut from its start, and a router's parts are picked up from the near end.
    layout.parts().lean_sorted_by_key(|(_, rect)| (rect.x, rect.y)).map(|(part, _)| part).collect()
}

impl Sticker<'_> {
    /// The words are on the left. On the right are the key, a sketch of the part, and where it comes from.
    fn draw(&self, job: &Job, label: Area, ruler: &Ruler) -> Vec<Mark> {
        let zoom = (label.width / NATURAL_LABEL[0]).min(label.height / NATURAL_LABEL[1]).max(1.0);
        let inner = Area::around(
            label.centre(),
            label.width - 2.0 * PADDING[0] * zoom,
            label.height - 2.0 * PADDING[1] * zoom,
        );
        let width = SIDE_WIDTH * zoom;
        let side = Area { left: inner.right() - width, width, ..inner };
        let words = Area { width: inner.width - width - GAP * zoom, ..inner };
        let mut marks = wording::set(job, self.layout.batch, self.part, words, zoom, ruler);

        let mut write = |words: String, mut style: Style, baseline: f32| {
            style.size *= (width / ruler.width(style, &words)).min(1.0);
            marks.push(Mark::Text(Text::new(words, [side.right(), baseline], style, Anchor::End)));
        };
        let (key_size, place) = (KEY_SIZE * zoom, Style::plain(PLACE_SIZE * zoom));
        write(key(self.part), Style::bold(key_size), side.top + 0.85 * key_size);
        let (mut top, bottom) = (side.top + 1.05 * key_size, side.bottom() - 1.15 * place.size);
        if self.part.copies() > 1 {
            write(
                format!("{} of {}", self.copy, self.part.copies()),
                place,
                top + 0.8 * place.size,
            );
            top += place.size;
        }
        let sheet = self.layout.numbered(self.sheet_number);
        write(sheet, Style::bold(place.size), side.bottom() - 0.25 * place.size);
        marks.extend(sketch::draw(self.part, Area { top, height: bottom - top, ..side }, zoom));
        marks
    }
}
