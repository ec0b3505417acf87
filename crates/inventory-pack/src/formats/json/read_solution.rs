//! Reads a solution, from this crate or from any other program.

use super::fields::{Field, Shape, check_version};
use super::tree::{Value, document};
use crate::formats::flaw::{Flaw, Outcome};
use crate::formats::saved::{Reference, SavedPlacement};
use crate::formats::{Number, SavedSolution};
use crate::model::Status;
use crate::model::limits::MAX_PLACEMENTS;

const SOLUTION: Shape<4> = Shape {
    noun: "a solution",
    keys: ["placements", "status", "profit", "upper_bound"],
    ignores_other_keys: true,
};
const PLACEMENT: Shape<7> = Shape {
    noun: "a placement",
    keys: ["item", "container", "x", "y", "rotated", "id", "container_id"],
    ignores_other_keys: true,
};

/// A default profit is an area, which has twice the places of a length.
const PROFIT_PLACES: u8 = 12;

pub(in crate::formats) fn read_solution(text: &str) -> Outcome<'_, SavedSolution> {
    let members = document(text, SOLUTION.noun)?;
    check_version(&members)?;
    let [placements, status, profit, upper_bound] =
        SOLUTION.read(&text.trim_start()[..1], &members)?;
    if placements.value.is_none() {
        let mistake = members.iter().find_map(|(key, _)| match key.0 {
            r#""items""# => Some(Flaw::syntax(key.0, "expected a solution, but this is a problem")),
            r#""results""# => Some(Flaw::syntax(
                key.0,
                "expected one solution, but this is a list; solve one instance alone",
            )),
            _ => None,
        });
        return Err(mistake.unwrap_or_else(|| placements.missing()));
    }
    let claim = |field: Field<'_>| Number::parse_with_places(field.value?.0, PROFIT_PLACES).ok();
    let status = status.value.and_then(Value::string);
    let statuses = [Status::Optimal, Status::Feasible, Status::Infeasible, Status::Unknown];
    Ok(SavedSolution {
        status: statuses.into_iter().find(|known| status.as_deref() == Some(&known.to_string())),
        profit: claim(profit),
        upper_bound: claim(upper_bound),
        placements: placements
            .list(&PLACEMENT, MAX_PLACEMENTS as usize, |_, _, fields| placement(fields))?,
    })
}

fn placement<'a>(fields: &[Field<'a>; 7]) -> Outcome<'a, SavedPlacement> {
    let [item, container, x, y, rotated, id, container_id] = fields;
    let id = id.text()?;
    let position = |field, absent| match signed(field, Field::index)? {
        Some(index) => Ok(index.unwrap_or(usize::MAX)),
        None => Option::ok_or_else(absent, || Field::missing(field)),
    };
    let coordinate = |field| signed(field, Field::number)?.ok_or_else(|| Field::missing(field));
    Ok(SavedPlacement {
        item: Reference { position: position(item, id.as_ref().map(|_| usize::MAX))?, id },
        container: Reference { position: position(container, Some(0))?, id: container_id.text()? },
        x: coordinate(x)?,
        y: coordinate(y)?,
        rotated: rotated.flag()?.unwrap_or(false),
    })
}

/// Reads a number that is `Some(None)` below zero: that breaks a rule, which the checker names.
fn signed<'a, T: Default + PartialEq>(
    field: &Field<'a>,
    read: fn(&Field<'a>) -> Outcome<'a, Option<T>>,
) -> Outcome<'a, Option<Option<T>>> {
    let mut field = *field;
    let magnitude = field.value.and_then(|value| value.0.strip_prefix('-'));
    field.value = magnitude.map(Value).or(field.value);
    Ok(read(&field)?.map(|value| (magnitude.is_none() || value == T::default()).then_some(value)))
}
