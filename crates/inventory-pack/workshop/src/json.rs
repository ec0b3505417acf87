//! A plan as one solution over all its materials.

#![allow(missing_docs, reason = "`docs/plan-files.md` defines each field")]

use std::io::{self, Write};

use inventory_pack_core::lean_sort::LeanSorted;
use serde::Serialize;

use super::order::{self, OrderLine};
use super::plan::{BatchPlan, Cause, CutPlan, Omission};
use super::sawing::Sawing;
use super::sheet_layout::SheetLayout;
use super::{Grain, UncutReason, Unplanned};
use crate::formats::{CutEntry, write_json};
use crate::model::fields::Version;
use crate::model::{Axis, Decimal, Objective, Origin, Rect, SignedDecimal, Status, Units};

/// A [`CutPlan`] as a solution in the user's units. `docs/plan-files.md` defines each field.
///
/// `item` counts through the whole cut list, and `container` through each sheet of each material.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    pub order: OrderEntry,
    pub assumptions: Vec<String>,
    /// What can be cut of a job that has no whole layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partial: Option<SheetsEntry>,
}

/// What lies on the sheets, and how they are cut.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SheetsEntry {
    pub containers_used: u64,
    pub placements: Vec<PartEntry>,
    pub trims: Vec<TrimEntry>,
    pub cuts: Vec<CutEntry>,
    pub offcuts: Vec<PieceEntry>,
    pub totals: TotalsEntry,
}

/// One of `trims`: a cut that takes the trim off an edge, before any of `cuts`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TrimEntry {
    pub container: usize,
    pub container_copy: u64,
    pub axis: Axis,
    pub at: SignedDecimal,
    pub from: Decimal,
    pub to: Decimal,
}

/// What there is to saw, with the trims counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TotalsEntry {
    pub cuts: u64,
    pub trims: u64,
    pub cut_length: Decimal,
    pub stages: u32,
    pub fence_settings: u64,
    pub layouts: usize,
}

/// One of `placements`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// Its finished size along x and along y.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished: Option<[Decimal; 2]>,
    /// At its bottom, top, left and right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bands: Option<[Option<String>; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grain_group: Option<String>,
}

/// A rectangle on one sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StockEntry {
    pub container: usize,
    pub containers_used: u64,
    pub to_order: u64,
    pub width: Decimal,
    pub height: Decimal,
    pub margin: Decimal,
    /// Only a bar has one, and its margin is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_trim: Option<Decimal>,
    pub cost: Decimal,
    pub material: Option<String>,
    pub thickness: Option<String>,
    pub name: Option<String>,
}

/// `order`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OrderEntry {
    pub currency: Option<&'static str>,
    pub to_buy: Vec<OrderLineEntry>,
    pub total: Option<Decimal>,
    pub from_rack: Vec<OrderLineEntry>,
    pub banding: Vec<BandEntry>,
}

/// One of `to_buy` or `from_rack`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OrderLineEntry {
    pub container: usize,
    pub copies: u64,
    pub cost: Option<Decimal>,
}

/// One of `banding`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BandEntry {
    pub band: String,
    pub length: Decimal,
}

