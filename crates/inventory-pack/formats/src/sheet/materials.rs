//! A row's material and thickness, and the warning for a problem that does not keep them apart.

use std::collections::HashSet;

use super::columns::Column;
use super::row::Row;
use super::table::Table;
use crate::formats::details::{Thickness, ThicknessKey, name_key};
use crate::formats::flaw::{Outcome, listed};
use crate::formats::{ReadErrorKind, Setting};
use crate::model::LengthUnit;

/// A thickness that is no length is kept as a name. Only one that could be two numbers is refused.
pub(super) fn thickness<'a>(row: &Row<'a, '_>) -> Outcome<'a, Option<Thickness>> {
    match row.length(Column::Thickness) {
        Ok(length) => Ok(length.map(Thickness::Measured)),
        Err(flaw)
            if flaw.error.kind() == ReadErrorKind::Invalid
                && row.cell(Column::Thickness).is_some_and(|cell| !cell.inside().contains('/')) =>
        {
            Err(flaw)
        }
        Err(_) => Ok(row.text(Column::Thickness).map(Thickness::Named)),
    }
}

/// The materials of a list that is packed as one.
#[derive(Default)]
pub(super) struct Pooled {
    seen: HashSet<(Option<String>, Option<ThicknessKey>)>,
    names: Vec<String>,
}

impl Pooled {
    pub(super) fn add(&mut self, row: &Row<'_, '_>) {
        let (material, thickness) = (row.text(Column::Material), thickness(row).ok().flatten());
        if material.is_none() && thickness.is_none() {
            return;
        }
        let key = (
            material.as_deref().map(name_key),
            thickness.as_ref().map(|own| own.key(LengthUnit::Millimetre)),
        );
        if self.seen.insert(key) {
            let words =
                material.map(String::from).into_iter().chain(thickness.map(|own| own.shown()));
            self.names.push(words.collect::<Vec<_>>().join(" "));
        }
    }

    pub(super) fn warning(&self, table: &Table<'_>) -> Option<String> {
        (self.names.len() > 1).then(|| {
            let columns = [Column::Material, Column::Thickness].into_iter();
            let columns =
                columns.filter(|&own| table.find(own).is_some()).map(|own| table.heading(own));
            format!(
                "the {} materials under {} are pooled as if they were one: {}; {} keeps them apart",
                self.names.len(),
                columns.collect::<Vec<_>>().join(" and "),
                listed(&self.names),
                table.options.name_of(Setting::CutList)
            )
        })
    }
}
