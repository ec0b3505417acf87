//! Sorts the parts by material, and finds the sheets of each.
//!
//! A material has a name, a colour and a thickness, and that of a bar a width. A part and a sheet match if they agree wherever both
//! say something, or if they have the same words in different columns. What a part does not say is taken
//! from the stock, provided that the stock leaves no choice.

use std::collections::HashMap;

use itertools::Itertools;

use super::rows::{Rows, SheetRow};
use crate::doubt::Findings;
use crate::draft::NOWHERE;
use crate::flaw::{Flaw, Outcome, listed, named, quoted};
use crate::model::LengthUnit;
use crate::sheet::{Material, Thickness, name_key, words};
use crate::{Choice, Copies, Decision, Field, Input, Length, Place, Question, ReadErrorKind};

/// Each material is a search of its own, and has a copy of every sheet that names none.
const MAX_MATERIALS: usize = 10_000;
const MAX_SHEETS_OFFERED: usize = 1_000_000;

/// No board is this many inches or centimetres thick, so such a bare thickness is in millimetres.
const THICKEST_IN_LARGER_UNITS: f64 = 4.0;

/// The most choices that a doubt offers.
const MAX_OFFERED: usize = 12;

/// The parts of one material, and the sheets that they may be cut from, by their positions.
pub(super) struct Family {
    pub(super) material: Material,
    /// What the cut list calls it, which the stock may have added to.
    pub(super) listed_as: Vec<Material>,
    pub(super) parts: Vec<usize>,
    pub(super) sheets: Vec<usize>,
}

/// Rows of one material, however they spell it.
struct Kind {
    material: Material,
    /// What is equal for equal names, colours, thicknesses and widths.
    keys: [Option<String>; 4],
    /// The sorted words of its name and colour, and those with its thickness too.
    words: [Vec<String>; 2],
    rows: Vec<usize>,
}

impl Family {
    /// Whether the user's words name it. They may leave out its colour and its thickness.
    pub(super) fn is_named_by(&self, name: &str) -> bool {
        self.listed_as.iter().chain([&self.material]).any(|own| is_named_by(own, name))
    }
}

fn is_named_by(material: &Material, name: &str) -> bool {
    let names = [
        Some(material.description()),
        material.full_name(),
        material.name.as_deref().map(String::from),
    ];
    names.iter().flatten().any(|own| name_key(own) == name_key(name))
}

/// In the order that the cut list first names them. `bare` is the unit of the list.
pub(super) fn sort<'a>(
    rows: &Rows<'_>,
    bare: LengthUnit,
    findings: &Findings<'_>,
) -> Outcome<'a, Vec<Family>> {
    let wanted = rows.parts.iter().enumerate().filter(|(_, part)| part.copies > 0);
    let of_parts = kinds(wanted.map(|(index, part)| (index, part.material.clone())), bare)?;
    let of_sheets = kinds(materials_in_stock(rows, &of_parts, findings).into_iter(), bare)?;
    check_uses(&of_parts, &of_sheets, findings);
    let mut families: Vec<Family> = Vec::new();
    let (mut places, mut room) = (HashMap::new(), MAX_SHEETS_OFFERED);
    for kind in &of_parts {
        let place = rows.parts[kind.rows[0]].place.clone().map(|own| own.in_column(None));
        let (material, stock) = stock_for(kind, &of_sheets, place, findings);
        let sheets = stock.iter().flat_map(|own| &own.rows).copied().sorted().collect_vec();
        room = (room.checked_sub(sheets.len()))
            .ok_or_else(|| past_limit(MAX_SHEETS_OFFERED, "kinds of sheet over all materials"))?;
        // Two spellings that lead to the same named stock are one material.
        let named_stock = stock
            .iter()
            .find(|own| own.keys[0].is_some() && own.matches(&Kind::new(material.clone(), bare)));
        let mut keys = Kind::new(material.clone(), bare).keys;
        if let Some(own) =
            named_stock.filter(|own| own.words.contains(&sorted_words(&material.description())))
        {
            keys = own.keys.clone();
        }
        let place =
            *places.entry((keys, material.is_bar, sheets.clone())).or_insert(families.len());
        if place == families.len() {
            families.push(Family { material, listed_as: Vec::new(), parts: Vec::new(), sheets });
        }
        families[place].listed_as.push(kind.material.clone());
        families[place].parts.extend(&kind.rows);
    }
    families.iter_mut().for_each(|family| family.parts.sort_unstable());
    review_stock(rows, &families, findings);
    Ok(families)
}

