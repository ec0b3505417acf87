//! What the engines of one search for profit share: the problem, its prices and the incumbent.

use super::bounds::prices::{Relaxation, Valuation};
use super::construct::Catalogue;
use super::coroutine::Meter;
use super::fit::is_tight;
use super::incumbent::{Incumbent, Standing};
use super::presolve::plain::{Piece, PlainProblem, Score, Spot};

pub(crate) struct Context {
    pub plain: PlainProblem,
    pub relaxation: Relaxation,
    pub valuation: Valuation,
    pub catalogue: Catalogue,
    /// Whether there is area for all the copies, but hardly more.
    pub is_a_puzzle: bool,
    pub incumbent: Incumbent<Score, Vec<Spot>>,
}

impl Context {
    /// `None` proves that the required copies do not fit.
    pub(crate) async fn new(plain: PlainProblem, meter: &mut Meter) -> Option<Self> {
        let relaxation = Relaxation::new(&plain, meter).await?;
        let bound = Score { required: relaxation.required, profit: relaxation.bound() };
        let area = |piece: &Piece| u128::from(piece.area()) * u128::from(piece.copies);
        Some(Self {
            is_a_puzzle: plain.is_of_free_rectangles()
                && is_tight(&plain.bins, plain.total_copies(), plain.pieces.iter().map(area).sum()),
            valuation: Valuation::new(&plain, &relaxation),
            catalogue: Catalogue::new(&plain, &relaxation.ranking, meter).await,
            incumbent: Incumbent::new(Score::default(), bound),
            plain,
            relaxation,
        })
    }

    /// Keeps the packing if it is the best yet, and says whether it was. It may lack required copies.
    pub(crate) fn offer(&self, spots: &[Spot]) -> bool {
        debug_assert_eq!(self.plain.broken_rule(spots), None);
        let score = self.plain.score(spots);
        score > self.incumbent.score()
            && self.incumbent.offer_or_tie(score, spots.to_vec(), |_, _| false)
    }

    /// As `offer`, for a packing of the only bin that may need more stages than are allowed.
    pub(crate) fn offer_if_it_can_be_cut(&self, spots: &[Spot]) -> bool {
        self.plain.score(spots) > self.incumbent.score()
            && self.plain.bins[0].can_cut(spots.iter().map(|spot| spot.rect))
            && self.offer(spots)
    }

    /// What a packing earns, if it holds every required copy.
    pub(crate) fn profit_of(&self, score: Score) -> Option<u64> {
        (score.required == self.relaxation.required).then_some(score.profit)
    }

    pub(crate) fn profit(&self) -> Option<u64> {
        self.profit_of(self.incumbent.score())
    }

    /// The least profit that would beat the incumbent.
    pub(crate) fn target(&self) -> u64 {
        self.profit().map_or(0, |profit| profit + 1)
    }

    /// The profit and its bound.
    pub(crate) fn figures(
        &self,
        standing: &Standing<Score, Vec<Spot>>,
    ) -> (Option<u64>, Option<u64>) {
        (self.profit_of(standing.score), standing.bound.map(|bound| bound.profit))
    }

    /// Records a proof that no packing earns more than both the best one and `profit`.
    pub(crate) fn tighten(&self, profit: u64) {
        let profit = self.relaxation.round_down(profit);
        self.incumbent.tighten(Score { required: self.relaxation.required, profit });
    }

    /// Records what an exact search has left: the most that an unexamined packing can earn, or `None` if no packing
    /// that beats the incumbent is left.
    pub(crate) fn record_unexamined(&self, most: Option<u64>) {
        match most {
            None if self.profit().is_none() => self.incumbent.refute(),
            _ => self.tighten(most.unwrap_or(0).max(self.relaxation.required_profit)),
        }
    }

    pub(crate) fn worth(&self, spots: &[Spot]) -> f64 {
        spots.iter().map(|spot| self.valuation.worth(self.plain.piece(spot))).sum()
    }
}
