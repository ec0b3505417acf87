//! A job's result: the sheets to cut, the cuts of each, and the parts that are left out.

use std::cmp::Reverse;
use std::fmt;

use inventory_pack_core::lean_sort::LeanSorted;
use itertools::Itertools;

use super::sheet_layout::SheetLayout;
use super::simplest::Sawyer;
use super::words::Material;
use super::{Batch, Job, Part, Sheet, UncutReason};
use crate::formats::Length;
use crate::model::{CutError, Layout, Pattern, Rect, Status};

/// How to cut a [`Job`]. [`Job::plan`] makes it.
#[derive(Clone, Debug)]
#[must_use]
pub struct CutPlan<'a> {
    pub(super) job: &'a Job,
    pub(super) batches: Vec<BatchPlan<'a>>,
    /// The long and the short side of the smallest offcut that is worth keeping.
    pub(super) min_offcut: [u32; 2],
    /// Whether the whole width of a narrow board is enough for that short side.
    keeps_narrow_boards: bool,
    pub(super) title: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct BatchPlan<'a> {
    pub(super) batch: &'a Batch,
    /// The cost of its sheets, if they hold every part.
    pub(super) value: Option<u64>,
    /// `None` when the stock is proven too little.
    pub(super) lower_bound: Option<u64>,
    pub(super) layouts: Vec<SheetLayout<'a>>,
    /// For each of its kinds of sheet, how many more would hold the parts that are left out.
    pub(super) to_order: Vec<u64>,
    /// For each of its kinds of sheet, its `container` in the JSON and CSV, which is unique in the job.
    pub(super) containers: Vec<usize>,
}

/// All the offcuts of one size.
pub(super) struct Offcuts<'a> {
    /// The first of them.
    pub(super) rect: Rect,
    pub(super) count: u64,
    /// The sheets that leave them, once for each offcut on a sheet.
    pub(super) from: Vec<&'a SheetLayout<'a>>,
}

/// Copies of a part that are on no sheet.
#[derive(Clone, Copy)]
pub(super) struct Omission<'a> {
    pub(super) part: &'a Part,
    pub(super) cut_from: Material<'a>,
    pub(super) copies: u64,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Uncut(UncutReason),
    /// It is proven that the stock cannot hold all parts.
    StockRunsOut,
    /// The search ended with neither a place for every part nor that proof.
    NoPlaceFound,
}

impl<'a> CutPlan<'a> {
    pub(super) fn new(job: &'a Job, mut batches: Vec<BatchPlan<'a>>) -> Self {
        let mut next_number = 1;
        for layout in batches
            .iter_mut()
            .lean_sorted_by_key(|batch| batch.batch.is_of_bars())
            .flat_map(|batch| &mut batch.layouts)
        {
            layout.first_number = next_number;
            next_number += layout.count;
        }
        let kinds = job.batches().iter().enumerate().flat_map(|(batch, listed)| {
            listed
                .sheets()
                .iter()
                .enumerate()
                .map(move |(kind, sheet)| (sheet.position(), batch, kind))
        });
        for (container, (_, batch, kind)) in kinds.lean_sorted().enumerate() {
            batches[batch].containers[kind] = container;
        }
        Self {
            job,
            batches,
            min_offcut: usual_min_offcut(job),
            keeps_narrow_boards: true,
            title: None,
        }
    }

    /// Names the job at the head of its pages.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the sides of the smallest offcut that is worth keeping, either way round. A length that
    /// names no unit is in the job's.
    ///
    /// The default follows the size of the sheets: 300 x 100 for 2440 x 1220, and 12 x 4 for 96 x 48.
    /// From a board that is narrower than that, the whole width is enough.
    pub fn with_min_offcut(self, length: impl Into<Length>, width: impl Into<Length>) -> Self {
        let [length, width] = [length.into(), width.into()].map(|side| scaled(self.job, side));
        Self {
            min_offcut: [length.max(width), length.min(width)],
            keeps_narrow_boards: false,
            ..self
        }
    }

