//! Signals. The first Ctrl-C or SIGTERM ends a search early, and a second one ends the process.
//!
//! Every other signal does what it always does, so `nohup` still works. None can leave a temporary file
//! behind, as those exist only while signals are [held back](undisturbed).

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use inventory_pack::CancelToken;
#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal};

use crate::output::progress;

/// Signals this close together are one request: `timeout` signals a command and then its group.
const SAME_REQUEST: Duration = Duration::from_millis(100);

/// Shells report this plus the signal's number for a program that a signal ended.
const SIGNAL_STATUS: i32 = 128;

static SEARCH: OnceLock<CancelToken> = OnceLock::new();
static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();
/// Whoever holds this is not interrupted by [`on_signal`].
static UNDISTURBED: Mutex<()> = Mutex::new(());

/// A token that the first signal from now on cancels. Call it before any other thread is started.
pub(crate) fn cancel_token() -> CancelToken {
    let token = SEARCH.get_or_init(CancelToken::new).clone();
    watch_signals();
    token
}

/// Does a short task, and lets signals act only after it. No search may be running.
pub(crate) fn undisturbed<T>(task: impl FnOnce() -> T) -> T {
    let _watcher_waits = UNDISTURBED.lock().unwrap_or_else(PoisonError::into_inner);
    with_signals_blocked(task)
}

fn on_signal(signal: i32) {
    if let Some(search) = SEARCH.get()
        && FIRST_SIGNAL.get_or_init(Instant::now).elapsed() < SAME_REQUEST
    {
        return search.cancel();
    }
    let _nothing_is_half_done = UNDISTURBED.lock();
    progress::clear_line();
    std::process::exit(SIGNAL_STATUS + signal);
}

#[cfg(unix)]
fn with_signals_blocked<T>(task: impl FnOnce() -> T) -> T {
    let before = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK);
    let result = task();
    let _ = before.and_then(|before| before.thread_set_mask());
    result
}

/// If this fails a signal just ends the process, which is no reason to refuse to work.
#[cfg(unix)]
fn watch_signals() {
    let watched = Signal::SIGINT | Signal::SIGTERM;
    let watch = move || {
        while let Ok(signal) = watched.wait() {
            on_signal(signal as i32);
        }
    };
    // A thread inherits what is blocked: the watcher everything, and the search's threads what is watched.
    let _ = watched.thread_block();
    if with_signals_blocked(|| std::thread::Builder::new().spawn(watch)).is_err() {
        let _ = watched.thread_unblock();
    }
}

#[cfg(not(unix))]
fn with_signals_blocked<T>(task: impl FnOnce() -> T) -> T {
    watch_signals();
    task()
}

#[cfg(not(unix))]
fn watch_signals() {
    const SIGINT: i32 = 2;
    let _ = ctrlc::set_handler(|| on_signal(SIGINT));
}
