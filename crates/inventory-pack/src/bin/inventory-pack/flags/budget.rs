//! The flags that say how long to search, and the share of the time that each search gets.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use inventory_pack::Options;
use inventory_pack::request::values::seconds;
use inventory_pack::request::{self, MAX_THREADS};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Budget")]
pub(crate) struct BudgetFlags {
    /// Stop after this long; 0 gives the first layout [default: 1, or none with --steps]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Stop after this many search steps; the same steps and seed give the same layout
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Search on this many threads [default: every core, or 1 with --steps]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// Seed the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|&count| count <= MAX_THREADS);
    count.ok_or_else(|| format!("expected a number of threads from 1 to {MAX_THREADS}"))
}

impl BudgetFlags {
    fn request(&self) -> request::Options {
        let &Self { time_limit, steps, threads, seed } = self;
        request::Options { time_limit, steps, threads, seed, ..Default::default() }
    }

    /// The options for a search that may take the whole time limit.
    pub(crate) fn options(&self) -> Options {
        Options::from(&self.request())
    }

    /// An equal share, among the searches to come, of the time that is left before `reserve`.
    pub(crate) fn share(
        &self,
        started: Instant,
        reserve: Duration,
        searches: usize,
    ) -> Option<Duration> {
        let left =
            self.request().effective_time_limit()?.saturating_sub(started.elapsed() + reserve);
        Some(left / u32::try_from(searches).unwrap_or(u32::MAX))
    }
}
