//! A plan as one solution over all its materials.

#![allow(missing_docs, reason = "`docs/cutting.md` defines each field")]

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::plan::{BatchPlan, Cause, CutPlan, Omission, SheetLayout};
use super::{UncutReason, Unplanned};
use crate::formats::{CutEntry, write_json};
use crate::model::fields::Version;
use crate::model::{Decimal, Objective, Origin, Rect, Status, Units};

/// A [`CutPlan`] as a solution in the user's units. `docs/cutting.md` defines each field.
///
/// `item` counts through the whole cut list, and `container` through each sheet of each material.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CutPlanDocument {
    pub version: u64,
    pub status: Status,
    pub minimize: Objective,
    pub value: Option<Decimal>,
    pub lower_bound: Option<Decimal>,
    pub profit: Decimal,
    pub upper_bound: Option<Decimal>,
    pub origin: Origin,
    pub unit: Option<&'static str>,
    pub spacing: Decimal,
    /// Empty when parts are left out.
    #[serde(flatten)]
    pub whole: SheetsEntry,
    pub left_out: Vec<UncutEntry>,
    pub not_planned: Vec<Unplanned>,
    pub containers: Vec<StockEntry>,
    pub assumptions: Vec<String>,
    /// What can be cut of a job that has no whole layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partial: Option<SheetsEntry>,
}

/// What lies on the sheets, and how they are cut.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SheetsEntry {
    pub containers_used: u64,
    pub placements: Vec<PartEntry>,
    pub cuts: Vec<CutEntry>,
    pub offcuts: Vec<PieceEntry>,
}

/// One of `placements`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartEntry {
    pub item: usize,
    #[serde(flatten)]
    pub piece: PieceEntry,
    pub rotated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: Option<String>,
    pub sheet: u64,
}

/// A rectangle on one sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PieceEntry {
    pub container: usize,
    pub container_copy: u64,
    pub x: Decimal,
    pub y: Decimal,
    pub width: Decimal,
    pub height: Decimal,
}

/// One of `left_out`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UncutEntry {
    pub item: usize,
    pub copies: u64,
    pub reason: &'static str,
    pub name: Option<String>,
    pub row: u64,
}

/// One of `containers`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StockEntry {
    pub container: usize,
    pub containers_used: u64,
    pub to_order: u64,
    pub width: Decimal,
    pub height: Decimal,
    pub margin: Decimal,
    pub cost: Decimal,
    pub material: Option<String>,
    pub thickness: Option<String>,
    pub name: Option<String>,
}

impl From<&CutPlan<'_>> for CutPlanDocument {
    fn from(plan: &CutPlan<'_>) -> Self {
        let (units, status) = (plan.job.units(), plan.status());
        let (whole, partial) = match plan.sheets_entry() {
            sheets if status.has_layout() => (sheets, None),
            sheets => (SheetsEntry::default(), Some(sheets)),
        };
        let items = plan.batches.iter().flat_map(|own| own.batch.problem().items());
        let profit = items.map(|item| item.profit() * item.copies()).fold(0, u64::saturating_add);
        let containers = plan.batches.iter().flat_map(|batch| stock_entries(batch, units));
        Self {
            version: Version::CURRENT.0,
            status,
            minimize: Objective::Containers,
            value: plan.value().map(|cost| units.cost(cost)),
            lower_bound: plan.lower_bound().map(|cost| units.cost(cost)),
            profit: units.profit(if status.has_layout() { profit } else { 0 }),
            upper_bound: None,
            origin: Origin::BottomLeft,
            unit: plan.job.unit().map(|unit| unit.name()),
            spacing: units.length(plan.job.kerf()),
            whole,
            left_out: plan.omissions().into_iter().map(uncut_entry).collect(),
            containers: containers.sorted_by_key(|own| own.container).collect(),
            not_planned: plan.job.unplanned().to_vec(),
            assumptions: plan.assumptions(),
            partial,
        }
    }
}

impl CutPlan<'_> {
    /// Writes its [`CutPlanDocument`] as JSON. The sink needs no buffer.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn write_json(&self, sink: impl Write) -> io::Result<()> {
        write_json(sink, &CutPlanDocument::from(self))
    }

    fn sheets_entry(&self) -> SheetsEntry {
        let (units, mut sheets) = (self.job.units(), SheetsEntry::default());
        for (layout, container, nth) in self.batches.iter().flat_map(each_sheet) {
            let container_copy = layout.first_copy + nth;
            let piece = |Rect { x, y, width, height }| {
                let [x, y, width, height] = [x, y, width, height].map(|own| units.length(own));
                PieceEntry { container, container_copy, x, y, width, height }
            };
            sheets.containers_used += 1;
            sheets.placements.extend(layout.placements.iter().map(|spot| PartEntry {
                item: layout.part(spot).position(),
                piece: piece(layout.rect(spot)),
                rotated: spot.rotated,
                id: layout.part(spot).id().map(str::to_owned),
                name: layout.part(spot).name().map(str::to_owned),
                sheet: layout.first_number + nth,
            }));
            let cuts = layout.cuts.cuts().iter();
            sheets
                .cuts
                .extend(cuts.map(|cut| CutEntry::new(cut, container, container_copy, units)));
            let kept =
                layout.cuts.offcuts().iter().filter(|rect| self.is_worth_keeping(layout, rect));
            sheets.offcuts.extend(kept.copied().map(piece));
        }
        sheets
    }
}

/// Every sheet of a batch: its layout, its container, and its place among the sheets with that layout.
fn each_sheet<'a, 'b>(
    plan: &'b BatchPlan<'a>,
) -> impl Iterator<Item = (&'b SheetLayout<'a>, usize, u64)> {
    let sheets = move |layout: &'b SheetLayout<'a>| {
        (0..layout.count).map(move |nth| (layout, plan.containers[layout.kind], nth))
    };
    plan.layouts.iter().flat_map(sheets)
}

fn stock_entries(plan: &BatchPlan<'_>, units: Units) -> impl Iterator<Item = StockEntry> {
    let batch = plan.batch;
    let mut used = vec![0; batch.sheets().len()];
    plan.layouts.iter().for_each(|layout| used[layout.kind] += layout.count);
    batch.sheets().iter().enumerate().map(move |(kind, sheet)| StockEntry {
        container: plan.containers[kind],
        containers_used: used[kind],
        to_order: plan.to_order[kind],
        width: units.length(sheet.length()),
        height: units.length(sheet.width()),
        margin: units.length(sheet.trim()),
        cost: units.cost(batch.problem().containers()[kind].cost()),
        material: batch.material().map(str::to_owned),
        thickness: batch.thickness().map(str::to_owned),
        name: sheet.name().map(str::to_owned),
    })
}

fn uncut_entry(Omission { part, copies, cause, .. }: Omission<'_>) -> UncutEntry {
    let reason = match cause {
        Cause::Uncut(UncutReason::OnlyAcrossGrain) => "only_across_grain",
        Cause::Uncut(UncutReason::TooLargeOnceTrimmed) => "too_large_once_trimmed",
        Cause::Uncut(UncutReason::TooLarge) => "too_large",
        Cause::Uncut(UncutReason::NoStock) => "no_stock",
        Cause::StockRunsOut => "no_room",
        Cause::NoPlaceFound => "unknown",
    };
    let name = part.name().map(str::to_owned);
    UncutEntry { item: part.position(), copies, reason, name, row: part.row() }
}
