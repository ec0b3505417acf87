//! A line on the terminal that follows a long search.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use inventory_pack::{Options, Problem, SolveError};

use crate::answer::{Answer, Figures, shown};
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
) -> Result<Answer, SolveError> {
    if !Term::stderr().is_term() || console::is_dumb() {
        return match problem.objective() {
            None => inventory_pack::solve(problem, options).map(Answer::MostProfit),
            Some(_) => inventory_pack::minimize(problem, options).map(Answer::Least),
        };
    }
    let latest = Mutex::new(Figures::default());
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let figures = *latest();
                show(&describe(started.elapsed(), figures, problem));
            }
            interrupt::leftovers().clear_progress_line();
        });
        match problem.objective() {
            None => inventory_pack::solve_with_progress(problem, options, |progress| {
                *latest() = Figures { best: progress.profit(), bound: progress.upper_bound() };
            })
            .map(Answer::MostProfit),
            Some(_) => inventory_pack::minimize_with_progress(problem, options, |progress| {
                *latest() = Figures { best: progress.value(), bound: progress.lower_bound() };
            })
            .map(Answer::Least),
        }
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

fn describe(elapsed: Duration, Figures { best, bound }: Figures, problem: &Problem) -> String {
    let found =
        best.map_or("no layout yet".into(), |best| format!("best {}", shown(problem, best)));
    let limit = bound.map_or(String::new(), |bound| format!("  bound {}", shown(problem, bound)));
    let gap = best.zip(bound).map_or(String::new(), |(best, bound)| {
        format!("  gap {:.2}%", 100.0 * best.abs_diff(bound) as f64 / best.max(bound).max(1) as f64)
    });
    format!("{:.1} s  {found}{limit}{gap}  (Ctrl-C stops here)", elapsed.as_secs_f64())
}
