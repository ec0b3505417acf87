//! What the format asks of objects and lists beyond serde's derives: keys in any letter case,
//! advice on a misspelled one, limits on length, and errors that point into the text.
//!
//! Serde's own errors can hold only a message, so a [`Flaw`] travels as part of the value read.

use std::fmt;
use std::marker::PhantomData;

use itertools::Itertools;
use serde::de::value::U64Deserializer;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;

use super::fields::{Field, Owner};
use super::syntax::{check_free_form, repeated_key, string};
use crate::formats::draft::NOWHERE;
use crate::formats::flaw::{Flaw, Outcome, quoted};

/// How alike a known key must be to an unknown one, from 0 to 1, to be suggested for it.
const MIN_LIKENESS: f64 = 0.7;

/// A kind of object: a struct that derives `Deserialize`, with a [`Field`] or a [`List`] for each key.
pub(super) trait Shape<'a> {
    type Value;
    /// What it is, with its article.
    const NOUN: &'static str;
    /// How many lists and objects are open inside it, itself included.
    const DEPTH: usize;
    /// The key of the list that it stands in, if it does, and the most entries of that list.
    const LIST: (&'static str, usize) = ("", 0);
    const IGNORES_OTHER_KEYS: bool = false;

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, Self::Value>;
}

/// Reads one object of shape `T`.
pub(super) struct Object<'a, T> {
    /// Where it starts, if the caller knows. Otherwise its first key stands for it.
    at: Option<&'a str>,
    shape: PhantomData<T>,
}

impl<'a, T> Object<'a, T> {
    pub(super) fn starting_at(brace: &'a str) -> Self {
        Self { at: Some(brace), shape: PhantomData }
    }
}

impl<'de: 'a, 'a, T: Shape<'a> + Deserialize<'de>> DeserializeSeed<'de> for Object<'a, T> {
    type Value = (&'a str, Outcome<'a, T::Value>);

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de: 'a, 'a, T: Shape<'a> + Deserialize<'de>> Visitor<'de> for Object<'a, T> {
    type Value = (&'a str, Outcome<'a, T::Value>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "each entry of `{}` must be an object, in braces", T::LIST.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut members = Members::<T, A> {
            map,
            keys: &[],
            seen: 0,
            at: self.at,
            flaw: None,
            shape: PhantomData,
        };
        let fields = T::deserialize(&mut members)?;
        let at = members.at.unwrap_or(NOWHERE);
        match members.flaw.map_or_else(|| fields.into_value(Owner { at, noun: T::NOUN }), Err) {
            // Only the parser knows where `{}` is.
            Err(flaw) if members.at.is_none() => Err(de::Error::custom(flaw.error.message())),
            outcome => Ok((at, outcome)),
        }
    }
}

/// Stands between the parser and a derived struct, which sees only the keys that it knows, once each.
struct Members<'a, T, A> {
    map: A,
    keys: &'static [&'static str],
    /// One bit for each of the keys.
    seen: u64,
    at: Option<&'a str>,
    /// The first thing wrong with the keys.
    flaw: Option<Flaw<'a>>,
    shape: PhantomData<T>,
}

impl<T, A> Members<'_, T, A> {
    #[inline]
    fn index_of(&self, quoted_key: &str) -> Option<usize> {
        let as_written = &quoted_key.as_bytes()[1..quoted_key.len() - 1];
        self.keys.iter().position(|known| known.as_bytes() == as_written).or_else(|| {
            let name = string(quoted_key)?;
            self.keys.iter().position(|known| known.eq_ignore_ascii_case(&name))
        })
    }
}

impl<'de: 'a, 'a, T: Shape<'a>, A: MapAccess<'de>> Deserializer<'de> for &mut Members<'a, T, A> {
    type Error = A::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.keys = keys;
        visitor.visit_map(self)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_map(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de: 'a, 'a, T: Shape<'a>, A: MapAccess<'de>> MapAccess<'de> for Members<'a, T, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.map.next_key::<&RawValue>()?.map(RawValue::get) {
            self.at.get_or_insert(key);
            let index = self.index_of(key);
            if let Some(index) = index.filter(|index| self.seen & 1 << index == 0) {
                self.seen |= 1 << index;
                return seed.deserialize(U64Deserializer::new(index as u64)).map(Some);
            }
            let value = self.map.next_value::<&RawValue>()?.get();
            self.flaw = self.flaw.take().or_else(|| match index {
                Some(_) => Some(repeated_key(key)),
                None if T::IGNORES_OTHER_KEYS => check_free_form(value, T::DEPTH).err(),
                None => Some(Flaw::invalid(
                    key,
                    unknown_key(&string(key).unwrap_or_default(), T::NOUN, self.keys),
                )),
            });
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

fn unknown_key(name: &str, noun: &str, keys: &[&str]) -> String {
    let lower_case: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let meant = match lower_case.as_str() {
        "price" if keys.contains(&"cost") => "cost",
        "value" | "price" => "profit",
        "objective" => "minimize",
        "qty" | "quantity" | "count" => "copies",
        "shape" => "cells",
        "mirror" => "flip",
        "resources" if keys.contains(&"uses") => "uses",
        "resources" => "limits",
        "kerf" => "spacing",
        "trim" => "margin",
        "bins" => "containers",
        "defects" => "blocked",
        other => other,
    };
    let likeness = |key: &str| strsim::jaro_winkler(meant, key);
    let nearest = keys.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest.filter(|key| likeness(key) > MIN_LIKENESS) {
        Some(key) => format!("did you mean `{key}`?"),
        None => format!("its fields are {}", keys.iter().format(", ")),
    };
    format!("unknown field {} in {noun}; {advice}", quoted(name))
}

/// A list of objects. Each becomes its value as soon as it is read, so the list is held only once.
pub(super) struct List<'a, T: Shape<'a>>(Outcome<'a, Vec<T::Value>>);

/// The values of a list, which is empty when it is absent or `null`.
pub(super) fn values<'a, T: Shape<'a>>(list: Option<List<'a, T>>) -> Outcome<'a, Vec<T::Value>> {
    list.map_or(Ok(Vec::new()), |list| list.0)
}

impl<'de: 'a, 'a, T: Shape<'a> + Deserialize<'de>> Deserialize<'de> for List<'a, T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<'a, T>(PhantomData<(Field<'a>, T)>);

impl<'de: 'a, 'a, T: Shape<'a> + Deserialize<'de>> Visitor<'de> for ListVisitor<'a, T> {
    type Value = List<'a, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` must be a list, in square brackets", T::LIST.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let (key, most) = T::LIST;
        let entry = || Object::<T> { at: None, shape: PhantomData };
        let mut values = Vec::new();
        let flaw = loop {
            match entries.next_element_seed(entry())? {
                None => return Ok(List(Ok(values))),
                Some((at, _)) if values.len() == most => {
                    break Flaw::limit(at, format!("`{key}` is past the limit of {most} entries"));
                }
                Some((_, Ok(value))) => values.push(value),
                Some((_, Err(flaw))) => break flaw,
            }
        };
        while entries.next_element::<IgnoredAny>()?.is_some() {}
        Ok(List(Err(flaw)))
    }
}
