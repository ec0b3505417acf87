//! A line on the terminal that follows a long search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use inventory_pack::workshop::{CutPlan, Job};
use inventory_pack::{CutError, Options, Problem, SolveError};
use itertools::Itertools;

use crate::answer::{Answer, Figures, shown};

/// A search that ends sooner shows nothing.
const TICK: Duration = Duration::from_millis(150);

/// Columns kept free for the `^C` that a terminal echoes. If that wrapped, the cursor would leave the
/// line, and clearing would miss it.
const ECHO_COLUMNS: usize = 5;

static IS_SHOWN: AtomicBool = AtomicBool::new(false);

/// Solves, and shows progress when standard error is a terminal.
pub(crate) fn solve(
    problem: &Problem,
    options: &Options,
    started: Instant,
) -> Result<Answer, SolveError> {
    if !is_watched() {
        return match problem.objective() {
            None => inventory_pack::solve(problem, options).map(Answer::MostProfit),
            Some(_) => inventory_pack::minimize(problem, options).map(Answer::Least),
        };
    }
    let latest = Mutex::new(Figures::default());
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    let search = || match problem.objective() {
        None => inventory_pack::solve_with_progress(problem, options, |progress| {
            *latest() = Figures { best: progress.profit(), bound: progress.upper_bound() };
        })
        .map(Answer::MostProfit),
        Some(_) => inventory_pack::minimize_with_progress(problem, options, |progress| {
            *latest() = Figures { best: progress.value(), bound: progress.lower_bound() };
        })
        .map(Answer::Least),
    };
    follow(started, || describe(*latest(), problem), search)
}

/// Plans a job, and shows progress when standard error is a terminal.
pub(crate) fn plan<'a>(
    job: &'a Job,
    options: &Options,
    started: Instant,
) -> Result<CutPlan<'a>, CutError> {
    if !is_watched() {
        return job.plan(options);
    }
    let latest = Mutex::new(vec![Figures::default(); job.batches().len()]);
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    let search = || {
        job.plan_with_progress(options, |progress| {
            latest()[progress.batch()] =
                Figures { best: progress.value(), bound: progress.lower_bound() };
        })
    };
    follow(started, || describe_batches(&latest()), search)
}

fn is_watched() -> bool {
    Term::stderr().is_term() && !console::is_dumb()
}

/// Shows how things stand for as long as the search runs.
fn follow<T>(
    started: Instant,
    standing: impl Fn() -> String + Send,
    search: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let seconds = started.elapsed().as_secs_f64();
                show(&format!("{seconds:.1} s  {}  (Ctrl-C stops here)", standing()));
            }
            clear_line();
        });
        search()
    })
}

fn show(line: &str) {
    let terminal = Term::buffered_stderr();
    let columns = usize::from(terminal.size().1).saturating_sub(ECHO_COLUMNS);
    IS_SHOWN.store(true, Ordering::Relaxed);
    // A terminal that fails is no reason to stop the search.
    let _ = (terminal.clear_line())
        .and_then(|()| terminal.write_str(&console::truncate_str(line, columns, "")))
        .and_then(|()| terminal.flush());
}

pub(crate) fn clear_line() {
    if IS_SHOWN.swap(false, Ordering::Relaxed) {
        let _ = Term::stderr().clear_line();
    }
}

fn describe(Figures { best, bound }: Figures, problem: &Problem) -> String {
    let found =
        best.map_or("no layout yet".into(), |best| format!("best {}", shown(problem, best)));
    let limit = bound.map_or(String::new(), |bound| format!("  bound {}", shown(problem, bound)));
    format!("{found}{limit}{}", gap(best, bound))
}

fn describe_batches(batches: &[Figures]) -> String {
    let proven = batches.iter().filter(|own| own.best.is_some() && own.best == own.bound).count();
    let best = batches.iter().map(|own| own.best).fold_options(0, u64::saturating_add);
    let bound = batches.iter().map(|own| own.bound).fold_options(0, u64::saturating_add);
    format!("materials proven: {proven} of {}{}", batches.len(), gap(best, bound))
}

fn gap(best: Option<u64>, bound: Option<u64>) -> String {
    best.zip(bound).map_or(String::new(), |(best, bound)| {
        format!("  gap {:.2}%", 100.0 * best.abs_diff(bound) as f64 / best.max(bound).max(1) as f64)
    })
}
