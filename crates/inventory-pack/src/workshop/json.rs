//! Writes a plan as one solution over all its materials.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::value::RawValue;

use super::UncutReason;
use super::plan::{BatchPlan, Cause, CutPlan, Omission, SheetLayout};
use crate::formats::Number;
use crate::formats::json::VERSION;
use crate::formats::json::writer::{Exact, Streamed, write_document};
use crate::model::{Objective, Units};

#[derive(Serialize)]
struct PlanJson<'a, Sheets> {
    version: u64,
    status: String,
    minimize: &'static str,
    value: Option<Exact>,
    lower_bound: Option<Exact>,
    profit: Exact,
    upper_bound: Option<Exact>,
    origin: &'static str,
    unit: Option<String>,
    spacing: Exact,
    #[serde(flatten)]
    whole: Sheets,
    left_out: Vec<LeftOutJson<'a>>,
    containers: Vec<ContainerJson<'a>>,
    /// What can be cut of a job that has no whole layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<Sheets>,
}

#[derive(Serialize)]
struct SheetsJson<Placements, Cuts, Offcuts> {
    containers_used: u64,
    placements: Placements,
    cuts: Cuts,
    offcuts: Offcuts,
}

/// Which sheet something is on.
#[derive(Clone, Copy, Serialize)]
struct SheetIdJson {
    container: usize,
    container_copy: u64,
}

#[derive(Serialize)]
struct PlacementJson<'a> {
    item: usize,
    #[serde(flatten)]
    sheet_id: SheetIdJson,
    x: Exact,
    y: Exact,
    rotated: bool,
    width: Exact,
    height: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    name: Option<&'a str>,
    sheet: u64,
}

#[derive(Serialize)]
struct CutJson {
    #[serde(flatten)]
    sheet_id: SheetIdJson,
    axis: &'static str,
    at: Option<Box<RawValue>>,
    from: Exact,
    to: Exact,
    stage: u32,
    trim: bool,
}

#[derive(Serialize)]
struct OffcutJson {
    #[serde(flatten)]
    sheet_id: SheetIdJson,
    x: Exact,
    y: Exact,
    width: Exact,
    height: Exact,
}

#[derive(Serialize)]
struct LeftOutJson<'a> {
    item: usize,
    copies: u64,
    reason: &'static str,
    name: Option<&'a str>,
    row: u64,
}

#[derive(Serialize)]
struct ContainerJson<'a> {
    container: usize,
    containers_used: u64,
    to_order: u64,
    width: Exact,
    height: Exact,
    margin: Exact,
    cost: Exact,
    material: Option<&'a str>,
    thickness: Option<&'a str>,
    name: Option<&'a str>,
}

