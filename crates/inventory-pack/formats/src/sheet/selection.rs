//! Settles which column of a header is read for each field.

use itertools::Itertools;

use super::columns::{Column, Vocabulary};
use super::header::Header;
use super::heading::{Heading, Meaning, Remark, is_like_a_side};
use crate::formats::flaw::{Flaw, Outcome, listed, quoted};
use crate::formats::{ReadOptions, Setting};
use crate::model::LengthUnit;

const SIDES: [Column; 3] = [Column::Width, Column::Height, Column::Length];

/// A column that is read.
#[derive(Clone, Copy)]
pub(super) struct Selected {
    /// What it is read as. The sides are `Width`, along x, and `Height`, whatever their headings say.
    pub(super) column: Column,
    pub(super) index: usize,
    pub(super) meaning: Meaning,
    pub(super) unit: Option<LengthUnit>,
}

/// Picks one column for each field, and refuses columns that clash or are missing.
pub(super) fn select<'a>(
    header: &Header<'a>,
    vocabulary: Vocabulary,
    options: &ReadOptions,
) -> Outcome<'a, Vec<Selected>> {
    let known =
        header.meanings.iter().enumerate().filter_map(|(index, own)| Some((index, (*own)?)));
    let mut selected: Vec<Selected> = Vec::new();
    for (index, meaning) in known.sorted_by_key(|(_, meaning)| meaning.rank) {
        let column = meaning.column;
        match selected.iter().find(|other| other.column.field() == column.field()) {
            _ if column == Column::Unused => {}
            None => {
                let unit = Heading::new(header.cells[index].inside()).unit;
                selected.push(Selected { column, index, meaning, unit });
            }
            Some(first) if is_clash(first.meaning, meaning) => {
                let cells =
                    [first.index.min(index), first.index.max(index)].map(|own| header.cells[own]);
                let ([one, other], field) =
                    (cells.map(|cell| quoted(cell.inside())), column.field());
                let setting = options.name_of(Setting::Column(field));
                let message = format!(
                    "the columns {one} and {other} both give `{field}`; remove or rename one, or choose with {setting}"
                );
                return Err(Flaw::repeated(cells[1].0, message));
            }
            Some(_) => {}
        }
    }
    if vocabulary.column_for("width").is_some() {
        settle_sides(header, &mut selected, vocabulary, options)?;
    }
    if let Some(rate) = selected.iter().find(|own| own.meaning.remark == Remark::Rate) {
        let (cell, field) = (header.cells[rate.index], rate.column.field());
        let (heading, setting) = (quoted(cell.inside()), options.name_of(Setting::Column(field)));
        let message = format!(
            "the column {heading} gives a rate, but `{field}` is for one copy; rename it, or read it as it is with {setting}"
        );
        return Err(Flaw::invalid(cell.0, message));
    }
    Ok(selected)
}

/// Whether two columns have the same claim to a field.
fn is_clash(first: Meaning, second: Meaning) -> bool {
    let is_opposite = first.column != second.column && !first.is_chosen();
    first.is_sure && second.is_sure && (first.rank == second.rank || is_opposite)
}

/// Leaves two sides: `Width` along x, and `Height` along y.
fn settle_sides<'a>(
    header: &Header<'a>,
    selected: &mut Vec<Selected>,
    vocabulary: Vocabulary,
    options: &ReadOptions,
) -> Outcome<'a, ()> {
    let find = |selected: &[Selected], column| selected.iter().position(|own| own.column == column);
    if let [Some(width), Some(height), Some(length)] = SIDES.map(|side| find(selected, side)) {
        let claim =
            |&side: &usize| (selected[side].meaning.is_chosen(), selected[side].meaning.is_sure);
        let weakest = match [width, height, length].into_iter().min_set_by_key(claim)[..] {
            [only] => only,
            ref several if vocabulary.is_for_saw() && several.contains(&height) => height,
            [.., last] if !selected[last].meaning.is_sure => last,
            _ => {
                let setting = options.name_of(Setting::Column("ignore"));
                let message = format!(
                    "width, height and length are all given, but a rectangle has two sides; remove one, or leave it out with {setting}"
                );
                return Err(Flaw::repeated(header.cells[selected[length].index].0, message));
            }
        };
        if vocabulary.is_for_saw()
            && weakest == height
            && find(selected, Column::Thickness).is_none()
        {
            selected[height].column = Column::Thickness;
        } else {
            selected.remove(weakest);
        }
    }
    let (x, y) = match SIDES.map(|side| find(selected, side)) {
        [Some(width), Some(height), _] => (width, height),
        [Some(width), None, Some(length)] if vocabulary.is_for_saw() => (length, width),
        [Some(width), None, Some(length)] => (width, length),
        [None, Some(height), Some(length)] => (length, height),
        [width, ..] => {
            let other = if vocabulary.is_for_saw() { "length" } else { "height" };
            return Err(missing_side(
                header,
                if width.is_none() { "width" } else { other },
                options,
            ));
        }
    };
    // `Length (mm), Width` are both in millimetres.
    let units = [selected[x].unit, selected[y].unit];
    (selected[x].column, selected[x].unit) = (Column::Width, units[0].or(units[1]));
    (selected[y].column, selected[y].unit) = (Column::Height, units[1].or(units[0]));
    Ok(())
}

fn missing_side<'a>(header: &Header<'a>, side: &'static str, options: &ReadOptions) -> Flaw<'a> {
    let unknown =
        header.cells.iter().zip(&header.meanings).filter(|(_, meaning)| meaning.is_none());
    let near =
        unknown.map(|(cell, _)| cell.inside()).filter(|text| is_like_a_side(text)).collect_vec();
    let near = if near.is_empty() { String::new() } else { format!(" (it has {})", listed(near)) };
    let setting = options.name_of(Setting::Column(side));
    let message = format!("the header has no `{side}` column{near}; name one with {setting}");
    Flaw::missing(header.cells[0].0, message)
}
