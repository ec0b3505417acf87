//! From a problem's document to a draft: the defaults, and the rules between fields.
//!
//! Each `at` is the text that the part was read from, or `NOWHERE`, in which nothing is found.

use std::collections::BTreeMap;
use std::iter::repeat;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{AreaFields, ContainerFields, ItemFields, PinFields, ProblemDocument, ProblemFields};
use crate::draft::{
    Draft, DraftArea, DraftContainer, DraftItem, DraftLimit, DraftPin, DraftTraits, NOWHERE,
};
use crate::flaw::{Flaw, Outcome};
use crate::json::{entries, member, parse};
use crate::model::fields::{Count, List, Object};
use crate::model::limits::MAX_ITEMS;
use crate::model::{Cells, CellsError, Decimal, Objective, Problem};
use crate::{Copies, ReadError, scale};

impl ProblemDocument {
    /// Scales its decimals to whole numbers, and checks it.
    ///
    /// # Errors
    /// When it breaks a rule of the format, or is past a limit. The error has no line: for that, give the
    /// text to [`read_problem`](crate::read_problem).
    pub fn into_problem(self) -> Result<Problem, ReadError> {
        let instance = self.0.0.into_draft(NOWHERE).and_then(|mut draft| {
            if draft.objective == Some(Objective::Area) && draft.containers.is_empty() {
                draft.containers.push(DraftContainer::open(NOWHERE));
            }
            scale::build(draft)
        });
        Ok(instance.map_err(|flaw| flaw.error)?.into_problem())
    }
}

pub(crate) fn read_problem(text: &str) -> Outcome<'_, Draft<'_>> {
    // A list alone stands for a problem's `items`.
    if text.trim_start().starts_with('[') {
        let list: List<ItemFields, MAX_ITEMS> = parse(text)?;
        let items = list.0.into_iter().zip(entries(text)).map(|(fields, at)| item(fields, at));
        return Ok(Draft { items: items.try_collect()?, ..Draft::default() });
    }
    let Object::<ProblemFields>(fields) = parse(text).map_err(|flaw| {
        let solution = |at| Flaw::syntax(at, "expected a problem, but this is a solution");
        member(text, "placements").map_or(flaw, solution)
    })?;
    fields.into_draft(text)
}

/// Where the entries of a problem's long lists stand. One pass over the text finds them all.
#[derive(Default, Deserialize)]
struct Places<'a> {
    #[serde(borrow)]
    limits: Option<BTreeMap<String, &'a RawValue>>,
    containers: Option<Vec<&'a RawValue>>,
    items: Vec<&'a RawValue>,
}

impl ProblemFields {
    fn into_draft(self, text: &str) -> Outcome<'_, Draft<'_>> {
        let places =
            serde_json::from_str(text).map_or_else(|_| Places::default(), |Object(places)| places);
        let of_cuts =
            self.stages.map(|_| "stages").or(self.first_cut.as_ref().map(|_| "first_cut"));
        if let (Some(false), Some(key)) = (self.guillotine, of_cuts) {
            let message = format!("`{key}` limits edge-to-edge cuts, but `guillotine` is false");
            return Err(Flaw::invalid(field(text, key), message));
        }
        let of_limits = places.limits.unwrap_or_default();
        let limits = self.limits.into_iter().flat_map(|limits| limits.0);
        let limits = limits.map(|(resource, Object(limit))| DraftLimit {
            at: of_limits.get(&resource).map_or(NOWHERE, |&value| value.get()),
            resource,
            min: limit.min.unwrap_or_default(),
            max: limit.max,
        });
        Ok(Draft {
            name: self.name,
            objective: self.minimize.map(|word| word.0),
            rotate: self.rotate.unwrap_or(false),
            max_weight: self.max_weight,
            spacing: self.spacing.unwrap_or_default(),
            guillotine: self.guillotine.unwrap_or(false),
            stages: self.stages.map(|stages| stages.0 as u32),
            first_cut: self.first_cut.map(|word| word.0),
            square: self.square.unwrap_or(false),
            power_of_two: self.power_of_two.unwrap_or(false),
            align: self.align,
            limits: limits.collect(),
            origin: self.origin.map(|word| word.0).unwrap_or_default(),
            containers: each(
                self.containers,
                || places.containers.into_iter().flatten().map(RawValue::get),
                container,
            )?,
            items: each(Some(self.items), || places.items.into_iter().map(RawValue::get), item)?,
            meta: self.meta.map(|meta| meta.0),
            ..Draft::default()
        })
    }
}

/// Converts each entry of a list, with its place.
fn each<'a, T, Part, At: Iterator<Item = &'a str>, const MOST: usize>(
    list: Option<List<T, MOST>>,
    at: impl FnOnce() -> At,
    convert: impl Fn(T, &'a str) -> Outcome<'a, Part>,
) -> Outcome<'a, Vec<Part>> {
    let Some(List(list)) = list else { return Ok(Vec::new()) };
    let places = at().chain(repeat(NOWHERE));
    list.into_iter().zip(places).map(|(entry, at)| convert(entry, at)).collect()
}

