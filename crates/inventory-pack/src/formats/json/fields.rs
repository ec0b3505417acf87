//! The values of an object's fields. Each stays a slice of the text until it is asked for as a type,
//! so that numbers are exact and every error has a place.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::origin_name;
use super::syntax::{check_free_form, string};
use crate::formats::copies::UNLIMITED;
use crate::formats::draft::UserJson;
use crate::formats::flaw::{Flaw, Outcome, bad_number, quoted};
use crate::formats::{Copies, Number};
use crate::model::{Axis, Objective, Origin};

/// It has no value when it is absent or `null`. The methods take its key, for their messages.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(super) struct Field<'a>(#[serde(borrow)] Option<&'a RawValue>);

/// The object that some fields belong to.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub(super) at: &'a str,
    pub(super) noun: &'static str,
}

impl<'a> Owner<'a> {
    pub(super) fn lacks(self, key: &str) -> Flaw<'a> {
        Flaw::missing(self.at, format!("{} needs `{key}`", self.noun))
    }

    pub(super) fn required_number(self, field: Field<'a>, key: &str) -> Outcome<'a, Number> {
        field.number(key)?.ok_or_else(|| self.lacks(key))
    }
}

impl<'a> Field<'a> {
    pub(super) fn of(value: &'a RawValue) -> Self {
        Self(Some(value))
    }

    /// The value as it is written.
    pub(super) fn json(self) -> Option<&'a str> {
        self.0.map(RawValue::get)
    }

    /// The value as `read` makes it, which gives `None` for one that is not `what`.
    #[inline]
    fn typed<T>(
        self,
        key: &str,
        what: &str,
        read: impl Fn(&'a str) -> Option<T>,
    ) -> Outcome<'a, Option<T>> {
        let Some(json) = self.json() else { return Ok(None) };
        let mistyped =
            || Flaw::syntax(json, format!("`{key}` must be {what}, not {}", quoted(json)));
        read(json).map(Some).ok_or_else(mistyped)
    }

    /// The text of a number, which is not yet known to be within any limit.
    #[inline]
    pub(super) fn numeral(self, key: &str) -> Outcome<'a, Option<&'a str>> {
        self.typed(key, "a number", |json| is_number(json).then_some(json))
    }

    #[inline]
    pub(super) fn number(self, key: &str) -> Outcome<'a, Option<Number>> {
        self.numeral(key)?.map(|text| parse_number(text, key)).transpose()
    }

    #[inline]
    pub(super) fn count(self, key: &str) -> Outcome<'a, Option<u64>> {
        self.numeral(key)?.map(|text| parse_count(text, key)).transpose()
    }

    #[inline]
    pub(super) fn copies(self, key: &str) -> Outcome<'a, Option<Copies>> {
        if self.json().is_some_and(is_number) {
            return Ok(self.count(key)?.map(Copies::Count));
        }
        self.typed(key, r#"a number or "unlimited""#, |json| {
            string(json)?.eq_ignore_ascii_case(UNLIMITED).then_some(Copies::Unlimited)
        })
    }

    pub(super) fn flag(self, key: &str) -> Outcome<'a, Option<bool>> {
        self.typed(key, "true or false", |json| json.parse().ok())
    }

    pub(super) fn text(self, key: &str) -> Outcome<'a, Option<Box<str>>> {
        self.typed(key, "Unicode text in double quotes", |json| string(json).map(Box::from))
    }

    pub(super) fn origin(self, key: &str) -> Outcome<'a, Option<Origin>> {
        self.typed(key, r#""bottom-left" or "top-left""#, |json| {
            let name = string(json)?;
            let origins = [Origin::BottomLeft, Origin::TopLeft];
            origins.into_iter().find(|&origin| name.eq_ignore_ascii_case(origin_name(origin)))
        })
    }

    pub(super) fn objective(self, key: &str) -> Outcome<'a, Option<Objective>> {
        self.typed(key, r#""containers", "height" or "area""#, |json| {
            Objective::from_name(&string(json)?)
        })
    }

    pub(super) fn axis(self, key: &str) -> Outcome<'a, Option<Axis>> {
        self.typed(key, r#""x" or "y""#, |json| {
            let name = string(json)?;
            [Axis::X, Axis::Y].into_iter().find(|axis| name.eq_ignore_ascii_case(axis.name()))
        })
    }

    /// A whole number within these bounds.
    pub(super) fn count_within(
        self,
        key: &str,
        bounds: RangeInclusive<u32>,
    ) -> Outcome<'a, Option<u32>> {
        let Some((count, at)) = self.count(key)?.zip(self.json()) else { return Ok(None) };
        u32::try_from(count).ok().filter(|count| bounds.contains(count)).map(Some).ok_or_else(
            || {
                let (least, most) = bounds.into_inner();
                Flaw::invalid(
                    at,
                    format!("`{key}` must be from {least} to {most}, not {}", quoted(at)),
                )
            },
        )
    }

    /// Any JSON, in an object at this depth.
    pub(super) fn free_form(self, depth: usize) -> Outcome<'a, Option<UserJson>> {
        let Some(value) = self.0 else { return Ok(None) };
        check_free_form(value.get(), depth).map(|()| Some(UserJson(value.to_owned())))
    }
}

#[inline]
fn is_number(json: &str) -> bool {
    matches!(json.as_bytes(), [b'-' | b'0'..=b'9', ..])
}

#[inline]
pub(super) fn parse_number<'a>(text: &'a str, key: &str) -> Outcome<'a, Number> {
    text.parse().map_err(|error| bad_number(text, key, error))
}

#[inline]
pub(super) fn parse_count<'a>(text: &'a str, key: &str) -> Outcome<'a, u64> {
    text.parse().and_then(Number::whole).map_err(|error| bad_number(text, key, error))
}

/// A position in a list. One that is too large for any list stays too large.
pub(super) fn position(count: u64) -> usize {
    count.try_into().unwrap_or(usize::MAX)
}
