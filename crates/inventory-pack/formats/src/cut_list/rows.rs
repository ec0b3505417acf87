//! The rows of a cut list and of its stock, each as it stands.

use super::{Notes, Unplanned};
use crate::doubt::Findings;
use crate::draft::NOWHERE;
use crate::field::ListKind;
use crate::flaw::{Flaw, Outcome};
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS};
use crate::sheet::{Basis, Entry, Lexicon, Lie, List, Material, Row, Size, unstated_stock};
use crate::{Copies, Decision, Field, Length, Number, Place, ReadErrorKind, Setting};

pub(super) struct Rows<'a> {
    pub(super) parts: Vec<PartRow<'a>>,
    pub(super) sheets: Vec<SheetRow<'a>>,
    pub(super) unplanned: Vec<Unplanned>,
    /// That of the cut list, which knows what program wrote it.
    pub(super) lexicon: Lexicon,
    /// Where no heading says which side of a part is its length, the columns that could be.
    pub(super) lengths_offered: Vec<Decision>,
    /// The heading of the stock's names, and the decision to read them as materials.
    pub(super) names_as_materials: Option<(String, Decision)>,
}

pub(super) struct PartRow<'a> {
    pub(super) at: &'a str,
    /// The cell of its grain, or its row. An option's part has none.
    pub(super) place: Option<Place>,
    pub(super) name: Option<Box<str>>,
    pub(super) id: Option<Box<str>>,
    pub(super) size: Size,
    pub(super) copies: u64,
    pub(super) lie: Lie,
    pub(super) material: Material,
    pub(super) notes: Notes,
}

pub(super) struct SheetRow<'a> {
    pub(super) at: &'a str,
    /// An option's sheet has none.
    pub(super) place: Option<Place>,
    pub(super) name: Option<Box<str>>,
    pub(super) size: Size,
    pub(super) copies: Copies,
    pub(super) lie: Lie,
    pub(super) material: Material,
    pub(super) price: Option<(Number, Basis)>,
    pub(super) trim: Option<Length>,
    pub(super) notes: Notes,
}

impl<'a> Rows<'a> {
    /// Only after a doubt may there be no parts or no sheets.
    pub(super) fn read(
        list: &List<'a>,
        stock: Option<&List<'a>>,
        findings: &Findings<'_>,
    ) -> Outcome<'a, Self> {
        let mut rows = Self {
            parts: Vec::new(),
            sheets: Vec::new(),
            unplanned: Vec::new(),
            lexicon: Lexicon { kind: ListKind::Parts, program: None },
            lengths_offered: Vec::new(),
            names_as_materials: None,
        };
        list.read(MAX_ITEMS, findings, |row, entry| match entry {
            Entry::Sized { size, copies } => rows.add_part(row, size, copies),
            Entry::NotFromSheets => rows.unplanned.push(unplanned(row)),
        })?;
        rows.add_what_options_give(findings)?;
        if rows.parts.iter().all(|part| part.copies == 0) {
            list.refuse_empty("parts to cut from sheets", findings)?;
            rows.parts.clear();
        }
        let Some(stock) = stock else {
            let setting = findings.options.name_of(Setting::Container);
            let message = format!("there are no sheets to cut from; give one with {setting}");
            return if rows.sheets.is_empty() {
                Err(Flaw::missing(NOWHERE, message))
            } else {
                Ok(rows)
            };
        };
        let given = rows.sheets.len();
        stock.read(MAX_CONTAINERS, findings, |row, entry| {
            if let Entry::Sized { size, copies } = entry {
                rows.add_sheet(row, size, copies);
            }
        })?;
        if rows.sheets.len() == given {
            stock.refuse_empty("sheets", findings)?;
        }
        Ok(rows)
    }

    fn add_part(&mut self, row: Row<'a, '_>, mut size: Size, copies: Option<Copies>) {
        self.lexicon = row.lexicon();
        if !size.has_length && self.lengths_offered.is_empty() {
            self.lengths_offered = row.lengths_offered(&size);
        }
        for (side, field) in size.sides.iter_mut().zip([Field::ExtraLength, Field::ExtraWidth]) {
            match row.length(field).map(|extra| side.length.plus(extra)) {
                None => {}
                Some(Ok(length)) => side.length = length,
                Some(Err(error)) => {
                    let cause = format!("the side {error} once the {field} is added");
                    row.refuse_field::<()>(field, ReadErrorKind::Limit, cause);
                }
            }
        }
        let copies = row.findings().options.copies.or(copies).unwrap_or(Copies::ONE);
        let copies = copies.count().or_else(|| {
            let cause = "every part is cut, so its quantity cannot be unlimited".into();
            row.refuse_field(Field::Copies, ReadErrorKind::Invalid, cause)
        });
        self.parts.push(PartRow {
            at: row.at(),
            place: Some(row.place(Field::Grain)),
            name: row.text(Field::Name),
            id: row.text(Field::Id),
            copies: copies.unwrap_or(1),
            lie: row.lie(&size),
            material: row.material(Some(&size)),
            notes: row.notes(),
            size,
        });
    }

    fn add_sheet(&mut self, row: Row<'a, '_>, size: Size, copies: Option<Copies>) {
        if self.names_as_materials.is_none() {
            self.names_as_materials = row.rereading(Field::Name, Field::Material);
        }
        let price = row.amount(Field::Cost, copies.unwrap_or(Copies::ONE));
        let unstated = || unstated_stock(price.map(|(price, _)| price), row.findings());
        self.sheets.push(SheetRow {
            at: row.at(),
            place: Some(row.place(Field::Ignore)),
            name: row.text(Field::Name).or_else(|| row.text(Field::Id)),
            copies: copies.unwrap_or_else(unstated),
            lie: row.lie(&size),
            material: row.material(Some(&size)),
            price,
            trim: row.length(Field::Margin),
            notes: row.notes(),
            size,
        });
    }

    fn add_what_options_give(&mut self, findings: &Findings<'_>) -> Outcome<'a, ()> {
        let options = findings.options;
        for given in &options.items {
            let copies = options.copies.or(given.copies).unwrap_or(Copies::ONE).count();
            let unlimited = || Flaw::invalid(NOWHERE, "a part's quantity cannot be unlimited");
            self.parts.push(PartRow {
                at: NOWHERE,
                place: None,
                name: None,
                id: None,
                size: Size::of(given.width, given.height),
                copies: copies.ok_or_else(unlimited)?,
                lie: Lie::Unsaid,
                material: Material::default(),
                notes: Vec::new(),
            });
        }
        for given in &options.containers {
            let one_side = || Flaw::missing(NOWHERE, "a sheet needs both sides, such as 2440x1220");
            self.sheets.push(SheetRow {
                at: NOWHERE,
                place: None,
                name: None,
                size: Size::of(given.width, given.height.ok_or_else(one_side)?),
                copies: given.copies.unwrap_or(Copies::Unlimited),
                lie: Lie::Unsaid,
                material: Material::default(),
                price: None,
                trim: None,
                notes: Vec::new(),
            });
        }
        Ok(())
    }
}

fn unplanned(row: Row<'_, '_>) -> Unplanned {
    let text = |field| row.text(field).map(String::from);
    Unplanned {
        row: row.place(Field::Type).row.into(),
        name: text(Field::Name),
        kind: text(Field::Type).unwrap_or_default(),
        material: Some(row.material(None).description()).filter(|own| !own.is_empty()),
        size: row.written_size(),
        quantity: text(Field::Copies),
    }
}
