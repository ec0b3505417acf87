//! Limits on what a packing can earn or hold. Each solves an easier problem than packing, so what it
//! rules out is ruled out for certain. Floats may choose where to look, but verdicts are in integers.

pub(super) mod bars;
pub(super) mod colouring;
pub(super) mod dual_feasible;
pub(super) mod knapsack;
pub(super) mod prices;
pub(super) mod strips;