    /// What is known of the whole job. It [has a layout](Status::has_layout) only if every part is cut.
    pub fn status(&self) -> Status {
        match (self.value(), self.lower_bound()) {
            (_, None) => Status::Infeasible,
            (None, _) => Status::Unknown,
            (value, bound) if value == bound => Status::Optimal,
            _ => Status::Feasible,
        }
    }

    /// How many sheets and bars it cuts.
    pub fn sheet_count(&self) -> u64 {
        self.layouts().map(|layout| layout.count).sum()
    }

    /// The total cost of its sheets, or `None` unless every part is cut. [`Units::cost`](inventory_pack_core::Units::cost)
    /// shows it in the user's units.
    pub fn value(&self) -> Option<u64> {
        self.summed(|batch| batch.value)
    }

    /// A cost that no plan of every part goes under, or `None` when it is proven that there is no such plan.
    pub fn lower_bound(&self) -> Option<u64> {
        self.summed(|batch| batch.lower_bound)
    }

    fn summed(&self, figure: impl Fn(&BatchPlan<'_>) -> Option<u64>) -> Option<u64> {
        let start = self.job.uncut().is_empty().then_some(0)?;
        self.batches.iter().map(figure).fold_options(start, u64::saturating_add)
    }

    /// The sheets' batches, and then the bars'.
    pub(super) fn in_cutting_order(&self) -> impl Iterator<Item = &BatchPlan<'a>> + Clone {
        let of_form = |are_bars| {
            self.batches.iter().filter(move |batch| batch.batch.is_of_bars() == are_bars)
        };
        of_form(false).chain(of_form(true))
    }

    /// By their numbers.
    pub(super) fn layouts(&self) -> impl Iterator<Item = &SheetLayout<'a>> + Clone {
        self.in_cutting_order().flat_map(|batch| &batch.layouts)
    }

    pub(super) fn kept_offcuts(&self, layout: &SheetLayout<'_>) -> impl Iterator<Item = Rect> {
        layout.offcuts().into_iter().filter(move |rect| self.is_worth_keeping(layout, rect))
    }

    pub(super) fn is_worth_keeping(&self, layout: &SheetLayout<'_>, offcut: &Rect) -> bool {
        let ([long, mut short], trimmed) = (self.min_offcut, layout.trimmed());
        if layout.batch.is_of_bars() {
            return offcut.width >= long;
        } else if self.keeps_narrow_boards {
            short = short.min(trimmed.width).min(trimmed.height);
        }
        offcut.width.max(offcut.height) >= long && offcut.width.min(offcut.height) >= short
    }

    /// The offcuts that are worth keeping, by size, the largest first.
    pub(super) fn offcuts<'b>(&self, batch: &'b BatchPlan<'a>) -> Vec<Offcuts<'b>> {
        let kept = (batch.layouts.iter())
            .flat_map(|layout| self.kept_offcuts(layout).map(move |rect| (rect, layout)))
            .lean_sorted_by_key(|(rect, _)| Reverse((rect.area(), rect.width)))
            .collect_vec();
        let sizes = kept.chunk_by(|(a, _), (b, _)| (a.width, a.height) == (b.width, b.height));
        sizes
            .map(|alike| Offcuts {
                rect: alike[0].0,
                count: alike.iter().map(|(_, layout)| layout.count).sum(),
                from: alike.iter().map(|&(_, layout)| layout).collect(),
            })
            .collect()
    }

    /// In the order of the cut list.
    pub(super) fn omissions(&self) -> Vec<Omission<'a>> {
        let uncut = self.job.uncut().iter().map(|uncut| Omission {
            part: uncut.part(),
            cut_from: uncut.cut_from(),
            copies: uncut.part().copies(),
            cause: Cause::Uncut(uncut.reason()),
        });
        let waiting = self.batches.iter().flat_map(BatchPlan::omissions);
        uncut.chain(waiting).lean_sorted_by_key(|omission| omission.part.position()).collect()
    }
}

/// The nearest length on the job's scale. It only sorts offcuts, so it need not be exact.
fn scaled(job: &Job, length: Length) -> u32 {
    let units = length.unit().zip(job.unit());
    let ratio = units
        .map_or(1.0, |(unit, job)| f64::from(unit.tenths_of_mm()) / f64::from(job.tenths_of_mm()));
    (length.roughly() * ratio * 10f64.powi(job.units().length_places.into())).round() as u32
}