fn field<'a>(at: &'a str, key: &str) -> &'a str {
    member(at, key).unwrap_or(at)
}

fn container(fields: ContainerFields, at: &str) -> Outcome<'_, DraftContainer<'_>> {
    let (cells, [width, height]) = shape(fields.cells, [fields.width, fields.height], at)?;
    let area = |AreaFields { x, y, width, height }, at| Ok(DraftArea { at, x, y, width, height });
    Ok(DraftContainer {
        at,
        width,
        height,
        cells,
        accepts: fields.accepts,
        copies: fields.copies.unwrap_or(Copies::ONE),
        cost: fields.cost,
        margin: fields.margin.unwrap_or_default(),
        max_weight: fields.max_weight,
        blocked: each(fields.blocked, || entries(field(at, "blocked")), area)?,
        name: fields.name,
        id: fields.id,
        meta: fields.meta.map(|meta| meta.0),
    })
}

fn item(fields: ItemFields, at: &str) -> Outcome<'_, DraftItem<'_>> {
    let (cells, [width, height]) = shape(fields.cells, [fields.width, fields.height], at)?;
    let lacks = |key| Flaw::missing(at, format!("an item needs `{key}`"));
    let uses = fields.uses.into_iter().flat_map(|uses| uses.0);
    let traits = DraftTraits {
        cells,
        flip: fields.flip.unwrap_or(false),
        tags: fields.tags.unwrap_or_default().into(),
        stack: fields.stack.map(|stack| stack.0),
        uses: uses.map(|(resource, amount)| (resource, amount.unwrap_or_default())).collect(),
    };
    Ok(DraftItem {
        at,
        width: width.ok_or_else(|| lacks("width"))?,
        height: height.ok_or_else(|| lacks("height"))?,
        traits: traits.boxed(),
        profit: fields.profit,
        weight: fields.weight.unwrap_or_default(),
        copies: fields.copies.unwrap_or(Copies::ONE),
        min_copies: fields.min_copies.map_or(0, |least| least.0),
        rotate: fields.rotate,
        pins: each(fields.pinned.map(|pins| *pins), || entries(field(at, "pinned")), pin)?,
        name: fields.name,
        id: fields.id,
        meta: fields.meta.map(|meta| meta.0),
    })
}

fn pin(fields: PinFields, at: &str) -> Outcome<'_, DraftPin<'_>> {
    let (turns, true) = quarter_turns(fields.turns, fields.rotated) else {
        let message = "`rotated` must be true just when `turns` is odd; leave it out";
        return Err(Flaw::invalid(at, message));
    };
    Ok(DraftPin {
        at,
        container: fields.container.map_or(0, |position| position.0 as usize),
        x: fields.x,
        y: fields.y,
        turns,
        flipped: fields.flipped.unwrap_or(false),
        count: fields.count.map_or(1, |count| count.0 as u32),
    })
}

/// The quarter turns that `turns` or else `rotated` states, and whether the two agree.
pub(crate) fn quarter_turns(turns: Option<Count<0, 3>>, rotated: Option<bool>) -> (u8, bool) {
    let turns = turns.map_or(rotated.unwrap_or(false).into(), |turns| turns.0 as u8);
    (turns, rotated.is_none_or(|rotated| rotated == (turns % 2 == 1)))
}

type Sides = [Option<Decimal>; 2];

/// The drawing, if there is one, and the sides, which are then its own.
fn shape(
    rows: Option<Box<[String]>>,
    sides: Sides,
    at: &str,
) -> Outcome<'_, (Option<Cells>, Sides)> {
    let Some(rows) = rows else { return Ok((None, sides)) };
    let cells = Cells::from_rows(&rows).map_err(|error| match error {
        CellsError::Ragged { row, .. } | CellsError::UnknownMark { row, .. } => {
            Flaw::invalid(entries(field(at, "cells")).nth(row).unwrap_or(at), error)
        }
        CellsError::TooLarge => Flaw::limit(field(at, "cells"), error),
        _ => Flaw::invalid(field(at, "cells"), error),
    })?;
    let drawn = [cells.width(), cells.height()].map(|side| Decimal::from(u64::from(side)));
    for ((key, stated), drawn) in ["width", "height"].into_iter().zip(sides).zip(drawn) {
        if let Some(stated) = stated.filter(|&stated| stated != drawn) {
            let message =
                format!("`{key}` is {stated}, but that of `cells` is {drawn}; leave it out");
            return Err(Flaw::invalid(field(at, key), message));
        }
    }
    Ok((Some(cells), drawn.map(Some)))
}
