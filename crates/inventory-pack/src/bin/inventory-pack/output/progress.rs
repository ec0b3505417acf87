//! A line on the terminal that follows a long search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use inventory_pack::request::{self, Progress, Solving};
use inventory_pack::workshop::{CutPlan, Job};
use inventory_pack::{Answer, CutError, Options, Problem};
use itertools::Itertools;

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
) -> Result<Answer, request::Error> {
    follow(started, |show| Ok(Solving::new(problem, options)?.finish(|now| show(describe(now)))))
}

/// Plans a job, and shows progress when standard error is a terminal.
pub(crate) fn plan<'a>(
    job: &'a Job,
    options: &Options,
    started: Instant,
) -> Result<CutPlan<'a>, CutError> {
    let mut batches = vec![(None, None); job.batches().len()];
    follow(started, |show| {
        job.plan_with_progress(options, |progress| {
            batches[progress.batch()] = (progress.value(), progress.lower_bound());
            show(describe_batches(&batches));
        })
    })
}

/// Runs a search, and keeps the last words that it gave on a line of the terminal.
fn follow<T>(started: Instant, search: impl FnOnce(&(dyn Fn(String) + Sync)) -> T) -> T {
    if !Term::stderr().is_term() || console::is_dumb() {
        return search(&drop);
    }
    let latest = Mutex::new(describe(Progress::default()));
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let (seconds, words) = (started.elapsed().as_secs_f64(), latest().clone());
                show(&format!("{seconds:.1} s  {words}  (Ctrl-C stops here)"));
            }
            clear_line();
        });
        search(&|words| *latest() = words)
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

fn describe(Progress { best, bound, gap, .. }: Progress) -> String {
    let found = best.map_or("no layout yet".into(), |best| format!("best {best}"));
    let limit = bound.map(|bound| format!("bound {bound}"));
    let gap = gap.map(|gap| format!("gap {:.2}%", 100.0 * gap));
    [Some(found), limit, gap].into_iter().flatten().join("  ")
}

fn describe_batches(batches: &[(Option<u64>, Option<u64>)]) -> String {
    let proven = batches.iter().filter(|(best, bound)| best.is_some() && best == bound).count();
    let best = batches.iter().map(|&(best, _)| best).fold_options(0, u64::saturating_add);
    let bound = batches.iter().map(|&(_, bound)| bound).fold_options(0, u64::saturating_add);
    let gap = best.zip(bound).map_or(String::new(), |(best, bound)| {
        format!("  gap {:.2}%", 100.0 * best.abs_diff(bound) as f64 / best.max(1) as f64)
    });
    format!("materials proven: {proven} of {}{gap}", batches.len())
}
