//! A line on the terminal that follows a long search.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use inventory_pack::{Options, Problem, Solution, SolveError, Units};

use crate::interrupt;

/// A search that ends sooner shows nothing.
const TICK: Duration = Duration::from_millis(150);

/// Columns kept free for the `^C` that a terminal echoes. If that wrapped, the cursor would leave the
/// line, and clearing would miss it.
const ECHO_COLUMNS: usize = 5;

/// Solves, and shows progress when standard error is a terminal.
pub(crate) fn solve(
    problem: &Problem,
    options: &Options,
    started: Instant,
) -> Result<Solution, SolveError> {
    if !Term::stderr().is_term() || console::is_dumb() {
        return inventory_pack::solve(problem, options);
    }
    let latest = Mutex::new((None, None));
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let (profit, bound) = *latest();
                show(&describe(started.elapsed(), profit, bound, problem.units()));
            }
            interrupt::leftovers().clear_progress_line();
        });
        inventory_pack::solve_with_progress(problem, options, |progress| {
            *latest() = (progress.profit(), progress.upper_bound());
        })
    })
}

fn show(line: &str) {
    let terminal = Term::buffered_stderr();
    let columns = usize::from(terminal.size().1).saturating_sub(ECHO_COLUMNS);
    let mut leftovers = interrupt::leftovers();
    leftovers.has_progress_line = true;
    // A terminal that fails is no reason to stop the search.
    let _ = (terminal.clear_line())
        .and_then(|()| terminal.write_str(&console::truncate_str(line, columns, "")))
        .and_then(|()| terminal.flush());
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
