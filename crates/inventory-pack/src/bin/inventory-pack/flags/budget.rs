//! The flags that say how long to search, and the share of the time that each search gets.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use inventory_pack::Options;

use crate::flags::set;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);

/// More threads than this would only exhaust the system.
const MAX_THREADS: usize = 1024;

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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds that is not negative, such as 0.5"),
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MAX_THREADS);
    count.ok_or_else(|| format!("expected a number of threads from 1 to {MAX_THREADS}"))
}

impl BudgetFlags {
    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.time_limit.or(self.steps.is_none().then_some(DEFAULT_TIME_LIMIT))
    }

    /// The options for a search that may take the whole time limit.
    pub(crate) fn options(&self) -> Options {
        let cores = || self.steps.is_none().then(available_parallelism)?.ok();
        let mut options = Options::default().with_seed(self.seed);
        options = set(options, self.threads.or_else(cores), Options::with_threads);
        options = set(options, self.steps, Options::with_steps);
        set(options, self.time_limit(), Options::with_time_limit)
    }

    /// An equal share, among the searches to come, of the time that is left before `reserve`.
    pub(crate) fn share(
        &self,
        started: Instant,
        reserve: Duration,
        searches: usize,
    ) -> Option<Duration> {
        let left = self.time_limit()?.saturating_sub(started.elapsed() + reserve);
        Some(left / u32::try_from(searches).unwrap_or(u32::MAX))
    }
}
