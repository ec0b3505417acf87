//! A plan in sentences: what it takes, what is proven, and what it leaves out. The terminal shows them,
//! and the printed summary opens with them.

use std::fmt::Write;
use std::slice;

use common_parse::printable;
use itertools::Itertools;

use super::plan::{BatchPlan, CutPlan, Offcuts, Omission};
use super::sawing::Sawing;
use super::sheet_layout::SheetLayout;
use super::verdict::Verdict;
use super::words::{in_runs, material, money, part_title};
use super::{Batch, Job, Sheet};

use crate::model::Axis;
use crate::render::words::{agreeing, counted, percent};

/// The most sizes of offcut that the terminal lists for one material.
const MAX_OFFCUT_SIZES: usize = 6;

/// A heading, and the lines under it.
pub(super) struct Passage {
    pub(super) heading: String,
    pub(super) lines: Vec<String>,
}

impl CutPlan<'_> {
    /// For each material, the sheets that it takes and whether that is proven best, their cost, the
    /// share used, the cuts and the offcuts. Then come the order and the [assumptions](Self::assumptions), and last the
    /// rows and parts that are left out. It is safe to print.
    pub fn summary(&self) -> String {
        let batches = self.in_cutting_order().map(|batch| {
            let mut passage = self.batch_passage(batch);
            passage.lines.extend(self.offcut_line(batch));
            passage
        });
        let closing: String =
            self.total().into_iter().chain(self.rules()).map(|line| line + "\n").collect();
        let closing = (!closing.is_empty()).then_some(closing);
        let notes = self
            .order_passages()
            .into_iter()
            .chain(self.unplanned_passage())
            .chain([self.assumption_passage()]);
        let passages = batches.map(as_text).chain(closing).chain(notes.map(as_text));
        passages.chain(self.left_out_summary()).join("\n")
    }

    /// The [job's assumptions](Job::assumptions), after a sentence on how many parts are turned.
    pub fn assumptions(&self) -> Vec<String> {
        let turned = self.layouts().map(|layout| {
            layout.count * layout.placements.iter().filter(|spot| spot.rotated).count() as u64
        });
        let turned = match turned.sum() {
            0 => "No part is turned.".to_owned(),
            1 => "1 part is turned, so that its length lies across its sheet.".to_owned(),
            count => {
                format!("{count} parts are turned, so that their length lies across the sheet.")
            }
        };
        let has_sheets = self.job.batches().iter().any(|batch| !batch.is_of_bars());
        has_sheets
            .then_some(turned)
            .into_iter()
            .chain(self.job.assumptions().iter().cloned())
            .collect()
    }

    pub(super) fn assumption_passage(&self) -> Passage {
        Passage { heading: "What this plan assumes:".to_owned(), lines: self.assumptions() }
    }

    pub(super) fn unplanned_passage(&self) -> Option<Passage> {
        let lines = self.job.unplanned().iter().map(|row| {
            let quantity = row.quantity.iter().map(|quantity| format!("{quantity} of ")).join("");
            let details = [&row.kind].into_iter().chain(&row.size).chain(&row.material).join(", ");
            format!(
                "{quantity}{} (row {}: {details}).",
                row.name.as_deref().unwrap_or(&row.kind),
                row.row
            )
        });
        let heading = "Not planned, as neither the sheets nor any bars give these:".to_owned();
        Some(Passage { heading, lines: lines.collect() })
            .filter(|passage| !passage.lines.is_empty())
    }

    /// The part of the [summary](Self::summary) that lists the rows which are not cut from sheets, if any.
    pub fn unplanned_summary(&self) -> Option<String> {
        self.unplanned_passage().map(as_text)
    }

    /// The last part of the [summary](Self::summary): which parts are left out and why, if any are.
    pub fn left_out_summary(&self) -> Option<String> {
        self.omission_passage().map(as_text)
    }

    pub(super) fn batch_passage(&self, plan: &BatchPlan<'_>) -> Passage {
        let count = plan.layouts.iter().map(|layout| layout.count).sum();
        let Verdict { is_proven, words } = Verdict::of(self.job, slice::from_ref(plan));
        let sheets = counted(count, plan.batch.cut_from().noun());
        let verdict = format!("{sheets}, {}{words}", if is_proven { "" } else { "and " });
        let heading = material(self.job, plan.batch).into_iter().chain([verdict]).join(": ");
        let kinds = plan.layouts.chunk_by(|a, b| a.kind == b.kind).map(|alike| {
            let count = alike.iter().map(|layout| layout.count).sum();
            stock_line(self.job, plan.batch, alike[0].sheet(), count)
        });
        let figures = (count > 0).then(|| figures(self.job, plan.layouts.iter()) + ".");
        Passage { heading, lines: kinds.chain(figures).collect() }
    }

    /// The figures of all materials together, if there are several.
    pub(super) fn total(&self) -> Option<String> {
        let sheets = self.sheets_and_bars();
        (self.batches.len() > 1 && self.sheet_count() > 0)
            .then(|| format!("In all: {sheets}, {}.", figures(self.job, self.layouts())))
    }

    /// `5 sheets and 2 bars`
    pub(super) fn sheets_and_bars(&self) -> String {
        let forms = self.layouts().map(|layout| (layout.batch.cut_from().noun(), layout.count));
        let forms =
            forms.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        forms.map(|(noun, count)| counted(count, noun)).join(" and ")
    }

    /// What the plan assumes of the saw.
    pub(super) fn rules(&self) -> Option<String> {
        let (batch, kerf) = (self.layouts().next()?.batch, self.job.format_length(self.job.kerf()));
        if batch.is_of_bars() {
            return Some(format!("The kerf is {kerf}."));
        } else if self.job.is_for_router() {
            return Some(format!("Parts are nested for a router, at least {kerf} apart."));
        }
        let problem = batch.problem();
        let stages = problem.stages().map_or(String::new(), |stages| {
            format!(", in at most {}", counted(stages.into(), "stage"))
        });
        let first = match problem.first_cut() {
            None => "",
            Some(Axis::Y) => ", rips first",
            Some(Axis::X) => ", cross cuts first",
        };
        let rules = format!("Cuts run edge to edge{stages}{first}, with a kerf of {kerf}.");
        let trims: u64 =
            self.layouts().map(|layout| layout.count * layout.trims().len() as u64).sum();
        let trims = (trims > 0).then(|| format!("Of all the cuts, {trims} trim the edges."));
        Some([rules].into_iter().chain(trims).chain(self.starts_against_the_rule()).join(" "))
    }

    /// Names the sheets on which parts span the whole side, so that the first stage has nothing to cut.
    fn starts_against_the_rule(&self) -> Option<String> {
        let start = |layout: &SheetLayout<'_>| {
            let first = layout.cuts.cuts().first()?.axis();
            (layout.batch.problem().first_cut()? != first).then_some(first)
        };
        let sheets = self.layouts().filter(|layout| start(layout).is_some());
        let (cut, side) = match start(sheets.clone().next()?)? {
            Axis::X => ("cross cut", "width"),
            Axis::Y => ("rip", "length"),
        };
        let noun = agreeing(sheets.clone().map(|layout| layout.count).sum(), "sheet", "sheets");
        let numbers = in_runs(sheets.map(SheetLayout::numbers));
        Some(format!("A {cut} comes first on {noun} {numbers}, where parts take the whole {side}."))
    }

    fn offcut_line(&self, plan: &BatchPlan<'_>) -> Option<String> {
        let sizes = self.offcuts(plan);
        let (listed, others) = sizes.split_at(sizes.len().min(MAX_OFFCUT_SIZES));
        let listed = listed.iter().map(|&Offcuts { rect, count, .. }| {
            let size = plan.batch.cut_from().size(self.job, rect.width, rect.height);
            if count == 1 { size } else { format!("{count} of {size}") }
        });
        let more = others.iter().map(|offcuts| offcuts.count).sum::<u64>();
        let list = listed.chain((more > 0).then(|| format!("and {more} smaller"))).join(", ");
        let list = if list.is_empty() { "none" } else { &list };
        (!plan.layouts.is_empty()).then(|| format!("Offcuts to keep: {list}."))
    }

    pub(super) fn omission_passage(&self) -> Option<Passage> {
        let omissions = self.omissions();
        let count = omissions.iter().map(|omission| omission.copies).reduce(u64::saturating_add)?;
        let verb = agreeing(count, "is", "are");
        let parts = omissions.iter().map(|omission| omission_line(self.job, omission));
        let orders = self.batches.iter().filter_map(|batch| order_line(self.job, batch));
        Some(Passage {
            heading: format!("{} {verb} NOT in this plan:", counted(count, "part")),
            lines: parts.chain(orders).collect(),
        })
    }
}

