//! A cut, the sequence of one container's cuts, and why a container may not come apart.

use std::fmt;

use super::Axis;
use crate::model::Rect;

/// One straight cut across a whole piece. It removes the band from [`at`](Self::at) to `at` plus the spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    pub(super) container: usize,
    pub(super) container_copy: u32,
    pub(super) axis: Axis,
    pub(super) at: i64,
    pub(super) piece: Rect,
    pub(super) stage: u32,
    pub(super) is_trim: bool,
}

impl Cut {
    /// The container's position in the problem's list.
    pub const fn container(&self) -> usize {
        self.container
    }

    /// Which copy of the container it is in, from 0.
    pub const fn container_copy(&self) -> u32 {
        self.container_copy
    }

    /// The axis that [`at`](Self::at) is on.
    pub const fn axis(&self) -> Axis {
        self.axis
    }

    /// Where the band starts. A cut that shaves less than the kerf off a piece's low edge starts
    /// before that edge, and so perhaps below 0.
    pub const fn at(&self) -> i64 {
        self.at
    }

    /// Where the piece starts on the other axis.
    pub const fn from(&self) -> u32 {
        self.axis.other().start(&self.piece)
    }

    /// Where the piece ends on the other axis.
    pub const fn to(&self) -> u32 {
        self.axis.other().end(&self.piece)
    }

    /// The piece that it cuts, as the earlier cuts left it.
    pub const fn piece(&self) -> Rect {
        self.piece
    }

    /// Its stage, from 1. It rises by one each time that the cuts change direction. Under
    /// [`first_cut`](crate::ProblemBuilder::first_cut), the odd stages have that axis.
    pub const fn stage(&self) -> u32 {
        self.stage
    }

    /// Whether it trims a piece that holds only one item, which a limit on stages does not count.
    pub const fn is_trim(&self) -> bool {
        self.is_trim
    }

    /// What is left of the piece on its low side and on its high side, if anything.
    #[doc(hidden)]
    pub fn halves(&self, kerf: u32) -> [Option<Rect>; 2] {
        halves(&self.piece, self.axis, self.at, kerf)
    }
}

/// What a band that meets a piece leaves of it, on its low side and on its high side.
pub(super) fn halves(piece: &Rect, axis: Axis, at: i64, kerf: u32) -> [Option<Rect>; 2] {
    let (start, end) = (i64::from(axis.start(piece)), i64::from(axis.end(piece)));
    [(start, at), (at + i64::from(kerf), end)]
        .map(|(start, end)| (start < end).then(|| axis.part(piece, start as u32, end as u32)))
}

/// The cuts of one copy of a container, and the waste that they leave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CutSequence {
    pub(super) cuts: Vec<Cut>,
    pub(super) offcuts: Vec<Rect>,
}

impl CutSequence {
    /// The cuts, in the order in which to make them.
    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    /// The pieces that hold no item after the last cut, largest first. They may include blocked areas.
    pub fn offcuts(&self) -> &[Rect] {
        &self.offcuts
    }

    /// The last stage that does more than [trim](Cut::is_trim), or 0 when none does.
    pub fn stages(&self) -> u32 {
        self.cuts.iter().filter(|cut| !cut.is_trim).map(|cut| cut.stage).max().unwrap_or(0)
    }

    /// The cuts at these positions, in this order. Each must come after the one that makes its piece.
    #[doc(hidden)]
    pub fn reordered(self, positions: &[usize]) -> Self {
        Self { cuts: positions.iter().map(|&position| self.cuts[position]).collect(), ..self }
    }
}

/// A copy of a container that cannot be cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{} {kind}", ContainerCopy(*container, *container_copy))]
pub struct CutError {
    pub(crate) container: usize,
    pub(crate) container_copy: u32,
    pub(crate) kind: CutErrorKind,
}

impl CutError {
    /// The container's position in the problem's list.
    pub fn container(&self) -> usize {
        self.container
    }

    /// Which copy of the container it is, from 0.
    pub fn container_copy(&self) -> u32 {
        self.container_copy
    }

    /// What is wrong with it.
    pub fn kind(&self) -> CutErrorKind {
        self.kind
    }
}

/// Why a copy of a container cannot be cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum CutErrorKind {
    /// Some of its items lie so that every straight cut between them would damage one.
    #[error("cannot be cut edge to edge")]
    Uncuttable,
    /// It comes apart, but not within the problem's stages.
    #[error("needs {needed} stages of cuts, over the limit of {limit}")]
    #[non_exhaustive]
    TooManyStages {
        /// The fewest stages that would do.
        needed: u32,
        /// The most that the problem allows.
        limit: u32,
    },
    /// An item crosses its margin or a wall.
    #[error("cannot be cut, as an item crosses its margin or a wall")]
    Outside,
}

/// A container and one of its copies, in words.
pub(crate) struct ContainerCopy(pub(crate) usize, pub(crate) u32);

impl fmt::Display for ContainerCopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(container, 0) => write!(f, "container {container}"),
            Self(container, copy) => write!(f, "copy {copy} of container {container}"),
        }
    }
}
