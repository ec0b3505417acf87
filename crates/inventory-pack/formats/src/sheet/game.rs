//! The columns that only games have: tags, stacks and resources.

use itertools::Itertools;

use super::columns::{Column, plain};
use super::heading::{Meaning, is_named_by};
use super::row::{Row, yes_or_no};
use super::table::Table;
use crate::formats::Number;
use crate::formats::draft::DraftTraits;
use crate::formats::flaw::Outcome;

/// What makes a heading that of a resource even when it has no limit.
const USES: &str = "uses:";

/// Where a list gives each resource.
pub(super) struct Resources {
    columns: Vec<(String, usize)>,
    /// The limited resources that have no column. A copy with such a tag uses 1.
    tags: Vec<String>,
}

impl Resources {
    /// Finds the column of each resource that the options limit, and each headed `uses:NAME`.
    pub(super) fn find(table: &mut Table<'_>) -> Self {
        let headings = table.header.cells.iter().map(|cell| cell.inside()).collect_vec();
        let (mut columns, mut tags) = (Vec::new(), Vec::new());
        for name in table.options.limits.iter().map(|limit| limit.resource.clone()) {
            let is_its = |heading: &&str| is_named_by(heading, &format!("{USES}{name}"), false);
            match headings.iter().position(is_its).or_else(|| table.header.position_of(&name)) {
                Some(index) => columns.push((name, index)),
                None => tags.push(name),
            }
        }
        let marked = headings.iter().enumerate().filter_map(|(index, heading)| {
            let (start, name) = heading.split_at_checked(USES.len())?;
            start.eq_ignore_ascii_case(USES).then(|| (name.trim().to_owned(), index))
        });
        let limited = columns.iter().map(|own| own.1).collect_vec();
        columns.extend(marked.filter(|own| !limited.contains(&own.1)));
        let columns = columns.into_iter().unique_by(|own| own.0.clone()).collect_vec();
        for (_, index) in &columns {
            table.header.meanings[*index].get_or_insert(Meaning::chosen(Column::Unused));
        }
        Self { columns, tags }
    }

    pub(super) fn traits<'a>(&self, row: &Row<'a, '_>) -> Outcome<'a, Option<Box<DraftTraits>>> {
        let tags = tags(row, Column::Tags).unwrap_or_default();
        let mut uses = Vec::new();
        for (name, index) in &self.columns {
            let Some(&cell) = row.cells.get(*index).filter(|cell| !cell.is_empty()) else {
                continue;
            };
            let amount = match yes_or_no(cell.inside()) {
                Some(flag) => u64::from(flag).into(),
                None => row.number_in(cell, Column::Use)?,
            };
            uses.extend((amount != Number::default()).then(|| (name.clone(), amount)));
        }
        let counted =
            self.tags.iter().filter(|name| tags.iter().any(|tag| plain(tag) == plain(name)));
        uses.extend(counted.map(|name| (name.clone(), 1.into())));
        let stack = row.count(Column::Stack)?;
        Ok(DraftTraits { tags, stack, uses, ..DraftTraits::default() }.boxed())
    }
}

/// The tags in a cell, between commas, semicolons, bars or spaces.
pub(super) fn tags(row: &Row<'_, '_>, column: Column) -> Option<Vec<String>> {
    let text = row.text(column)?;
    let tags = text.split(|own: char| own.is_whitespace() || matches!(own, ',' | ';' | '|'));
    Some(tags.filter(|tag| !tag.is_empty()).map(String::from).collect())
}
