//! How to read a file, and the rules to lay over what it says.

use std::fmt;
use std::num::NonZeroUsize;

use super::draft::{Draft, DraftContainer, NOWHERE};
use super::flaw::Flaw;
use super::{Encoding, Format, Number};
use crate::model::Objective;

/// The character before the fraction in a spreadsheet's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// One of the [`ReadOptions`], as an error or a warning advises it.
///
/// It displays in plain words. See [`ReadOptions::with_setting_names`] to use your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`ReadOptions::with_container`].
    Container,
    /// [`ReadOptions::with_all_required`].
    AllRequired,
    /// [`ReadOptions::with_format`], with this format or with any.
    Format(Option<Format>),
    /// [`ReadOptions::with_decimal_mark`], with this mark.
    DecimalMark(DecimalMark),
    /// [`ReadOptions::with_encoding`].
    Encoding,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Container => f.write_str("the container option"),
            Self::AllRequired => f.write_str("the option to require every copy"),
            Self::Encoding => f.write_str("its encoding"),
            Self::Format(None) => f.write_str("its format"),
            Self::Format(Some(format)) => write!(f, "the format `{format}`"),
            Self::DecimalMark(DecimalMark::Point) => f.write_str("a point as the decimal mark"),
            Self::DecimalMark(DecimalMark::Comma) => f.write_str("a comma as the decimal mark"),
        }
    }
}

/// The settings of one read. The default detects the format and changes nothing.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) instance: Option<NonZeroUsize>,
    pub(super) decimal_mark: Option<DecimalMark>,
    pub(super) encoding: Option<Encoding>,
    containers: Vec<(Number, Number)>,
    rotation: Option<bool>,
    spacing: Option<Number>,
    margin: Option<Number>,
    max_weight: Option<Number>,
    require_all: bool,
    setting_names: Option<fn(Setting) -> String>,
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

    /// Reads files in this encoding, unless they start with a byte-order mark. Without it, one that is
    /// not Unicode is read as Windows-1252, with a warning.
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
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

    /// Sets what errors and warnings call a setting that they advise, so that they can name your
    /// program's own flag or menu entry.
    pub fn with_setting_names(self, name: fn(Setting) -> String) -> Self {
        Self { setting_names: Some(name), ..self }
    }

    pub(super) fn name_of(&self, setting: Setting) -> String {
        self.setting_names.map_or_else(|| setting.to_string(), |name| name(setting))
    }

    pub(super) fn apply<'a>(&self, draft: &mut Draft<'a>) -> Result<(), Flaw<'a>> {
        match (draft.containers.first(), self.containers.is_empty()) {
            (Some(own), false) => {
                let setting = self.name_of(Setting::Container);
                let message =
                    format!("{setting} is for item lists, and this problem has containers");
                return Err(Flaw::invalid(own.at, message));
            }
            (None, true) if draft.objective == Some(Objective::Area) => {
                draft.containers.push(DraftContainer::open(NOWHERE));
            }
            (None, true) => {
                let setting = self.name_of(Setting::Container);
                let message = format!("the problem has no containers; give one with {setting}");
                return Err(Flaw::missing(NOWHERE, message));
            }
            _ => {}
        }
        if let Some(at) = draft.first_unlimited.filter(|_| self.require_all) {
            let setting = self.name_of(Setting::AllRequired);
            return Err(Flaw::invalid(at, format!("{setting} cannot apply to unlimited copies")));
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
            // A minimum above the copies is kept, so that building the problem still refuses it.
            draft.items.iter_mut().for_each(|item| {
                item.min_copies = item.min_copies.max(item.copies.count().unwrap_or(u64::MAX))
            });
        }
        Ok(())
    }
}