fn past_limit<'a>(limit: usize, things: &str) -> Flaw<'a> {
    Flaw::limit(NOWHERE, format!("the job is past the limit of {limit} {things}"))
}

fn kinds<'a>(
    rows: impl Iterator<Item = (usize, Material)>,
    bare: LengthUnit,
) -> Outcome<'a, Vec<Kind>> {
    let (mut kinds, mut by_keys, mut by_spelling) = (Vec::new(), HashMap::new(), HashMap::new());
    for (row, material) in rows {
        let place = *by_spelling.entry(material).or_insert_with_key(|material: &Material| {
            let kind = Kind::new(material.clone(), bare);
            *by_keys.entry((kind.keys.clone(), material.is_bar)).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() - 1
            })
        });
        if place == MAX_MATERIALS {
            return Err(past_limit(MAX_MATERIALS, "materials and thicknesses"));
        }
        kinds[place].rows.push(row);
    }
    Ok(kinds)
}

/// `18 mm` and `18mm` are both the word `18`.
fn sorted_words(text: &str) -> Vec<String> {
    let bare = |word: String| match word.strip_suffix("mm") {
        Some(figures) if figures.bytes().all(|own| own.is_ascii_digit()) => figures.to_owned(),
        _ => word,
    };
    words(text).into_iter().map(bare).filter(|word| !word.is_empty()).sorted().collect()
}

impl Kind {
    fn new(material: Material, bare: LengthUnit) -> Self {
        let key = |length: Length, unit| {
            let unit: LengthUnit = length.unit().unwrap_or(unit);
            format!("={}", length.number.millionths() * u128::from(unit.tenths_of_mm()))
        };
        let thickness = material.thickness.as_ref().map(|thickness| match *thickness {
            Thickness::Named(ref name) => name_key(name),
            Thickness::Measured(own) if own.notation.is_fraction => key(own, LengthUnit::Inch),
            Thickness::Measured(own) if own.roughly() >= THICKEST_IN_LARGER_UNITS => {
                key(own, LengthUnit::Millimetre)
            }
            Thickness::Measured(own) => key(own, bare),
        });
        let width = material.width.map(|width| key(width, bare));
        let [name, colour] =
            [&material.name, &material.colour].map(|own| own.as_deref().map(name_key));
        let words = [material.full_name().unwrap_or_default(), material.description()]
            .map(|own| sorted_words(&own));
        Self { material, keys: [name, colour, thickness, width], words, rows: Vec::new() }
    }

    fn matches(&self, other: &Self) -> bool {
        let agrees = |index: usize| {
            self.keys[index].as_ref().zip(other.keys[index].as_ref()).is_none_or(|(a, b)| a == b)
        };
        // `H1180+` is not `H1180`, so names that have no colour beside them must be equal.
        let is_split = self.keys[1].is_some() != other.keys[1].is_some();
        let has_same_name =
            (agrees(0) && agrees(1)) || (is_split && self.words[0] == other.words[0]);
        let has_thickness_in_name =
            self.keys[2].is_some() != other.keys[2].is_some() && self.words[1] == other.words[1];
        self.material.is_bar == other.material.is_bar
            && ((has_same_name && agrees(2) && agrees(3)) || has_thickness_in_name)
    }
}

