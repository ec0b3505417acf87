//! Reads a solution, from this crate or from any other program.

use serde::Deserialize;

use super::cuts::read_cuts;
use super::document::{check_version, read_document};
use super::fields::{Field, Owner, parse_count, parse_number, position};
use super::game_fields::turns;
use super::objects::{List, Shape, values};
use super::syntax::{check_free_form, string};
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::formats::number::MAX_PLACES;
use crate::formats::saved::{NO_POSITION, Reference, SavedPlacement};
use crate::formats::{Number, SavedSolution};
use crate::model::Status;
use crate::model::limits::MAX_PLACEMENTS;

/// A profit or a value may be an area, which has twice the decimal places of a length.
const AREA_PLACES: u8 = 2 * MAX_PLACES;

pub(in crate::formats) fn read_solution(text: &str) -> Outcome<'_, SavedSolution> {
    read_document::<SolutionJson<'_>>(text, |outline| {
        match [outline.placements, outline.items, outline.results].map(Field::json) {
            [None, Some(at), _] => {
                Some(Flaw::syntax(at, "expected a solution, but this is a problem"))
            }
            [None, _, Some(at)] => Some(Flaw::syntax(
                at,
                "expected one solution, but this is a list; solve one instance alone",
            )),
            _ => None,
        }
    })
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct SolutionJson<'a> {
    placements: Option<List<'a, PlacementJson<'a>>>,
    cuts: Field<'a>,
    status: Field<'a>,
    profit: Field<'a>,
    upper_bound: Field<'a>,
    value: Field<'a>,
    lower_bound: Field<'a>,
    version: Field<'a>,
}

impl<'a> Shape<'a> for SolutionJson<'a> {
    type Value = SavedSolution;
    const NOUN: &'static str = "a solution";
    const DEPTH: usize = 1;
    const IGNORES_OTHER_KEYS: bool = true;

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, SavedSolution> {
        check_version(self.version)?;
        self.placements.as_ref().ok_or_else(|| owner.lacks("placements"))?;
        // Other programs use these keys in their own ways, so a claim that is not understood is none.
        let claims =
            [self.status, self.profit, self.upper_bound, self.value, self.lower_bound, self.cuts];
        for json in claims.into_iter().filter_map(Field::json) {
            check_free_form(json, Self::DEPTH)?;
        }
        let claim = |field: Field<'_>| Number::parse_with_places(field.json()?, AREA_PLACES).ok();
        let status = self.status.json().and_then(string);
        let statuses = [Status::Optimal, Status::Feasible, Status::Infeasible, Status::Unknown];
        Ok(SavedSolution {
            status: statuses
                .into_iter()
                .find(|known| status.as_deref() == Some(&known.to_string())),
            profit: claim(self.profit),
            upper_bound: claim(self.upper_bound),
            value: claim(self.value),
            lower_bound: claim(self.lower_bound),
            placements: values(self.placements)?,
            cuts: read_cuts(self.cuts)?,
        })
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct PlacementJson<'a> {
    item: Field<'a>,
    container: Field<'a>,
    container_copy: Field<'a>,
    x: Field<'a>,
    y: Field<'a>,
    rotated: Field<'a>,
    id: Field<'a>,
    container_id: Field<'a>,
    turns: Field<'a>,
    flipped: Field<'a>,
    count: Field<'a>,
}

impl<'a> Shape<'a> for PlacementJson<'a> {
    type Value = SavedPlacement;
    const NOUN: &'static str = "a placement";
    const DEPTH: usize = 3;
    const LIST: (&'static str, usize) = ("placements", MAX_PLACEMENTS as usize);
    const IGNORES_OTHER_KEYS: bool = true;

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, SavedPlacement> {
        let index =
            |text, key| Ok(unless_negative(text, key, parse_count)?.map_or(NO_POSITION, position));
        let coordinate = |field: Field<'a>, key| {
            unless_negative(field.numeral(key)?.ok_or_else(|| owner.lacks(key))?, key, parse_number)
        };
        let id = self.id.text("id")?;
        let item = match self.item.numeral("item")? {
            Some(text) => index(text, "item")?,
            None if id.is_some() => NO_POSITION,
            None => return Err(owner.lacks("item")),
        };
        let container =
            self.container.numeral("container")?.map_or(Ok(0), |text| index(text, "container"))?;
        let copy = self.container_copy.numeral("container_copy")?;
        let (turns, turns_agree) = turns(self.turns, self.rotated)?;
        let count = match self.count.numeral("count")? {
            Some(text) => unless_negative(text, "count", parse_count)?.unwrap_or(0),
            None => 1,
        };
        Ok(SavedPlacement {
            item: Reference { position: item, id },
            container: Reference {
                position: container,
                id: self.container_id.text("container_id")?,
            },
            container_copy: copy.map_or(Ok(0), copy_number)?,
            x: coordinate(self.x, "x")?,
            y: coordinate(self.y, "y")?,
            turns,
            turns_agree,
            flipped: self.flipped.flag("flipped")?.unwrap_or(false),
            count: count.try_into().unwrap_or(u32::MAX),
        })
    }
}

/// An unlimited container has a copy of every number, so no number can stand in for a bad one.
pub(super) fn copy_number(text: &str) -> Outcome<'_, u32> {
    parse_count(text, "container_copy")?.try_into().map_err(|_| {
        let message =
            format!("the container_copy {} is past the limit of {}", quoted(text), u32::MAX);
        Flaw::limit(text, message)
    })
}

/// `None` for a number below zero. That is no error in the file: it breaks a rule, which the checker names.
fn unless_negative<'a, T: Default + PartialEq>(
    text: &'a str,
    key: &str,
    parse: fn(&'a str, &str) -> Outcome<'a, T>,
) -> Outcome<'a, Option<T>> {
    let magnitude = parse(text.trim_start_matches('-'), key)?;
    Ok((!text.starts_with('-') || magnitude == T::default()).then_some(magnitude))
}
