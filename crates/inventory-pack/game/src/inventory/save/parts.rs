//! A save's containers and items: those of a problem's JSON, in whole numbers.

use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

use crate::model::fields::{Keyed, List};
use crate::model::limits::{MAX_OBSTACLES, MAX_RESOURCES};
use crate::model::{Cells, Container, Item, Rect, sorted_words};

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedContainer {
    name: Option<Box<str>>,
    width: Option<u32>,
    height: Option<u32>,
    cells: Option<Vec<String>>,
    accepts: Option<Vec<String>>,
    copies: Option<u64>,
    cost: Option<u64>,
    margin: Option<u32>,
    max_weight: Option<u64>,
    blocked: Option<List<SavedArea, MAX_OBSTACLES>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedArea {
    x: u32,
    y: u32,
    width: u32,
    height: u32,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedItem {
    name: Option<Box<str>>,
    width: Option<u32>,
    height: Option<u32>,
    cells: Option<Vec<String>>,
    profit: Option<u64>,
    weight: Option<u64>,
    /// Those of all its stacks. Each stack has a count of its own, so loading needs none.
    copies: Option<u64>,
    min_copies: Option<u64>,
    rotate: Option<bool>,
    flip: Option<bool>,
    stack: Option<u32>,
    tags: Option<Vec<String>>,
    uses: Option<Keyed<u64, MAX_RESOURCES>>,
}

const NO_SHAPE: &str = "it needs either `width` and `height`, or `cells`";

impl SavedContainer {
    pub(super) fn of(own: &Container) -> Self {
        let area = |&Rect { x, y, width, height }| SavedArea { x, y, width, height };
        let blocked = own.blocked();
        Self {
            name: own.name.clone(),
            width: own.cells.is_none().then_some(own.width),
            height: own.cells.is_none().then_some(own.height),
            cells: own.cells().map(Cells::rows),
            accepts: own.accepts.clone(),
            copies: own.copies.filter(|&copies| copies != 1),
            cost: own.cost,
            margin: (own.margin > 0).then_some(own.margin),
            max_weight: own.max_weight,
            blocked: (!blocked.is_empty()).then(|| List(blocked.iter().map(area).collect())),
        }
    }

    pub(super) fn into_container(self) -> Result<Container, String> {
        let shape = match (self.cells, self.width, self.height) {
            (Some(rows), None, None) => Container::shaped(drawing(rows)?),
            (None, Some(width), Some(height)) => Container::new(width, height),
            _ => return Err(NO_SHAPE.into()),
        };
        let blocked = self.blocked.into_iter().flat_map(|blocked| blocked.0);
        Ok(Container {
            name: self.name,
            accepts: self.accepts.map(sorted_words),
            copies: self.copies.or(Some(1)),
            cost: self.cost,
            margin: self.margin.unwrap_or(0),
            max_weight: self.max_weight,
            blocked: blocked.map(|own| Rect::new(own.x, own.y, own.width, own.height)).collect(),
            ..shape
        })
    }
}

impl SavedItem {
    pub(super) fn of(own: &Item) -> Self {
        let uses = own.uses().map(|(resource, amount)| (resource.to_owned(), amount));
        Self {
            name: own.name.clone(),
            width: own.cells().is_none().then_some(own.width),
            height: own.cells().is_none().then_some(own.height),
            cells: own.cells().map(Cells::rows),
            profit: Some(own.profit),
            weight: (own.weight > 0).then_some(own.weight),
            copies: (own.copies != 1).then_some(own.copies),
            min_copies: (own.min_copies > 0).then_some(own.min_copies),
            rotate: own.rotate,
            flip: own.may_flip().then_some(true),
            stack: (own.stack() > 1).then_some(own.stack()),
            tags: (!own.tags().is_empty()).then(|| own.tags().to_vec()),
            uses: (uses.len() > 0).then(|| Keyed(uses.collect())),
        }
    }

    pub(super) fn into_item(self) -> Result<Item, String> {
        let shape = match (self.cells, self.width, self.height) {
            (Some(rows), None, None) => Item::shaped(drawing(rows)?),
            (None, Some(width), Some(height)) => Item::rectangle(width, height),
            _ => return Err(NO_SHAPE.into()),
        };
        let item = Item {
            name: self.name,
            profit: self.profit.unwrap_or(shape.profit),
            weight: self.weight.unwrap_or(0),
            min_copies: self.min_copies.unwrap_or(0),
            rotate: self.rotate,
            ..shape
        };
        let uses = self.uses.into_iter().flat_map(|uses| uses.0);
        Ok((uses.fold(item, |item, (resource, amount)| item.with_use(resource, amount)))
            .with_flip(self.flip.unwrap_or(false))
            .with_stack(self.stack.unwrap_or(1))
            .with_tags(self.tags.unwrap_or_default()))
    }
}

fn drawing(rows: Vec<String>) -> Result<Cells, String> {
    Cells::from_rows(rows).map_err(|error| error.to_string())
}
