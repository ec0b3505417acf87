//! The known fields of a JSON object, read as the types that the format gives them.

use itertools::Itertools;

use super::VERSION;
use super::tree::{Member, Value, repeated_key};
use crate::formats::Number;
use crate::formats::draft::UserJson;
use crate::formats::flaw::{Flaw, Outcome, bad_number, quoted};
use crate::model::Origin;

/// A kind of object.
pub(super) struct Shape<const N: usize> {
    /// What it is, with its article.
    pub(super) noun: &'static str,
    pub(super) keys: [&'static str; N],
    pub(super) ignores_other_keys: bool,
}

/// One field of an object. It has no value when it is absent or `null`.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    key: &'static str,
    owner: &'static str,
    owner_at: &'a str,
    pub(super) value: Option<Value<'a>>,
}

impl<const N: usize> Shape<N> {
    /// The fields of the object at `at`, in the order of the keys.
    pub(super) fn read<'a>(
        &self,
        at: &'a str,
        members: &[Member<'a>],
    ) -> Outcome<'a, [Field<'a>; N]> {
        let mut fields = self.blank();
        self.fill(&mut fields, at, members).map(|()| fields)
    }

    fn blank<'a>(&self) -> [Field<'a>; N] {
        self.keys.map(|key| Field { key, owner: self.noun, owner_at: "", value: None })
    }

    fn fill<'a>(
        &self,
        fields: &mut [Field<'a>; N],
        at: &'a str,
        members: &[Member<'a>],
    ) -> Outcome<'a, ()> {
        fields.iter_mut().for_each(|field| (field.owner_at, field.value) = (at, None));
        let mut seen = [false; N];
        for &(key, value) in members {
            let name = key.string().unwrap_or_default();
            let exact = self.keys.iter().position(|known| *known == name);
            match exact
                .or_else(|| self.keys.iter().position(|known| known.eq_ignore_ascii_case(&name)))
            {
                Some(index) if seen[index] => return Err(repeated_key(key)),
                Some(index) => {
                    seen[index] = true;
                    fields[index].value = (!value.is_null()).then_some(value);
                }
                None if self.ignores_other_keys => value.check_free_form()?,
                None => return Err(Flaw::invalid(key.0, self.unknown(&name))),
            }
        }
        Ok(())
    }

    fn unknown(&self, name: &str) -> String {
        let advice = match self.nearest(name) {
            Some(key) => format!("did you mean `{key}`?"),
            None => format!("its fields are {}", self.keys.iter().format(", ")),
        };
        format!("unknown field {} in {}; {advice}", quoted(name), self.noun)
    }

    fn nearest(&self, name: &str) -> Option<&'static str> {
        let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
        let synonym = match name.as_str() {
            "value" | "price" => "profit",
            "qty" | "quantity" | "count" => "copies",
            "bins" => "containers",
            "defects" => "blocked",
            other => other,
        };
        let likeness = |key: &str| strsim::jaro_winkler(synonym, key);
        let best = self.keys.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
        (likeness(best) > 0.7).then_some(best)
    }
}

impl<'a> Field<'a> {
    /// The result of `read`, for a field that may not be left out.
    pub(super) fn required<T>(&self, read: fn(&Self) -> Outcome<'a, Option<T>>) -> Outcome<'a, T> {
        read(self)?.ok_or_else(|| self.missing())
    }

    pub(super) fn missing(&self) -> Flaw<'a> {
        Flaw::missing(self.owner_at, format!("{} needs `{}`", self.owner, self.key))
    }

    #[inline]
    fn typed<T>(
        &self,
        what: &str,
        read: impl Fn(Value<'a>) -> Option<T>,
    ) -> Outcome<'a, Option<T>> {
        let Some(value) = self.value else { return Ok(None) };
        read(value).map(Some).ok_or_else(|| {
            Flaw::syntax(value.0, format!("`{}` must be {what}, not {}", self.key, quoted(value.0)))
        })
    }

    #[inline]
    pub(super) fn number(&self) -> Outcome<'a, Option<Number>> {
        let is_number = |text: &str| matches!(text.as_bytes(), [b'-' | b'0'..=b'9', ..]);
        let text = self.typed("a number", |value| is_number(value.0).then_some(value.0))?;
        text.map(|text| text.parse().map_err(|error| bad_number(text, self.key, error))).transpose()
    }

    #[inline]
    pub(super) fn count(&self) -> Outcome<'a, Option<u64>> {
        let Some((number, value)) = self.number()?.zip(self.value) else { return Ok(None) };
        number.whole().map(Some).map_err(|error| bad_number(value.0, self.key, error))
    }

    /// A position in a list. One that is too large for any list names nothing.
    pub(super) fn index(&self) -> Outcome<'a, Option<usize>> {
        Ok(self.count()?.map(|index| index.try_into().unwrap_or(usize::MAX)))
    }

    pub(super) fn flag(&self) -> Outcome<'a, Option<bool>> {
        self.typed("true or false", |value| value.0.parse().ok())
    }

    pub(super) fn text(&self) -> Outcome<'a, Option<Box<str>>> {
        self.typed("Unicode text in double quotes", |value| value.string().map(Box::from))
    }

    pub(super) fn origin(&self) -> Outcome<'a, Option<Origin>> {
        self.typed(r#""bottom-left" or "top-left""#, |value| {
            let name = value.string()?;
            let origins = [Origin::BottomLeft, Origin::TopLeft];
            origins
                .into_iter()
                .find(|&origin| name.eq_ignore_ascii_case(super::origin_name(origin)))
        })
    }

    /// The user's own JSON, as it was written.
    pub(super) fn meta(&self) -> Outcome<'a, Option<UserJson>> {
        self.value.map(Value::check_free_form).transpose()?;
        self.typed("JSON", |value| serde_json::from_str(value.0).ok().map(UserJson))
    }

    /// A list of objects of one shape, each made into a value, and at most `most` of them.
    pub(super) fn list<T, const N: usize>(
        &self,
        shape: &Shape<N>,
        most: usize,
        mut read: impl FnMut(usize, &'a str, &[Field<'a>; N]) -> Outcome<'a, T>,
    ) -> Outcome<'a, Vec<T>> {
        let mut list = Vec::new();
        let Some(value) = self.value else { return Ok(list) };
        let mut fields = shape.blank();
        value.for_each_object(self.key, |at, members| {
            if list.len() == most {
                return Err(Flaw::limit(
                    at,
                    format!("`{}` is past the limit of {most} entries", self.key),
                ));
            }
            shape.fill(&mut fields, at, members)?;
            list.push(read(list.len(), at, &fields)?);
            Ok(())
        })?;
        Ok(list)
    }
}

/// Refuses a later version before anything else, as its other fields may mean anything.
pub(super) fn check_version<'a>(members: &[Member<'a>]) -> Outcome<'a, ()> {
    let is_version = |member: &&Member<'a>| {
        member.0.string().is_some_and(|key| key.eq_ignore_ascii_case("version"))
    };
    let Some(&(key, value)) = members.iter().find(is_version) else { return Ok(()) };
    let shape = Shape { noun: "a file", keys: ["version"], ignores_other_keys: false };
    let [version] = shape.read(key.0, &[(key, value)])?;
    match version.count()? {
        None | Some(VERSION) => Ok(()),
        Some(other) => Err(Flaw::invalid(
            value.0,
            format!(
                "the file is in format version {other}, and this release reads only version {VERSION}"
            ),
        )),
    }
}