/// The short side is a twelfth of the widest sheet, rounded down to one significant figure, and the long
/// side is three times that. A board counts as half as wide as it is long, and a bar as a fifth.
fn usual_min_offcut(job: &Job) -> [u32; 2] {
    let width = |batch: &Batch, sheet: &Sheet| match (sheet.length(), sheet.width()) {
        (length, _) if batch.is_of_bars() => length / 5,
        (length, width) => length.min(width).max(length.max(width) / 2),
    };
    let widths = job
        .batches()
        .iter()
        .flat_map(|batch| batch.sheets().iter().map(move |sheet| width(batch, sheet)));
    let twelfth = (widths.max().unwrap_or(0) / 12).max(1);
    let short = twelfth - twelfth % 10u32.pow(twelfth.ilog10());
    [3 * short, short]
}

impl<'a> BatchPlan<'a> {
    /// The layout is of the search problem. If it is one for [more sheets](super::shortage), only those in
    /// stock are kept.
    pub(super) fn new(
        batch: &'a Batch,
        layout: &Layout,
        lower_bound: Option<u64>,
    ) -> Result<Self, CutError> {
        Self::of_parts(batch, &batch.parted(layout), lower_bound)
    }

    /// As [`new`](Self::new), from a layout of the batch's own problem.
    pub(super) fn of_parts(
        batch: &'a Batch,
        layout: &Layout,
        lower_bound: Option<u64>,
    ) -> Result<Self, CutError> {
        let (problem, kinds, sawyer) = (batch.problem(), batch.sheets().len(), Sawyer::new(batch));
        let (mut used, mut to_order) = (vec![0; kinds], vec![0; kinds]);
        let mut layouts = Vec::new();
        // The fullest sheets of a kind take its stock.
        let order = |pattern: &Pattern| (pattern.container(), Reverse(pattern.usage().used_area()));
        for pattern in layout.patterns(problem).into_iter().lean_sorted_by_key(order) {
            let (kind, wanted) = (pattern.container(), pattern.container_copies().len() as u64);
            let first_copy = used[kind];
            let count = wanted.min(batch.sheets()[kind].copies().unwrap_or(u64::MAX) - first_copy);
            used[kind] += count;
            to_order[kind] += wanted - count;
            if count > 0 {
                let (placements, cuts) = (pattern.placements().to_vec(), sawyer.cuts(&pattern)?);
                let first_number = 0;
                layouts.push(SheetLayout {
                    batch,
                    kind,
                    count,
                    first_copy,
                    first_number,
                    placements,
                    cuts,
                });
            }
        }
        let is_whole = !layouts.is_empty() && to_order.iter().all(|&count| count == 0);
        let value = layout.value(problem).filter(|_| is_whole);
        Ok(Self { batch, value, lower_bound, layouts, to_order, containers: vec![0; kinds] })
    }

    /// How many of each of its kinds of sheet it cuts.
    pub(super) fn used(&self) -> Vec<u64> {
        let mut used = vec![0; self.batch.sheets().len()];
        self.layouts.iter().for_each(|layout| used[layout.kind] += layout.count);
        used
    }

    fn omissions(&self) -> impl Iterator<Item = Omission<'a>> {
        let batch = self.batch;
        let mut lacking = batch.parts().iter().map(Part::copies).collect_vec();
        for layout in &self.layouts {
            layout.placements.iter().for_each(|spot| lacking[spot.item] -= layout.count);
        }
        let cause = self.lower_bound.map_or(Cause::StockRunsOut, |_| Cause::NoPlaceFound);
        (batch.parts().iter().zip(lacking))
            .filter(|&(_, copies)| copies > 0)
            .map(move |(part, copies)| Omission { part, cut_from: batch.cut_from(), copies, cause })
    }
}

/// Words that follow the part's name.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uncut(reason) => reason.fmt(f),
            Self::StockRunsOut => f.pad("has no room in the stock"),
            Self::NoPlaceFound => f.pad("had no place when the search stopped"),
        }
    }
}
