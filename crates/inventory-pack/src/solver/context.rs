//! What the engines share.

use super::beam::Valuation;
use super::incumbent::Incumbent;
use super::instance::{Instance, Spot};
use super::relaxation::Relaxation;

pub(super) struct Context<'a> {
    pub instance: &'a Instance,
    pub relaxation: &'a Relaxation,
    pub incumbent: &'a Incumbent<'a>,
    pub valuation: Valuation,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        relaxation: &'a Relaxation,
        incumbent: &'a Incumbent<'a>,
    ) -> Self {
        Self { instance, relaxation, incumbent, valuation: Valuation::new(instance, relaxation) }
    }

    pub(super) fn worth(&self, spots: &[Spot]) -> f64 {
        spots.iter().map(|spot| self.valuation.worth(self.instance.piece(spot))).sum()
    }
}