/// The material of each sheet that is in stock. One that has none may be known by its name.
fn materials_in_stock(
    rows: &Rows<'_>,
    of_parts: &[Kind],
    findings: &Findings<'_>,
) -> Vec<(usize, Material)> {
    let is_decided = |own: &Decision| {
        matches!(own, Decision::Fill { input: Input::Stock, field: Field::Material, .. })
    };
    let is_open = !findings.options.decisions.iter().any(is_decided);
    let by_first_word =
        of_parts.iter().filter_map(|kind| Some((kind.words[0].first()?, kind))).into_group_map();
    let mut unknown = Vec::new();
    let mut material_of = |sheet: &SheetRow<'_>| {
        let Some(name) = sheet.name.as_deref().filter(|_| is_open && sheet.material.name.is_none())
        else {
            return sheet.material.clone();
        };
        let words = sorted_words(name);
        let score = |kind: &Kind| {
            kind.words
                .each_ref()
                .map(|own| own.iter().all(|word| words.contains(word)).then_some(own.len()))
        };
        let telling = rows.lexicon.material_words(name);
        // `Oak veneer MDF` is not `MDF`.
        let says_all = |kind: &Kind| {
            telling
                .iter()
                .all(|word| word.starts_with(char::is_numeric) || kind.words[0].contains(word))
        };
        let candidates = words.iter().filter_map(|word| by_first_word.get(word)).flatten();
        let candidates = candidates
            .filter(|kind| kind.material.is_bar == sheet.material.is_bar && says_all(kind));
        let Some(kind) =
            candidates.filter(|kind| score(kind)[0].is_some()).max_by_key(|kind| score(kind))
        else {
            unknown.extend((!telling.is_empty()).then(|| (telling, sheet.place.clone())));
            return sheet.material.clone();
        };
        findings.assume_once("stock by name", || {
            let [name, material] = [name, &kind.material.full_name().unwrap_or_default()].map(|own| named([own]));
            format!("Stock that has no material is known by its name, as {name} is taken to be {material}.")
        });
        let in_name = || {
            let in_mm = telling.iter().find_map(|word| word.parse::<Length>().ok());
            in_mm
                .map(Thickness::Measured)
                .or_else(|| kind.material.thickness.clone().filter(|_| score(kind)[1].is_some()))
        };
        Material {
            thickness: sheet.material.thickness.clone().or_else(in_name),
            width: sheet.material.width,
            ..kind.material.clone()
        }
    };
    let in_stock =
        rows.sheets.iter().enumerate().filter(|(_, sheet)| sheet.copies != Copies::Count(0));
    let materials = in_stock.map(|(index, sheet)| (index, material_of(sheet))).collect();
    let could_be_wrong = of_parts.iter().any(|kind| kind.keys[0].is_some())
        || !unknown.iter().map(|own| &own.0).all_equal();
    if let (Some((_, place)), Some((heading, reading))) =
        (unknown.first(), rows.names_as_materials.clone())
        && could_be_wrong
    {
        let none =
            Decision::Fill { input: Input::Stock, field: Field::Material, value: "none".into() };
        findings.doubt(
            Question::UnreadColumn { field: Field::Material, heading },
            place.clone(),
            [reading, none],
        );
    }
    materials
}

/// The stock that some parts may be cut from, and all that is then known of their material.
fn stock_for<'k>(
    kind: &Kind,
    of_sheets: &'k [Kind],
    place: Option<Place>,
    findings: &Findings<'_>,
) -> (Material, Vec<&'k Kind>) {
    let description = kind.material.description();
    let used = findings.options.decided(|own| match own {
        Decision::Use { material, stock } if is_named_by(&kind.material, material) => of_sheets
            .iter()
            .find(|own| is_described(own, stock) && own.material.is_bar == kind.material.is_bar),
        _ => None,
    });
    if let Some(used) = used {
        let says_no_more = |own: &&Kind| {
            own.matches(used)
                && own
                    .keys
                    .iter()
                    .zip(&used.keys)
                    .all(|(own, used)| own.is_none() || used.is_some())
        };
        return (used.material.clone(), of_sheets.iter().filter(says_no_more).collect());
    }
    let stock = of_sheets.iter().filter(|own| own.matches(kind)).collect_vec();
    // A name with the same words says all that the other columns would.
    let telling = stock.iter().filter(|own| {
        own.keys[0].is_none() || kind.keys[0].is_none() || own.keys[0] == kind.keys[0]
    });
    let is_open = |index: usize| {
        kind.keys[index].is_none()
            && !telling.clone().filter_map(|own| own.keys[index].as_ref()).all_equal()
    };
    if (0..4).any(is_open) {
        let names = stock
            .iter()
            .map(|own| own.material.description())
            .filter(|own| !own.is_empty())
            .collect_vec();
        let choices = names
            .iter()
            .take(MAX_OFFERED)
            .map(|stock| Decision::Use { material: description.clone(), stock: stock.clone() });
        findings.doubt(
            Question::WhichStock { material: description.clone(), stock: names.clone() },
            place,
            choices.collect_vec(),
        );
    }
    let mut material = kind.material.clone();
    for own in telling {
        material.name = material.name.or_else(|| own.material.name.clone());
        material.colour = material.colour.or_else(|| own.material.colour.clone());
        material.thickness = material.thickness.or_else(|| own.material.thickness.clone());
        material.width = material.width.or(own.material.width);
    }
    (material, stock)
}

