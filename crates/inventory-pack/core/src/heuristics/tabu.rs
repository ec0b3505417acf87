//! Tabu search over sequences.
//!
//! Each step tries a few moves and takes the best, even if it loses. So that the next steps do not
//! simply undo it, the items that it moved are *tabu* for a while: they may move again only if that
//! beats the best sequence so far.

use super::problem::Merit;
use super::sequence::{Member, Move, Sequence, first_sequence, try_sequence};
use super::tries::Tries;

/// The moves tried in each step.
const NEIGHBOURS: usize = 20;
/// The steps for which a moved item is tabu.
const TENURE: u64 = 7;

pub(super) fn tabu_search(tries: &mut Tries<'_, '_>) {
    let mut walk = TabuWalk::new(first_sequence(tries.textbook), tries.best_merit);
    while walk.step(tries, try_sequence).is_some() {}
}

pub(super) struct TabuWalk {
    pub(super) current: Sequence,
    pub(super) best_merit: Merit,
    pub(super) steps: u64,
    /// By rank, the last step at which each member is tabu.
    tabu_until: Vec<u64>,
}

impl TabuWalk {
    /// `start` holds the ranks from 0, in any order.
    pub(super) fn new(start: Sequence, merit: Merit) -> Self {
        Self { tabu_until: vec![0; start.len()], current: start, best_merit: merit, steps: 0 }
    }

    /// Takes one step. `None` once `merit_of` says that the search is over.
    pub(super) fn step<'a, 'b>(
        &mut self,
        tries: &mut Tries<'a, 'b>,
        mut merit_of: impl FnMut(&[Member], &mut Tries<'a, 'b>) -> Option<Merit>,
    ) -> Option<()> {
        self.steps += 1;
        let mut chosen: Option<(Merit, Move)> = None;
        for _ in 0..NEIGHBOURS {
            let change = Move::random(self.current.len(), tries.best.len(), &mut tries.random);
            let merit = merit_of(&change.applied_to(&self.current), tries)?;
            let is_tabu =
                self.ranks(change).iter().any(|&rank| self.tabu_until[rank] >= self.steps);
            if (!is_tabu || merit > self.best_merit) && chosen.is_none_or(|(best, _)| merit > best)
            {
                chosen = Some((merit, change));
            }
        }
        if let Some((merit, change)) = chosen {
            for rank in self.ranks(change) {
                self.tabu_until[rank] = self.steps + TENURE;
            }
            self.current = change.applied_to(&self.current);
            self.best_merit = self.best_merit.max(merit);
        }
        Some(())
    }

    fn ranks(&self, change: Move) -> [usize; 2] {
        change.lifted().map(|place| self.current[place].rank)
    }
}
