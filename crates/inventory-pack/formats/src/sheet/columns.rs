//! Why each column is read as it is. The rules are tried in this order:
//!
//! 1. A column that the user has named is read as they say.
//! 2. Otherwise its heading is looked up in the lexicon. A heading that has other meanings too counts only
//!    if some cell suits its field, or if it would hold a rule of a workshop.
//!    An empty column gives nothing.
//! 3. The two sides come from one set of sizes, as [`sides`] settles.
//! 4. Of several columns for one field, the lexicon's first is read. If a sure rival differs from it, that
//!    is a doubt; but further names are only printed, and further materials refine the first.
//! 5. A column that is left over is a doubt if it looks as if it mattered, as [`unread`] judges.

use itertools::Itertools;

use super::column::{Column, Why, suits};
use super::heading::{Basis, Claim, Heading};
use super::resources::Resources;
use super::table::Table;
use super::{sides, unread};
use crate::doubt::Findings;
use crate::field::ListKind;
use crate::grid::Cell;
use crate::{Field, Question};

/// How a table's columns are read.
pub(super) struct Columns {
    /// Only [`Field::Colour`] may stand more than once.
    pub(super) read: Vec<Column>,
    /// For each field, its place in `read`. Every cell of every row is looked up by it.
    places: [Option<usize>; Field::COUNT],
    pub(super) resources: Resources,
    /// The columns that are neither read nor ignored.
    pub(super) unread: Vec<usize>,
}

impl Columns {
    /// `None` if the table gives no size, which is a doubt.
    pub(super) fn select(table: &Table<'_>, findings: &Findings<'_>) -> Option<Self> {
        let (mut measures, others): (Vec<_>, Vec<_>) =
            (candidates(table).into_iter()).partition(|own| {
                own.field.is_side() || matches!(own.field, Field::Size | Field::Thickness)
            });
        let mut read = sides::select(table, &mut measures, &others, findings)?;
        let by_field = others.into_iter().chain(measures).into_group_map_by(|own| own.field);
        for (_, rivals) in by_field.into_iter().sorted_by_key(|(field, _)| *field as usize) {
            read.extend(settle_rivals(table, rivals, findings));
        }
        for own in read.iter().filter(|own| own.heading.is_unclear && own.why != Why::Chosen) {
            let (field, heading) = (own.field, own.heading.text.clone());
            let is_needed = field.is_side() || field == Field::Size;
            let leave = (!is_needed).then(|| table.not_reading(own.index, findings));
            let choices = [table.reading(own.index, field, findings)].into_iter().chain(leave);
            let place = table.header_place(Some(own.index));
            findings.doubt(Question::UnclearHeading { field, heading }, place, choices);
        }
        let resources = Resources::find(&table.header, findings.options);
        let is_ignored = |index| table.header.chosen.contains(&(index, Field::Ignore));
        let is_read =
            |index| read.iter().any(|own| own.index == index) || resources.has_column(index);
        let width = table.rows.iter().map(|&row| table.page.cells(row).len()).max().unwrap_or(0);
        let unread = (0..width.max(table.header.headings.len()))
            .filter(|&index| !is_read(index) && !is_ignored(index))
            .collect_vec();
        unread::question(table, &read, &unread, findings);
        let places =
            std::array::from_fn(|field| read.iter().position(|own| own.field as usize == field));
        Some(Self { read, places, resources, unread })
    }

    pub(super) fn find(&self, field: Field) -> Option<&Column> {
        Some(&self.read[self.places[field as usize]?])
    }
}