fn as_text(Passage { heading, lines }: Passage) -> String {
    let mut text = format!("{}\n", printable(&heading));
    for line in lines {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "  {}", printable(&line));
    }
    text
}

/// `2440 x 1220 mm (Leftover, Rack: 3)`
pub(super) fn sheet_title(job: &Job, batch: &Batch, sheet: &Sheet) -> String {
    let size = batch.cut_from().size(job, sheet.length(), sheet.width());
    let notes = sheet.other_columns().map(|(heading, text)| format!("{heading}: {text}"));
    let notes = sheet.name().map(str::to_owned).into_iter().chain(notes).join(", ");
    if notes.is_empty() { size } else { format!("{size} ({notes})") }
}

fn stock_line(job: &Job, batch: &Batch, sheet: &Sheet, count: u64) -> String {
    let trim =
        (sheet.trim() > 0).then(|| format!("trimmed by {}", job.format_length(sheet.trim())));
    let price = sheet.price().map(|price| match price {
        0 => "free".to_owned(),
        _ => format!("at {}{}", money(job, price), agreeing(count, "", " each")),
    });
    let sheets = format!("{count} of {}", sheet_title(job, batch, sheet));
    format!("{}.", [sheets].into_iter().chain(trim).chain(price).format(", "))
}

/// What some sheets give, and what they cost.
pub(super) struct Yield {
    pub(super) parts: u64,
    /// The share of their area that becomes parts: `83.1%`.
    pub(super) used: String,
    /// Of those that have a price, if any has.
    pub(super) cost: Option<u64>,
    pub(super) unpriced: u64,
}

