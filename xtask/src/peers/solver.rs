//! The solvers that can be compared, and one run of one of them.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::ValueEnum;
use inventory_pack::{Problem, Status};

use super::plain::Plain;
use super::python::Python;
use super::score::{Attempt, Claim};
use crate::packing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub(super) enum Solver {
    /// This workspace's solver, with its default method on all cores
    InventoryPack,
    /// PackingSolver: the next two configurations, of which the better result counts
    Packingsolver,
    /// PackingSolver with its own choice of algorithms only
    PackingsolverDefault,
    /// PackingSolver with its tree search forced only
    PackingsolverTree,
    /// PackingSolver's solver for one dimension, on problems whose items and containers all have one height
    PackingsolverBars,
    /// OR-Tools CP-SAT, with at least eight workers
    CpSat,
}

/// A solver that is installed.
pub(super) struct Entrant<'a> {
    /// Its name and version.
    pub(super) label: String,
    solver: Solver,
    python: Option<&'a Python>,
}

impl Solver {
    /// Finds the solver and its version, or says how to install it.
    pub(super) fn enter(self, python: Option<&Python>) -> Result<Entrant<'_>> {
        let (name, peer, package) = match self {
            Self::InventoryPack => {
                let label = concat!("inventory-pack ", env!("CARGO_PKG_VERSION")).to_owned();
                return Ok(Entrant { label, solver: self, python: None });
            }
            Self::Packingsolver => ("PackingSolver", "packingsolver", "packingsolver"),
            Self::PackingsolverDefault => {
                ("PackingSolver (default)", "packingsolver", "packingsolver")
            }
            Self::PackingsolverTree => ("PackingSolver (tree)", "packingsolver", "packingsolver"),
            Self::PackingsolverBars => ("PackingSolver (bars)", "packingsolver", "packingsolver"),
            Self::CpSat => ("CP-SAT", "cp-sat", "ortools"),
        };
        match python.and_then(|python| python.version(peer)) {
            Some(version) => {
                Ok(Entrant { label: format!("{name} {version}"), solver: self, python })
            }
            None => bail!(
                "{name} is not installed: run `pip install {package}`, or name another Python with --python"
            ),
        }
    }

    /// Its configurations, as `driver.py` names them.
    fn configurations(self) -> &'static [&'static str] {
        match self {
            Self::InventoryPack => &["auto"],
            Self::Packingsolver => &["packingsolver-default", "packingsolver-tree"],
            Self::PackingsolverDefault => &["packingsolver-default"],
            Self::PackingsolverTree => &["packingsolver-tree"],
            Self::PackingsolverBars => &["packingsolver-bars"],
            Self::CpSat => &["cp-sat"],
        }
    }
}

impl Entrant<'_> {
    pub(super) fn is_ours(&self) -> bool {
        self.solver == Solver::InventoryPack
    }

    /// One attempt for each configuration, each with the whole time limit.
    pub(super) fn run(&self, problem: &Problem, limit: Duration) -> Vec<Attempt> {
        let attempt = |&configuration: &&'static str| {
            let started = Instant::now();
            let outcome = match self.python {
                Some(python) => run_peer(python, configuration, problem, limit),
                None => run_ours(configuration, problem, limit),
            };
            outcome
                .unwrap_or_else(|error| Attempt::failed(configuration, started.elapsed(), &error))
        };
        self.solver.configurations().iter().map(attempt).collect()
    }
}

fn run_ours(configuration: &'static str, problem: &Problem, limit: Duration) -> Result<Attempt> {
    let started = Instant::now();
    let answer = packing::solve(problem, limit)?;
    let seconds = started.elapsed().as_secs_f64();
    let claim = match answer.status() {
        Status::Optimal => Claim::Optimal,
        Status::Feasible => Claim::Feasible,
        Status::Infeasible => Claim::Infeasible,
        Status::Unknown => Claim::Unknown,
    };
    Ok(Attempt::checked(configuration, seconds, claim, problem, answer.layout()))
}

fn run_peer(
    python: &Python,
    configuration: &'static str,
    problem: &Problem,
    limit: Duration,
) -> Result<Attempt> {
    if !Plain::can_express(problem) {
        return Ok(Attempt::checked(
            configuration,
            0.0,
            Claim::Unsupported,
            problem,
            &Default::default(),
        ));
    }
    let plain = Plain::new(problem);
    let reply = python.solve(configuration, &plain, limit)?;
    let layout = plain.layout(&reply.placements);
    Ok(Attempt::checked(configuration, reply.seconds, reply.status, problem, &layout))
}