impl<'a> CutPlan<'a> {
    /// Writes it as a solution in JSON, in the user's units. The sink needs no buffer.
    ///
    /// `item` counts through the whole cut list, and `container` through each sheet of each material.
    /// When parts are left out there is no layout, and what can be cut is under `partial`.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn write_json(&self, sink: impl Write) -> io::Result<()> {
        let (units, status) = (self.job.units(), self.status());
        let cost = |cost| Exact(Number::cost(cost, units));
        let whole = if status.has_layout() { &self.batches[..] } else { &[] };
        let profit = whole.iter().flat_map(|plan| plan.batch.problem().items());
        let profit = profit.map(|item| item.profit() * item.copies()).fold(0, u64::saturating_add);
        let containers = self.batches.iter().flat_map(|batch| containers_json(batch, units));
        let document = PlanJson {
            version: VERSION,
            status: status.to_string(),
            minimize: Objective::Containers.name(),
            value: self.value().map(cost),
            lower_bound: self.lower_bound().map(cost),
            profit: Exact(Number::profit(profit, units)),
            upper_bound: None,
            origin: "bottom-left",
            unit: self.job.unit().map(|unit| unit.to_string()),
            spacing: Exact(Number::length(self.job.kerf(), units)),
            whole: self.sheets_json(whole),
            left_out: self.omissions().into_iter().map(left_out_json).collect(),
            containers: containers.sorted_by_key(|own| own.container).collect(),
            partial: (!status.has_layout()).then(|| self.sheets_json(&self.batches)),
        };
        write_document(sink, 2, &document)
    }

    fn sheets_json(&self, batches: &[BatchPlan<'a>]) -> impl Serialize {
        let units = self.job.units();
        let length = move |length| Exact(Number::length(length, units));
        let sheets = batches.iter().flat_map(each_sheet);
        let placements = sheets.clone().flat_map(move |(layout, sheet_id, sheet)| {
            layout.placements.iter().map(move |spot| {
                let (part, rect) = (layout.part(spot), layout.rect(spot));
                let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(length);
                let (item, id, name) = (part.position(), part.id(), part.name());
                PlacementJson {
                    item,
                    sheet_id,
                    x,
                    y,
                    rotated: spot.rotated,
                    width,
                    height,
                    id,
                    name,
                    sheet,
                }
            })
        });
        let cuts = sheets.clone().flat_map(move |(layout, sheet_id, _)| {
            layout.cuts.cuts().iter().map(move |cut| CutJson {
                sheet_id,
                axis: cut.axis().name(),
                at: signed_length(cut.at(), units),
                from: length(cut.from()),
                to: length(cut.to()),
                stage: cut.stage(),
                trim: cut.is_trim(),
            })
        });
        let offcuts = sheets.clone().flat_map(move |(layout, sheet_id, _)| {
            let kept = layout.cuts.offcuts().iter().filter(|rect| self.is_worth_keeping(rect));
            kept.map(move |rect| {
                let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(length);
                OffcutJson { sheet_id, x, y, width, height }
            })
        });
        SheetsJson {
            containers_used: sheets.count() as u64,
            placements: Streamed(placements),
            cuts: Streamed(cuts),
            offcuts: Streamed(offcuts),
        }
    }
}

/// A cut that shaves a sheet's edge starts outside it.
fn signed_length(length: i64, units: Units) -> Option<Box<RawValue>> {
    let (sign, size) = (if length < 0 { "-" } else { "" }, length.unsigned_abs() as u32);
    RawValue::from_string(format!("{sign}{}", units.length(size))).ok()
}

/// Every sheet of a batch, with its number.
fn each_sheet<'a, 'b>(
    plan: &'b BatchPlan<'a>,
) -> impl Iterator<Item = (&'b SheetLayout<'a>, SheetIdJson, u64)> + Clone {
    plan.layouts.iter().flat_map(|layout| {
        let container = plan.containers[layout.kind];
        (0..layout.count).map(move |nth| {
            let sheet_id = SheetIdJson { container, container_copy: layout.first_copy + nth };
            (layout, sheet_id, layout.first_number + nth)
        })
    })
}

fn containers_json<'a>(
    plan: &BatchPlan<'a>,
    units: Units,
) -> impl Iterator<Item = ContainerJson<'a>> {
    let batch = plan.batch;
    let mut used = vec![0; batch.sheets().len()];
    plan.layouts.iter().for_each(|layout| used[layout.kind] += layout.count);
    let length = move |length| Exact(Number::length(length, units));
    batch.sheets().iter().enumerate().map(move |(kind, sheet)| ContainerJson {
        container: plan.containers[kind],
        containers_used: used[kind],
        to_order: plan.to_order[kind],
        width: length(sheet.length()),
        height: length(sheet.width()),
        margin: length(sheet.trim()),
        cost: Exact(Number::cost(batch.problem().containers()[kind].cost(), units)),
        material: batch.material(),
        thickness: batch.thickness(),
        name: sheet.name(),
    })
}

fn left_out_json(Omission { part, copies, cause, .. }: Omission<'_>) -> LeftOutJson<'_> {
    let reason = match cause {
        Cause::Uncut(UncutReason::OnlyAcrossGrain) => "only_across_grain",
        Cause::Uncut(UncutReason::TooLargeOnceTrimmed) => "too_large_once_trimmed",
        Cause::Uncut(UncutReason::TooLarge) => "too_large",
        Cause::Uncut(UncutReason::NoStock) => "no_stock",
        Cause::StockRunsOut => "no_room",
        Cause::NoPlaceFound => "unknown",
    };
    LeftOutJson { item: part.position(), copies, reason, name: part.name(), row: part.row() }
}
