//! A line on the terminal that follows a long search, and Ctrl-C to end it early.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use indicatif::{ProgressBar, ProgressStyle};
use inventory_pack::{CancelToken, Options, Problem, Solution, SolveError, Units};

/// A search that ends sooner shows nothing.
const TICK: Duration = Duration::from_millis(150);

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A token that the first Ctrl-C cancels. The second ends the process.
pub(crate) fn cancel_on_interrupt() -> CancelToken {
    let token = CancelToken::new();
    let shared = token.clone();
    // Without a handler Ctrl-C ends the process, which is no reason to refuse to solve.
    let _ = ctrlc::set_handler(move || {
        if shared.is_cancelled() {
            process::exit(INTERRUPTED);
        }
        shared.cancel();
    });
    token
}

/// Solves, and shows progress when standard error is a terminal.
pub(crate) fn solve(
    problem: &Problem,
    options: &Options,
    started: Instant,
) -> Result<Solution, SolveError> {
    if !io::stderr().is_terminal() {
        return inventory_pack::solve(problem, options);
    }
    let latest = Mutex::new((None, None));
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            let line = ProgressBar::new_spinner()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let (profit, bound) = *latest();
                line.set_message(describe(started.elapsed(), profit, bound, problem.units()));
                line.tick();
            }
            line.finish_and_clear();
        });
        inventory_pack::solve_with_progress(problem, options, |progress| {
            *latest() = (progress.profit(), progress.upper_bound());
        })
    })
}

fn describe(elapsed: Duration, profit: Option<u64>, bound: Option<u64>, units: Units) -> String {
    let best =
        profit.map_or("no layout yet".into(), |profit| format!("best {}", units.profit(profit)));
    let limit = bound.map_or(String::new(), |bound| format!("  bound {}", units.profit(bound)));
    let gap = profit.zip(bound).map_or(String::new(), |(profit, bound)| {
        format!("  gap {:.2}%", 100.0 * bound.saturating_sub(profit) as f64 / bound.max(1) as f64)
    });
    format!("{:.1} s  {best}{limit}{gap}  (Ctrl-C stops here)", elapsed.as_secs_f64())
}
