//! The rows of a job: parts, sheets, and the parts that cannot be cut.

use std::fmt;
use std::sync::Arc;

use super::Band;

/// The side of a part that the grain must run along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grain {
    /// Its length.
    AlongLength,
    /// Its width. The part's item then has the width along x, and is never `rotated`.
    AlongWidth,
}

/// A row of the cut list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub(super) position: usize,
    pub(super) row: u64,
    pub(super) name: Option<Box<str>>,
    pub(super) id: Option<Box<str>>,
    pub(super) length: u32,
    pub(super) width: u32,
    pub(super) copies: u64,
    pub(super) grain: Option<Grain>,
    pub(super) finished: Option<(u32, u32)>,
    pub(super) bands: Option<Box<[Option<Band>; 4]>>,
    pub(super) group: Option<Box<str>>,
    pub(super) others: Vec<(Arc<str>, Box<str>)>,
}

impl Part {
    /// Its place in the whole cut list, from 0. Rows that are switched off or skipped do not count.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Its line in the file or row in the worksheet, from 1.
    pub fn row(&self) -> u64 {
        self.row
    }

    /// Its name. Names may repeat.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The cut list's own number or letter for it.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The length to cut. Of a width and a height that may turn, it is the width.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The width to cut. For a bar it is that of the profile, or 1 if none is given.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// How many to cut: at least 1.
    pub fn copies(&self) -> u64 {
        self.copies
    }

    /// The side that must lie along the sheet's grain, or `None` if the part may turn.
    pub fn grain(&self) -> Option<Grain> {
        self.grain
    }

    /// Its length and width once it is banded, if those are not the ones to cut.
    pub fn finished_size(&self) -> Option<(u32, u32)> {
        self.finished.filter(|&size| size != (self.length, self.width))
    }

    /// The bands on its two edges along its length, and then on the two along its width.
    pub fn bands(&self) -> [Option<&Band>; 4] {
        self.bands.as_deref().map_or([None; 4], |bands| bands.each_ref().map(Option::as_ref))
    }

    /// The word that it shares with the parts that lie end to end with it.
    pub fn grain_group(&self) -> Option<&str> {
        self.group.as_deref()
    }

    /// The heading and text of its filled cells in other columns, such as its cabinet.
    pub fn other_columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.others.iter().map(|(heading, text)| (&**heading, &**text))
    }
}

/// A kind of sheet or bar that a batch may be cut from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub(super) position: usize,
    pub(super) row: Option<u64>,
    pub(super) name: Option<Box<str>>,
    pub(super) length: u32,
    pub(super) width: u32,
    pub(super) trim: u32,
    pub(super) copies: Option<u64>,
    pub(super) price: Option<u64>,
    pub(super) others: Vec<(Arc<str>, Box<str>)>,
    pub(super) listed: Listed,
}

/// What a row of the stock itself says, which a batch may know more of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Listed {
    pub(super) material: Option<Box<str>>,
    pub(super) thickness: Option<Box<str>>,
    pub(super) has_grain: Option<bool>,
    pub(super) is_bar: bool,
    pub(super) has_width: bool,
    pub(super) has_own_trim: bool,
}

impl Sheet {
    /// Its place in the whole stock, from 0: first the sizes that options give, then the file's rows.
    ///
    /// A sheet that names no material is offered in every batch, so batches may share a position.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Its line in the stock file or row in the worksheet, from 1, unless an option gave it.
    pub fn row(&self) -> Option<u64> {
        self.row
    }

    /// Its name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its side along the grain, which lies along x.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Its side across the grain. For a bar it is as [`Part::width`].
    pub fn width(&self) -> u32 {
        self.width
    }

    /// What is taken off each edge, or off each end of a bar.
    pub fn trim(&self) -> u32 {
        self.trim
    }

    /// How many are in stock, or `None` when they are unlimited.
    pub fn copies(&self) -> Option<u64> {
        self.copies
    }

    /// The price of one, if it was given, for [`Units::cost`](inventory_pack_core::Units::cost) to show.
    pub fn price(&self) -> Option<u64> {
        self.price
    }

    /// The heading and text of its filled cells in other columns, such as its shelf.
    pub fn other_columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.others.iter().map(|(heading, text)| (&**heading, &**text))
    }
}

/// A part that no sheet can give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncut {
    pub(super) part: Part,
    pub(super) material: Option<Box<str>>,
    pub(super) thickness: Option<Box<str>>,
    pub(super) is_of_bars: bool,
    pub(super) bar_width: Option<u32>,
    pub(super) reason: UncutReason,
}

impl Uncut {
    /// The part.
    pub fn part(&self) -> &Part {
        &self.part
    }

    /// Its material.
    pub fn material(&self) -> Option<&str> {
        self.material.as_deref()
    }

    /// Its thickness, ready to print.
    pub fn thickness(&self) -> Option<&str> {
        self.thickness.as_deref()
    }

    /// Why it cannot be cut.
    pub fn reason(&self) -> UncutReason {
        self.reason
    }
}

/// Why a part cannot be cut. It displays as words that follow the part's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UncutReason {
    /// It would fit a sheet if it could turn.
    OnlyAcrossGrain,
    /// It would fit a sheet that had no trim.
    TooLargeOnceTrimmed,
    /// It is larger than every sheet, either way round.
    TooLarge,
    /// No sheet of its material and thickness is in stock.
    NoStock,
    /// It would fit a sheet, but its grain group as a whole would not.
    GroupTooLong,
    /// It is longer than every bar.
    TooLong,
}

impl fmt::Display for UncutReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OnlyAcrossGrain => "fits only across the grain",
            Self::TooLargeOnceTrimmed => "is too large once the sheet is trimmed",
            Self::TooLarge => "is larger than every sheet",
            Self::GroupTooLong => "is in a grain group that fits no sheet",
            Self::TooLong => "is longer than every bar, once that is trimmed",
            Self::NoStock => "has no stock of its material and thickness",
        })
    }
}