/// Each column with the field that the user or its heading gives it.
fn candidates(table: &Table<'_>) -> Vec<Column> {
    let (header, lexicon) = (&table.header, table.header.lexicon);
    let column = |index: usize, field, why| {
        let heading = header.headings.get(index).cloned().unwrap_or_default();
        Column { field, index, heading, why }
    };
    let chosen =
        header.chosen.iter().filter(|(_, field)| !matches!(field, Field::Note | Field::Ignore));
    let mut columns = chosen.map(|&(index, field)| column(index, field, Why::Chosen)).collect_vec();
    for (index, heading) in header.headings.iter().enumerate() {
        let holds = |claim: &&Claim| match (claim.is_sure, claim.field) {
            (true, field) if field.is_side() => true,
            (true, Field::Type) => {
                lexicon.program.is_some()
                    || table.column(index).any(|cell| suits(Field::Type, cell, lexicon))
            }
            (true, _) => table.column(index).next().is_some(),
            // A word that is not known must not switch a workshop's rule off unnoticed.
            (
                false,
                Field::Enabled | Field::Disabled | Field::Grain | Field::Rotate | Field::Oriented,
            ) if lexicon.kind.is_for_saw() => table.column(index).next().is_some(),
            (false, field) => table.column(index).any(|cell| suits(field, cell, lexicon)),
        };
        if header.chosen.iter().any(|chosen| chosen.0 == index) {
            continue;
        }
        if let Some(claim) = heading.claims.iter().find(holds) {
            let why =
                if claim.is_sure { Why::Heading(claim.rank) } else { Why::Likely(claim.rank) };
            columns.push(column(index, claim.field, why));
        } else if heading.claims.iter().any(|claim| claim.field == Field::Type && claim.is_sure) {
            // A `Material type` of `MDF` is a material.
            columns.extend(
                table
                    .column(index)
                    .next()
                    .map(|_| column(index, Field::Material, Why::Heading(usize::MAX))),
            );
        }
    }
    // Beside a length alone, a size such as `2x4` is a bar's profile.
    if lexicon.kind.is_for_saw()
        && columns.iter().filter(|own| own.field.is_side()).map(|own| own.field).eq([Field::Length])
    {
        let sizes =
            columns.iter_mut().filter(|own| own.field == Field::Size && own.why != Why::Chosen);
        sizes.for_each(|own| own.field = Field::Colour);
    }
    // `No.` numbers the rows, unless it may be what counts them.
    let has_copies = columns.iter().any(|own| own.field == Field::Copies);
    let is_numbering = |&(index, heading): &(usize, &Heading)| {
        lexicon.kind == ListKind::Parts
            && lexicon.knows("numbering", &heading.text.replace('#', "no"))
            && header.chosen.iter().all(|chosen| chosen.0 != index)
            && (has_copies || table.column(index).any(Cell::has_letters))
    };
    let numberings = header.headings.iter().enumerate().filter(is_numbering);
    columns.extend(numberings.map(|(index, _)| column(index, Field::Id, Why::Likely(usize::MAX))));
    columns
}

/// Those to read of the columns for one field.
fn settle_rivals(
    table: &Table<'_>,
    mut rivals: Vec<Column>,
    findings: &Findings<'_>,
) -> Vec<Column> {
    let field = rivals[0].field;
    // A `Part` of 1, 2, 3 is a poor name beside a description, and a plain price is better than a rate.
    let is_second_best = |own: &Column| match field {
        Field::Name => !table.column(own.index).any(Cell::has_letters),
        _ => own.heading.basis != Basis::OneCopy || own.heading.is_unclear,
    };
    rivals.sort_by_cached_key(|own| (own.why != Why::Chosen, is_second_best(own), own.why));
    let mut others = rivals.split_off(1);
    let first = &rivals[0];
    match field {
        Field::Name | Field::Id => {}
        Field::Colour => rivals.append(&mut others),
        Field::Material => {
            let is_sure = |own: &Column| !matches!(own.why, Why::Likely(_));
            others.retain(|own| is_sure(own) && unread::splits(table, own.index, &rivals));
            rivals.extend(others.into_iter().map(|own| Column { field: Field::Colour, ..own }));
        }
        // The other ways to count are settled with the columns that look like counts.
        Field::Copies => {}
        _ => {
            let is_as_good = |own: &Column| {
                matches!(
                    (first.why, own.why),
                    (Why::Heading(_), Why::Heading(_)) | (Why::Likely(_), Why::Likely(_))
                ) && is_second_best(own) == is_second_best(first)
                    && own.heading.stage == first.heading.stage
            };
            others.retain(|own| is_as_good(own) && table.differ(first.index, own.index));
            if let Some(second) = others.first() {
                let all = || [first].into_iter().chain(&others);
                let headings = all().map(|own| own.heading.text.clone()).collect();
                let choices = all().map(|own| table.reading(own.index, field, findings));
                let place = table.header_place(Some(second.index));
                findings.doubt(Question::RivalColumns { field, headings }, place, choices);
            }
        }
    }
    rivals
}
