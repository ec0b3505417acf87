//! How to read a file, and the rules to lay over what it says.

use std::num::NonZeroUsize;

use super::draft::{Draft, DraftContainer, NOWHERE};
use super::flaw::Flaw;
use super::{Format, Number};

/// The character before the fraction in a spreadsheet's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// The settings of one read. The default detects the format and changes nothing.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) instance: Option<NonZeroUsize>,
    pub(super) decimal_mark: Option<DecimalMark>,
    containers: Vec<(Number, Number)>,
    rotation: Option<bool>,
    spacing: Option<Number>,
    margin: Option<Number>,
    max_weight: Option<Number>,
    require_all: bool,
}

impl ReadOptions {
    /// Reads this format, whatever the content looks like.
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Keeps only this instance of the file, counted from 1.
    pub fn with_instance(self, number: NonZeroUsize) -> Self {
        Self { instance: Some(number), ..self }
    }

    /// Settles how a spreadsheet's numbers are written.
    pub fn with_decimal_mark(self, mark: DecimalMark) -> Self {
        Self { decimal_mark: Some(mark), ..self }
    }

    /// Adds a container for an item list. A file that has containers of its own is then refused.
    pub fn with_container(mut self, width: impl Into<Number>, height: impl Into<Number>) -> Self {
        self.containers.push((width.into(), height.into()));
        self
    }

    /// `true` lets the items that have no rule of their own turn. `false` forbids every turn.
    pub fn with_rotation(self, allowed: bool) -> Self {
        Self { rotation: Some(allowed), ..self }
    }

    /// Replaces the spacing.
    pub fn with_spacing(self, spacing: impl Into<Number>) -> Self {
        Self { spacing: Some(spacing.into()), ..self }
    }

    /// Replaces the margin of every container.
    pub fn with_margin(self, margin: impl Into<Number>) -> Self {
        Self { margin: Some(margin.into()), ..self }
    }

    /// Replaces the limit on the weight of all packed items together.
    pub fn with_max_weight(self, max_weight: impl Into<Number>) -> Self {
        Self { max_weight: Some(max_weight.into()), ..self }
    }

    /// Requires every copy of every item.
    pub fn with_all_required(self) -> Self {
        Self { require_all: true, ..self }
    }

    pub(super) fn apply<'a>(&self, draft: &mut Draft<'a>) -> Result<(), Flaw<'a>> {
        match (draft.containers.first(), self.containers.is_empty()) {
            (Some(own), false) => {
                let message = "`--container` is for item lists, and this problem has containers";
                return Err(Flaw::invalid(own.at, message));
            }
            (None, true) => {
                let message = "the problem has no containers; give one with `--container WxH`";
                return Err(Flaw::missing(NOWHERE, message));
            }
            _ => {}
        }
        let given = self.containers.iter();
        draft.containers.extend(given.map(|&(w, h)| DraftContainer::new(NOWHERE, w, h)));
        for container in &mut draft.containers {
            container.margin = self.margin.unwrap_or(container.margin);
        }
        draft.rotate = self.rotation.unwrap_or(draft.rotate);
        draft.spacing = self.spacing.unwrap_or(draft.spacing);
        draft.max_weight = self.max_weight.or(draft.max_weight);
        if self.rotation == Some(false) {
            draft.items.iter_mut().for_each(|item| item.rotate = None);
        }
        if self.require_all {
            // A minimum above the copies stays, to be reported.
            draft
                .items
                .iter_mut()
                .for_each(|item| item.min_copies = item.min_copies.max(item.copies));
        }
        Ok(())
    }
}
