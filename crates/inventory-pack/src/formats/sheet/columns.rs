//! What a heading means.

/// A column that a reader uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Id,
    Width,
    Height,
    /// Whichever of width and height has no column.
    Length,
    Profit,
    Weight,
    Copies,
    MinCopies,
    /// A flag for a minimum of all the copies.
    Required,
    Rotate,
    /// The opposite of `Rotate`.
    Oriented,
    Cost,
    Margin,
    MaxWeight,
    Bin,
    X,
    Y,
    /// What a parameter is set to.
    Value,
    /// Known, and with no bearing on the problem.
    Unused,
}

use Column::*;

/// The headings of each column, as [`Heading::key`] spells them.
pub(super) type Vocabulary = &'static [(Column, &'static [&'static str])];

pub(super) const ITEM_LIST: Vocabulary = &[
    (Name, &["name", "item", "itemname", "part", "partname", "label"]),
    (Id, &["id", "itemid"]),
    (Width, &["width", "w"]),
    (Height, &["height", "h"]),
    (Length, &["length", "len", "l"]),
    (Profit, &["profit", "value", "price"]),
    (Weight, &["weight", "wt", "mass"]),
    (Copies, &["copies", "qty", "quantity", "count", "maxcopies"]),
    (MinCopies, &["mincopies", "copiesmin", "min", "minimum", "minqty", "minquantity"]),
    (Required, &["required"]),
    (Rotate, &["rotate", "rotation", "rotatable", "canrotate", "allowrotation"]),
    (Oriented, &["oriented"]),
];

pub(super) const STOCK: Vocabulary = &[
    (Name, &["name", "container", "containername", "sheet", "sheetname", "bin", "label"]),
    (Id, &["id", "containerid", "sheetid"]),
    (Width, &["width", "w"]),
    (Height, &["height", "h"]),
    (Length, &["length", "len", "l"]),
    (Copies, &["copies", "qty", "quantity", "count", "stock", "instock", "available", "onhand"]),
    (Cost, &["cost", "price", "unitcost", "unitprice"]),
    (Margin, &["margin", "trim"]),
    (MaxWeight, &["maxweight", "maximumweight", "weightlimit", "maxload"]),
];

pub(super) const SOLVER_ITEMS: Vocabulary = &[
    // Groups matter only under an unloading constraint, which is refused.
    (Unused, &["id", "groupid"]),
    (Name, &["name"]),
    (Width, &["width"]),
    (Height, &["height"]),
    (Profit, &["profit"]),
    (Weight, &["weight"]),
    (Copies, &["copies"]),
    (MinCopies, &["copiesmin"]),
    (Oriented, &["oriented"]),
];

pub(super) const SOLVER_BINS: Vocabulary = &[
    (Unused, &["id"]),
    (Cost, &["cost"]),
    (MinCopies, &["copiesmin"]),
    (Width, &["width"]),
    (Height, &["height"]),
    (Copies, &["copies"]),
    (MaxWeight, &["maximumweight"]),
];

pub(super) const SOLVER_DEFECTS: Vocabulary = &[
    (Unused, &["id"]),
    (Bin, &["bin"]),
    (X, &["x"]),
    (Y, &["y"]),
    (Width, &["width"]),
    (Height, &["height"]),
];

pub(super) const SOLVER_PARAMETERS: Vocabulary = &[(Name, &["name"]), (Value, &["value"])];

impl Column {
    /// The field of the JSON format that it fills.
    pub(super) fn field(self) -> &'static str {
        match self {
            Name => "name",
            Id | Unused => "id",
            Width => "width",
            Height => "height",
            Length => "length",
            Profit => "profit",
            Weight => "weight",
            Copies => "copies",
            MinCopies | Required => "min_copies",
            Rotate | Oriented => "rotate",
            Cost => "cost",
            Margin => "margin",
            MaxWeight => "max_weight",
            Bin => "bin",
            X => "x",
            Y => "y",
            Value => "value",
        }
    }

    pub(super) fn is_side(self) -> bool {
        matches!(self, Width | Height | Length)
    }

    pub(super) fn is_numeric(self) -> bool {
        !matches!(self, Name | Id | Required | Rotate | Oriented | Unused)
    }
}

/// The letters and digits of a text, in lower case.
pub(super) fn plain(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// A heading such as `Width (mm)`, taken apart.
pub(super) struct Heading {
    /// The letters and digits before any bracket, in lower case.
    key: String,
    /// The same, of what follows.
    pub(super) unit: String,
}

impl Heading {
    pub(super) fn new(text: &str) -> Self {
        let is_unit =
            |word| ["mm", "cm", "m", "in", "px", "kg", "g", "lb"].contains(&&*plain(word));
        let (key, unit) = (text.split_once(['(', '[']))
            .or_else(|| text.rsplit_once([' ', '_']).filter(|(_, last)| is_unit(last)))
            .unwrap_or((text, ""));
        Self { key: plain(key), unit: plain(unit) }
    }

    pub(super) fn column(&self, vocabulary: Vocabulary) -> Option<Column> {
        vocabulary.iter().find(|(_, keys)| keys.contains(&&*self.key)).map(|entry| entry.0)
    }
}
