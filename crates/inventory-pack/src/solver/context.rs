//! What the engines share.

use crate::solver::bounds::prices::Relaxation;
use crate::solver::engines::beam::Valuation;
use crate::solver::incumbent::Incumbent;
use crate::solver::presolve::plain::{PlainProblem, Spot};

pub(super) struct Context<'a> {
    pub plain: &'a PlainProblem,
    pub relaxation: &'a Relaxation,
    pub incumbent: &'a Incumbent<'a>,
    pub valuation: Valuation,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        plain: &'a PlainProblem,
        relaxation: &'a Relaxation,
        incumbent: &'a Incumbent<'a>,
    ) -> Self {
        Self { plain, relaxation, incumbent, valuation: Valuation::new(plain, relaxation) }
    }

    pub(super) fn worth(&self, spots: &[Spot]) -> f64 {
        spots.iter().map(|spot| self.valuation.worth(self.plain.piece(spot))).sum()
    }
}