impl From<&CutPlan<'_>> for CutPlanDocument {
    fn from(plan: &CutPlan<'_>) -> Self {
        let (units, status) = (plan.job.units(), plan.status());
        let (whole, partial) = match plan.sheets_entry() {
            sheets if status.has_layout() => (sheets, None),
            sheets => (SheetsEntry::default(), Some(sheets)),
        };
        let items = plan.batches.iter().flat_map(|batch| batch.batch.problem().items());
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
            containers: containers.lean_sorted_by_key(|container| container.container).collect(),
            not_planned: plan.job.unplanned().to_vec(),
            order: plan.order_entry(),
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

    fn order_entry(&self) -> OrderEntry {
        let (units, to_buy) = (self.job.units(), self.to_buy());
        let entry = |line: &OrderLine<'_>| OrderLineEntry {
            container: line.container,
            copies: line.count,
            cost: line.cost().map(|cost| units.cost(cost)),
        };
        let banding = self.banding().into_iter();
        OrderEntry {
            currency: self.job.currency.map(|currency| currency.sign()),
            to_buy: to_buy.iter().map(entry).collect(),
            total: order::total(&to_buy).map(|cost| units.cost(cost)),
            from_rack: self.on_rack().iter().map(entry).collect(),
            banding: banding
                .map(|(band, length)| BandEntry {
                    band: band.to_string(),
                    length: Decimal::new(length, units.length_places),
                })
                .collect(),
        }
    }

    fn sheets_entry(&self) -> SheetsEntry {
        let (units, sawing) = (self.job.units(), Sawing::of(self.layouts()));
        let totals = TotalsEntry {
            cuts: sawing.cuts,
            trims: sawing.trims,
            cut_length: Decimal::new(sawing.length, units.length_places),
            stages: sawing.stages,
            fence_settings: sawing.settings,
            layouts: self.layouts().count(),
        };
        let mut sheets = SheetsEntry { totals, ..SheetsEntry::default() };
        for (layout, container, nth) in self.in_cutting_order().flat_map(each_sheet) {
            let container_copy = layout.first_copy + nth;
            let piece = |Rect { x, y, width, height }| {
                let [x, y, width, height] =
                    [x, y, width, height].map(|length| units.length(length));
                PieceEntry { container, container_copy, x, y, width, height }
            };
            sheets.containers_used += 1;
            sheets.placements.extend(layout.placements.iter().map(|spot| {
                let (part, rect, bands) =
                    (layout.part(spot), layout.rect(spot), layout.banded_edges(spot));
                let lies_across = spot.rotated || part.grain() == Some(Grain::AlongWidth);
                let finished =
                    part.finished_size().map(|(a, b)| if lies_across { [b, a] } else { [a, b] });
                PartEntry {
                    item: part.position(),
                    piece: piece(rect),
                    rotated: spot.rotated,
                    id: part.id().map(str::to_owned),
                    name: part.name().map(str::to_owned),
                    sheet: layout.first_number + nth,
                    finished: finished.map(|sides| sides.map(|side| units.length(side))),
                    bands: (bands != [None; 4])
                        .then(|| bands.map(|band| band.map(ToString::to_string))),
                    grain_group: part.grain_group().map(str::to_owned),
                }
            }));
            sheets.trims.extend(layout.trims().iter().map(|trim| {
                let at =
                    SignedDecimal::new(trim.at < 0, units.length(trim.at.unsigned_abs() as u32));
                let [from, to] = trim.span().map(|end| units.length(end));
                TrimEntry { container, container_copy, axis: trim.axis, at, from, to }
            }));
            sheets.cuts.extend(layout.cuts.cuts().iter().map(|cut| {
                let mut entry = CutEntry::new(cut, container, container_copy, units);
                if layout.batch.is_of_bars() {
                    (entry.from, entry.to) = (0.into(), units.length(layout.sheet().width()));
                }
                entry
            }));
            sheets.offcuts.extend(self.kept_offcuts(layout).map(piece));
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
    let (batch, used) = (plan.batch, plan.used());
    batch.sheets().iter().enumerate().map(move |(kind, sheet)| StockEntry {
        container: plan.containers[kind],
        containers_used: used[kind],
        to_order: plan.to_order[kind],
        width: units.length(sheet.length()),
        height: units.length(sheet.width()),
        margin: units.length(if batch.is_of_bars() { 0 } else { sheet.trim() }),
        end_trim: batch.is_of_bars().then(|| units.length(sheet.trim())),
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
        Cause::Uncut(UncutReason::GroupTooLong) => "group_too_long",
        Cause::Uncut(UncutReason::TooLarge | UncutReason::TooLong) => "too_large",
        Cause::Uncut(UncutReason::NoStock) => "no_stock",
        Cause::StockRunsOut => "no_room",
        Cause::NoPlaceFound => "unknown",
    };
    let name = part.name().map(str::to_owned);
    UncutEntry { item: part.position(), copies, reason, name, row: part.row() }
}