impl Yield {
    pub(super) fn of<'a>(layouts: impl IntoIterator<Item = &'a SheetLayout<'a>>) -> Self {
        let (mut parts, mut cost, mut unpriced) = (0, None, 0);
        let (mut used, mut whole) = (0, 0);
        for layout in layouts {
            let (sheet, count) = (layout.sheet(), layout.count);
            parts += count * layout.placements.len() as u64;
            used += u128::from(count * layout.parts().map(|(_, rect)| rect.area()).sum::<u64>());
            whole += u128::from(count) * u128::from(sheet.length()) * u128::from(sheet.width());
            match sheet.price() {
                Some(price) => cost = Some(cost.unwrap_or(0u64).saturating_add(count * price)),
                None => unpriced += count,
            }
        }
        Self { parts, used: percent(used, whole), cost, unpriced }
    }
}

/// `60 parts, 83.1% used, 95 cuts (71.2 m long), 2 stages, 40 fence settings, cost 273`
fn figures<'a>(job: &Job, layouts: impl Iterator<Item = &'a SheetLayout<'a>> + Clone) -> String {
    let Sawing { cuts, length: run, stages, settings, .. } = Sawing::of(layouts.clone());
    let Yield { parts, used, cost, unpriced } = Yield::of(layouts);
    let cost = cost.map_or(String::new(), |cost| match unpriced {
        0 => format!(", cost {}", money(job, cost)),
        _ => {
            format!(", cost {} and {} with no price", money(job, cost), unpriced)
        }
    });
    let length =
        if run == 0 { String::new() } else { format!(" ({} long)", job.format_distance(run)) };
    let cuts = if cuts == 0 && job.is_for_router() {
        String::new()
    } else {
        format!(", {}", counted(cuts, "cut"))
    };
    let effort = [(stages.into(), "stage"), (settings, "fence setting")].into_iter();
    let effort = effort
        .filter(|entry| entry.0 > 0)
        .map(|(count, noun)| format!(", {}", counted(count, noun)))
        .join("");
    format!("{}, {used} used{cuts}{length}{effort}{cost}", counted(parts, "part"))
}

/// `P4 Door (row 5: 2250 x 580 mm, Oak, all 2) fits only across the grain.`
fn omission_line(job: &Job, omission: &Omission<'_>) -> String {
    let &Omission { part, cut_from, copies, cause } = omission;
    let count = match part.copies() {
        1 => None,
        all if all == copies => Some(format!("all {all}")),
        all => Some(format!("{copies} of the {all}")),
    };
    let size = cut_from.size(job, part.length(), part.width());
    let details = [size].into_iter().chain(cut_from.name(job)).chain(count).join(", ");
    format!("{} (row {}: {details}) {cause}.", part_title(part), part.row())
}

fn order_line(job: &Job, plan: &BatchPlan<'_>) -> Option<String> {
    let wanted = plan.batch.sheets().iter().zip(&plan.to_order).filter(|&(_, &count)| count > 0);
    let sheets = wanted.map(|(sheet, &count)| {
        format!(
            "{} of {}",
            counted(count, &format!("more {}", plan.batch.cut_from().noun())),
            plan.batch.cut_from().size(job, sheet.length(), sheet.width())
        )
    });
    let sheets = sheets.reduce(|first, next| format!("{first} and {next}"))?;
    let name = material(job, plan.batch).map_or(String::new(), |name| format!(" ({name})"));
    let verb = if plan.lower_bound.is_none() { "runs out" } else { "may run out" };
    Some(format!("The stock {verb}: {sheets}{name} would be enough."))
}
