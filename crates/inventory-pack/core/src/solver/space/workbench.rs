//! The move of every ruin and recreate: take copies out of a few sheets, put copies in, and keep all of that or none.
//!
//! A sheet is saved when a move first touches it, so a move costs the same however many sheets there are. Which
//! copies go back, and which moves are kept, is up to each search.

use super::sheet::{Opening, Sheet};
use crate::random::Random;
use crate::solver::presolve::plain::{Pick, PlainProblem};

pub(crate) struct Workbench<'a> {
    plain: &'a PlainProblem,
    sheets: Vec<Sheet>,
    /// The sheets that this move has changed, and how each of those was before.
    touched: Vec<usize>,
    before: Vec<Sheet>,
    /// What this move has taken out.
    pub removed: Vec<Pick>,
}

impl<'a> Workbench<'a> {
    pub(crate) fn new(plain: &'a PlainProblem, sheets: Vec<Sheet>) -> Self {
        let before = vec![Sheet::default(); sheets.len()];
        Self { plain, sheets, touched: Vec::new(), before, removed: Vec::new() }
    }

    pub(crate) fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    pub(crate) fn touched(&self) -> &[usize] {
        &self.touched
    }

    /// How a touched sheet was before this move.
    pub(crate) fn before(&self, index: usize) -> &Sheet {
        &self.before[index]
    }

    /// A sheet to change.
    #[inline]
    pub(crate) fn touch(&mut self, index: usize) -> &mut Sheet {
        if !self.touched.contains(&index) {
            self.touched.push(index);
            self.before[index].clone_from(&self.sheets[index]);
        }
        &mut self.sheets[index]
    }

    /// Empties `count` spots that lie near each other. Gives the work.
    pub(crate) fn ruin(&mut self, index: usize, count: usize, random: &mut Random) -> usize {
        self.touch(index);
        self.sheets[index].remove(self.plain, count, random, &mut self.removed)
    }

    /// Takes some copies off a sheet's stacks.
    pub(crate) fn thin(&mut self, index: usize, random: &mut Random) {
        self.touch(index);
        self.sheets[index].thin(self.plain, random, &mut self.removed);
    }

    /// The best opening for a copy `among` these sheets. Each is overlooked with the chance `blink`, which is what
    /// makes one move differ from the next. Adds its work to `work`.
    #[inline]
    pub(crate) fn best_opening(
        &self,
        piece: u32,
        among: impl IntoIterator<Item = usize>,
        blink: f64,
        random: &mut Random,
        work: &mut usize,
    ) -> Option<(usize, Opening)> {
        let (plain, kind) = (self.plain, self.plain.pieces[piece as usize].kind);
        // A bin that takes only some copies should get those.
        let rank = |(index, opening): (usize, Opening)| {
            (plain.bins[self.sheets[index].bin as usize].admission.is_none(), opening.loss)
        };
        let mut best = None;
        for index in among {
            let opening = self.sheets[index].opening(plain, kind, || random.unit() >= blink, work);
            if let Some(opening) = opening
                && best.is_none_or(|best| rank((index, opening)) < rank(best))
            {
                best = Some((index, opening));
            }
        }
        best
    }

    /// Puts a copy in a sheet's opening. Gives the work.
    pub(crate) fn insert(
        &mut self,
        piece: u32,
        (index, opening): (usize, Opening),
        random: &mut Random,
    ) -> usize {
        let plain = self.plain;
        self.touch(index).insert(plain, piece, opening, random)
    }

    /// Ends the move, and puts the sheets back as they were unless it `is_kept`.
    pub(crate) fn end_move(&mut self, is_kept: bool) {
        for index in self.touched.drain(..).filter(|_| !is_kept) {
            std::mem::swap(&mut self.sheets[index], &mut self.before[index]);
        }
        self.removed.clear();
    }
}