fn is_described(kind: &Kind, description: &str) -> bool {
    name_key(&kind.material.description()) == name_key(description)
}

/// Refuses a decision on which stock to use that names a material which is not there.
fn check_uses(of_parts: &[Kind], of_sheets: &[Kind], findings: &Findings<'_>) {
    for decision in &findings.options.decisions {
        let Decision::Use { material, stock } = decision else { continue };
        let (name, file, kinds) =
            if !of_parts.iter().any(|own| is_named_by(&own.material, material)) {
                (material, "list", of_parts)
            } else if !of_sheets.iter().any(|own| is_described(own, stock)) {
                (stock, "stock", of_sheets)
            } else {
                continue;
            };
        let known = listed(kinds.iter().map(|own| own.material.description()));
        let cause = format!("the {file} has no material {}; it has {known}", quoted(name));
        findings.fault(Question::unreadable(ReadErrorKind::Missing, cause), None);
    }
}

/// Doubts stock that several materials would each count in full, and states what none can use.
fn review_stock(rows: &Rows<'_>, families: &[Family], findings: &Findings<'_>) {
    let demands = families
        .iter()
        .map(|own| own.parts.iter().map(|&part| u128::from(rows.parts[part].copies)).sum::<u128>());
    let mut users = vec![(Vec::new(), 0); rows.sheets.len()];
    for (family, demand) in families.iter().zip(demands) {
        for &sheet in &family.sheets {
            users[sheet].0.push(&family.material);
            users[sheet].1 += demand;
        }
    }
    let mut unused = Vec::new();
    for (sheet, (materials, demand)) in rows.sheets.iter().zip(users) {
        match (&materials[..], sheet.copies.count(), &sheet.place) {
            ([], count, Some(_)) if count != Some(0) => unused.push(sheet.material.description()),
            ([] | [_], ..) => {}
            (_, Some(count), Some(place)) if u128::from(count) < demand => {
                let choices =
                    materials.iter().take(MAX_OFFERED).map(|own| filling(&sheet.material, own));
                let materials = materials.iter().map(|own| own.description()).collect();
                findings.doubt(
                    Question::SharedStock { materials },
                    Some(place.clone()),
                    choices.filter(|own| !own.decisions.is_empty()),
                );
            }
            _ => findings.assume_once("shared stock", || {
                "Stock that names no material, thickness or profile is taken to come in each."
                    .into()
            }),
        }
    }
    if !unused.is_empty() {
        findings.assume(format!("No part is of this stock: {}.", named(unused.iter().unique())));
    }
}

/// The choice to give the stock what it lacks of this material.
fn filling(stock: &Material, material: &Material) -> Choice {
    let said = |own: &Material| {
        let [name, colour] = [&own.name, &own.colour].map(|own| own.as_deref().map(String::from));
        [name, colour, own.thickness.as_ref().map(Thickness::shown)]
    };
    let fields = itertools::izip!(
        [Field::Material, Field::Colour, Field::Thickness],
        said(stock),
        said(material)
    );
    fields
        .filter_map(|(field, own, value)| {
            Some(Decision::Fill {
                input: Input::Stock,
                field,
                value: value.filter(|_| own.is_none())?,
            })
        })
        .collect()
}
