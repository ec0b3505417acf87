//! Makes one batch of some parts and sheets: sets aside what cannot be cut, and prices the sheets.

use std::mem::take;

use itertools::Itertools;

use super::{Batch, Grain, Job, Part, Sheet, Uncut, UncutReason};
use crate::formats::cut_list::{CutList, Group};
use crate::formats::{ReadError, ReadErrorKind};
use crate::model::limits::{MAX_TOTAL_AREA, MAX_TOTAL_COST};
use crate::model::{Container, Item, Problem, ProblemBuilder, Rect, Sizes};

/// Makes the batches of one cut list, taking each part's text out of the list as it goes.
pub(super) struct BatchMaker {
    list: CutList,
    /// The whole problem's rules, with no items or containers.
    rules: Problem,
    items: Vec<Item>,
    containers: Vec<Container>,
    has_stated_prices: bool,
}

impl BatchMaker {
    pub(super) fn new(mut list: CutList) -> Self {
        let (items, containers) = (take(&mut list.whole.items), take(&mut list.whole.containers));
        Self { rules: list.whole.clone(), list, items, containers, has_stated_prices: false }
    }

    /// Adds a material's parts to the job: as a batch, or as uncut.
    pub(super) fn add_batch(&mut self, job: &mut Job, group: Group) -> Result<(), ReadError> {
        let Group { material, thickness, parts, sheets } = group;
        let sheets = sheets.iter().map(|&sheet| self.sheet(sheet)).collect_vec();
        let room = Room::of(&sheets);
        let (mut items, mut cut) = (Vec::new(), Vec::new());
        for position in parts {
            let (item, part) = self.part(position);
            match room.why_not(&item) {
                Some(reason) => {
                    let (material, thickness) = (material.clone(), thickness.clone());
                    job.uncut.push(Uncut { part, material, thickness, reason });
                }
                None => {
                    items.push(item);
                    cut.push(part);
                }
            }
        }
        if !items.is_empty() {
            let containers = self.containers(job, &sheets, &items);
            let problem =
                ProblemBuilder(self.rules.clone()).items(items).containers(containers).build();
            let problem = problem.map_err(|error| ReadError::new(ReadErrorKind::Limit, error))?;
            job.batches.push(Batch { material, thickness, problem, parts: cut, sheets });
        }
        Ok(())
    }

    fn part(&mut self, position: usize) -> (Item, Part) {
        let (item, details) = (self.items[position].clone(), &mut self.list.parts[position]);
        let (length, width) = item.size(details.is_across);
        let grain = if details.is_across { Grain::AlongWidth } else { Grain::AlongLength };
        let part = Part {
            position,
            row: details.row,
            name: item.name.clone(),
            id: details.id.take(),
            length,
            width,
            copies: item.copies,
            grain: (item.rotate == Some(false)).then_some(grain),
            others: take(&mut details.notes),
        };
        (item, part)
    }

    fn sheet(&self, position: usize) -> Sheet {
        let (container, details) = (&self.containers[position], &self.list.sheets[position]);
        Sheet {
            position,
            row: details.row,
            name: container.name.clone(),
            length: container.width,
            width: container.height,
            trim: container.margin,
            copies: details.copies,
            price: container.cost.filter(|_| details.has_price),
            others: details.notes.clone(),
        }
    }

    /// A sheet with no price costs its area. Beside sheets that cost money, that would be out of all
    /// proportion, so it is charged by area at the dearest of their rates.
    fn containers(&mut self, job: &mut Job, sheets: &[Sheet], items: &[Item]) -> Vec<Container> {
        let area = |sheet: &Sheet| u128::from(sheet.length) * u128::from(sheet.width);
        let rates = sheets.iter().filter_map(|sheet| Some((u128::from(sheet.price?), area(sheet))));
        let dearest = rates.filter(|rate| rate.0 > 0).max_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
        if let Some(unpriced) = dearest.and(sheets.iter().find(|sheet| sheet.price.is_none()))
            && !std::mem::replace(&mut self.has_stated_prices, true)
        {
            job.assumptions.push(format!(
                "A sheet with no price, such as the {}, is taken to be as dear for its area as any other.",
                job.format_size(unpriced.length, unpriced.width)
            ));
        }
        let container = |sheet: &Sheet| {
            let mut container = self.containers[sheet.position].clone();
            if let (None, Some((price, priced_area))) = (sheet.price, dearest) {
                let cost = (price * area(sheet)).div_ceil(priced_area);
                container.cost = Some(cost.min(MAX_TOTAL_COST.into()) as u64);
            }
            container.copies = sheet.copies;
            container
        };
        let mut containers = sheets.iter().map(container).collect_vec();
        limit_endless_stock(&mut containers, items, &self.rules);
        containers
    }
}

/// The model counts an unlimited sheet once for each part. In sixty-fourths of an inch, two thousand
/// parts would take that past its limit on area, so the stock is cut down to what any plan could need.
///
/// Next-fit shelves (Coffman, Garey, Johnson and Tarjan 1980) take two stages, and hold any parts in
/// less than four times their area and a few sheets more.
fn limit_endless_stock(containers: &mut [Container], items: &[Item], rules: &Problem) {
    let grown = |area: Rect| u128::from(area.grown(rules.spacing).area());
    let parts: u128 = items.iter().map(|item| u128::from(item.copies)).sum();
    let all: u128 =
        containers.iter().map(|own| grown(Rect::new(0, 0, own.width, own.height))).sum();
    if all.saturating_mul(parts) <= MAX_TOTAL_AREA.into() || rules.stages == Some(1) {
        return;
    }
    let needed = items
        .iter()
        .map(|item| grown(Rect::new(0, 0, item.width, item.height)) * u128::from(item.copies));
    let needed: u128 = needed.sum();
    for container in containers.iter_mut().filter(|own| own.copies.is_none()) {
        container.copies =
            Some((4 * needed / grown(container.interior()).max(1) + 4).min(parts) as u64);
    }
}

/// The sizes that a batch's sheets can give, with and without their trim.
struct Room {
    trimmed: Sizes,
    whole: Sizes,
}

impl Room {
    fn of(sheets: &[Sheet]) -> Self {
        let inside = |side: u32, sheet: &Sheet| side.saturating_sub(2 * sheet.trim);
        Self {
            trimmed: Sizes::from_iter(
                sheets.iter().map(|own| (inside(own.length, own), inside(own.width, own))),
            ),
            whole: Sizes::from_iter(sheets.iter().map(|own| (own.length, own.width))),
        }
    }

    /// Why no sheet can give the item, or `None` when one can.
    fn why_not(&self, item: &Item) -> Option<UncutReason> {
        let (width, height, may_turn) = (item.width, item.height, item.rotate != Some(false));
        let fits =
            |sizes: &Sizes| sizes.holds(width, height) || (may_turn && sizes.holds(height, width));
        if fits(&self.trimmed) {
            None
        } else if self.whole.is_empty() {
            Some(UncutReason::NoStock)
        } else if fits(&self.whole) {
            Some(UncutReason::TooLargeOnceTrimmed)
        } else if self.trimmed.holds(height, width) {
            Some(UncutReason::OnlyAcrossGrain)
        } else {
            Some(UncutReason::TooLarge)
        }
    }
}
