//! Makes the cuts of a list from anywhere, to see whether they free the items.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::cut::halves;
use super::{Axis, first_piece};
use crate::model::contents::Contents;
use crate::model::{Fault, Layout, Problem, Rect};

/// A cut as a file states it, which may be anywhere.
#[derive(Clone, Copy, Debug)]
pub struct StatedCut {
    #[doc(hidden)]
    pub container: usize,
    #[doc(hidden)]
    pub container_copy: u32,
    #[doc(hidden)]
    pub axis: Axis,
    #[doc(hidden)]
    pub at: i64,
    #[doc(hidden)]
    pub from: i64,
    #[doc(hidden)]
    pub to: i64,
}

/// The first thing that goes wrong in each copy of a container that holds anything, and the first
/// cut in any other. The layout must be legal.
pub fn replay(problem: &Problem, layout: &Layout, cuts: &[StatedCut]) -> Vec<Fault> {
    let contents = Contents::new(problem, &layout.placements);
    let mut cuts_of: HashMap<_, Vec<usize>> =
        (0..cuts.len()).into_group_map_by(|&cut| (cuts[cut].container, cuts[cut].container_copy));
    let mut faults = Vec::new();
    for container in 0..problem.containers.len() {
        for content in contents.of(container) {
            let rects =
                content.placements().filter_map(|spot| problem.footprint(spot)).collect_vec();
            let mut pieces = Pieces::default();
            pieces.add(first_piece(problem, container, &rects));
            let own = cuts_of.remove(&(container, content.copy)).unwrap_or_default();
            let astray =
                own.into_iter().find(|&cut| pieces.cut(&cuts[cut], problem.spacing).is_none());
            let unfreed = || rects.iter().position(|rect| !pieces.has(rect));
            faults.extend(match astray {
                Some(cut) => Some(Fault::CutAstray { cut }),
                None => unfreed().map(|nth| Fault::NotFreed { placement: content.positions[nth] }),
            });
        }
    }
    faults
        .extend(cuts_of.into_values().map(|own| own[0]).min().map(|cut| Fault::CutAstray { cut }));
    faults
}

/// Each piece twice, by what a cut on either axis would say of it: the axis, from, to, and its start.
#[derive(Default)]
struct Pieces(BTreeMap<(Axis, i64, i64, i64), Rect>);

fn keys(piece: &Rect) -> [(Axis, i64, i64, i64); 2] {
    [Axis::X, Axis::Y].map(|axis| {
        let across = axis.other();
        (axis, across.start(piece).into(), across.end(piece).into(), axis.start(piece).into())
    })
}

impl Pieces {
    fn add(&mut self, piece: Option<Rect>) {
        self.0.extend(piece.into_iter().flat_map(|piece| keys(&piece).map(|key| (key, piece))));
    }

    fn has(&self, rect: &Rect) -> bool {
        self.0.get(&keys(rect)[0]) == Some(rect)
    }

    /// `None` when the cut crosses no piece from edge to edge.
    fn cut(&mut self, cut: &StatedCut, kerf: u32) -> Option<()> {
        let &StatedCut { axis, at, from, to, .. } = cut;
        let before_band_ends = (axis, from, to, i64::MIN)..(axis, from, to, at + i64::from(kerf));
        let (_, &piece) = self.0.range(before_band_ends).next_back()?;
        (at < axis.end(&piece).into()).then(|| {
            keys(&piece).iter().for_each(|key| _ = self.0.remove(key));
            halves(&piece, axis, at, kerf).into_iter().for_each(|half| self.add(half));
        })
    }
}
