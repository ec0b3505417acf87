//! The columns that readers use, and the kinds of sheet that have them.

/// A column that a reader uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Id,
    Width,
    Height,
    /// Whichever of width and height has no column; in a workshop's lists, the side along x.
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
    Grain,
    Material,
    Thickness,
    /// A flag for whether the row counts.
    Enabled,
    /// The opposite of `Enabled`.
    Disabled,
    Tags,
    Stack,
    /// What a copy takes of some resource.
    Use,
    Accepts,
    Cost,
    Margin,
    MaxWeight,
    Bin,
    X,
    Y,
    LeftTrim,
    RightTrim,
    BottomTrim,
    TopTrim,
    /// Items that share one must be cut in their order.
    CuttingOrder,
    /// What a parameter is set to.
    Value,
    /// Known, and with no bearing on the problem. It stays last, for [`Column::COUNT`].
    Unused,
}

use Column::*;

/// A column, and its headings as [`plain`] spells them.
pub(super) type Entry = (Column, &'static [&'static str]);

/// What a sheet lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Items,
    Containers,
    /// A workshop's cut list.
    Parts,
    /// A workshop's stock.
    Sheets,
    /// A program's file, which needs no allowance for what people type.
    Exact,
}

/// The headings of one kind of sheet. Of two columns for one field, the earlier entry's is read.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    pub(super) kind: Kind,
    /// Headings that can mean nothing else, so that two columns of one entry are an error.
    pub(super) sure: &'static [&'static [Entry]],
    /// Headings that may also mean something else.
    pub(super) likely: &'static [&'static [Entry]],
}

impl Vocabulary {
    const fn exact(sure: &'static [&'static [Entry]]) -> Self {
        Self { kind: Kind::Exact, sure, likely: &[] }
    }

    /// Every entry in order, and whether it is a sure one.
    pub(super) fn entries(self) -> impl Iterator<Item = (Entry, bool)> {
        let tier = |groups: &'static [&'static [Entry]], is_sure| {
            groups.iter().copied().flatten().map(move |&entry| (entry, is_sure))
        };
        tier(self.sure, true).chain(tier(self.likely, false))
    }

    /// The column that fills a field, if this kind of sheet has one.
    pub(super) fn column_for(self, field: &str) -> Option<Column> {
        self.entries().map(|((column, _), _)| column).find(|column| column.field() == field)
    }

    #[cfg(feature = "workbooks")]
    pub(crate) fn is_stock(self) -> bool {
        matches!(self.kind, Kind::Containers | Kind::Sheets)
    }

    pub(super) fn is_for_saw(self) -> bool {
        matches!(self.kind, Kind::Parts | Kind::Sheets)
    }
}

pub(super) const SOLVER_ITEMS: Vocabulary = Vocabulary::exact(&[&[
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
    (CuttingOrder, &["stackid"]),
]]);

pub(super) const SOLVER_BINS: Vocabulary = Vocabulary::exact(&[&[
    (Unused, &["id", "lefttrimtype", "righttrimtype", "bottomtrimtype", "toptrimtype"]),
    (LeftTrim, &["lefttrim"]),
    (RightTrim, &["righttrim"]),
    (BottomTrim, &["bottomtrim"]),
    (TopTrim, &["toptrim"]),
    (Cost, &["cost"]),
    (MinCopies, &["copiesmin"]),
    (Width, &["width"]),
    (Height, &["height"]),
    (Copies, &["copies"]),
    (MaxWeight, &["maximumweight"]),
]]);

pub(super) const SOLVER_DEFECTS: Vocabulary = Vocabulary::exact(&[&[
    (Unused, &["id"]),
    (Bin, &["bin"]),
    (X, &["x"]),
    (Y, &["y"]),
    (Width, &["width"]),
    (Height, &["height"]),
]]);

pub(super) const SOLVER_PARAMETERS: Vocabulary =
    Vocabulary::exact(&[&[(Name, &["name"]), (Value, &["value"])]]);

impl Column {
    pub(super) const COUNT: usize = Unused as usize + 1;

    /// What messages and the column option call it.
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
            Grain => "grain",
            Material => "material",
            Thickness => "thickness",
            Enabled | Disabled => "enabled",
            Tags => "tags",
            Stack => "stack",
            Use => "amount",
            Accepts => "accepts",
            Cost => "cost",
            Margin => "margin",
            MaxWeight => "max_weight",
            Bin => "bin",
            X => "x",
            Y => "y",
            LeftTrim => "left_trim",
            RightTrim => "right_trim",
            BottomTrim => "bottom_trim",
            TopTrim => "top_trim",
            CuttingOrder => "stack_id",
            Value => "value",
        }
    }

    pub(super) fn is_side(self) -> bool {
        matches!(self, Width | Height | Length)
    }

    pub(super) fn is_numeric(self) -> bool {
        self.is_amount()
            || self.is_side()
            || matches!(self, Copies | MinCopies | Margin | MaxWeight | Bin | X | Y | Value)
            || matches!(self, LeftTrim | RightTrim | BottomTrim | TopTrim)
    }

    /// Whether it says what one copy earns, weighs or costs.
    pub(super) fn is_amount(self) -> bool {
        matches!(self, Profit | Weight | Cost)
    }
}

/// The letters and digits of a text, in lower case.
pub(super) fn plain(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
