//! Ctrl-C and SIGTERM. The first one ends a search early; any other ends the process, which leaves
//! nothing behind.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, mem, process};

use console::Term;
use inventory_pack::CancelToken;

/// Signals this close together are one request: `timeout` signals a command and then its group.
const SAME_REQUEST: Duration = Duration::from_millis(100);

/// Shells report this plus the signal's number for a program that a signal ended.
const SIGNAL_STATUS: i32 = 128;

static SEARCH: OnceLock<CancelToken> = OnceLock::new();
static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();
static LEFTOVERS: Mutex<Leftovers> =
    Mutex::new(Leftovers { temporary_files: Vec::new(), has_progress_line: false });

/// What must be tidied away if a signal ends the process.
pub(crate) struct Leftovers {
    pub(crate) temporary_files: Vec<PathBuf>,
    pub(crate) has_progress_line: bool,
}

impl Leftovers {
    pub(crate) fn clear_progress_line(&mut self) {
        if mem::take(&mut self.has_progress_line) {
            let _ = Term::stderr().clear_line();
        }
    }
}

/// No signal ends the process while this is held.
pub(crate) fn leftovers() -> MutexGuard<'static, Leftovers> {
    watch_signals();
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A token that the first signal from now on cancels.
pub(crate) fn cancel_token() -> CancelToken {
    let token = SEARCH.get_or_init(CancelToken::new).clone();
    watch_signals();
    token
}

fn on_signal(signal: i32) {
    if let Some(search) = SEARCH.get()
        && FIRST_SIGNAL.get_or_init(Instant::now).elapsed() < SAME_REQUEST
    {
        return search.cancel();
    }
    let mut leftovers = leftovers();
    leftovers.clear_progress_line();
    for path in &leftovers.temporary_files {
        let _ = fs::remove_file(path);
    }
    // A shell leaves a loop of commands only if the signal itself ends one.
    #[cfg(unix)]
    if SEARCH.get().is_none() {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(SIGNAL_STATUS + signal);
}

/// If this fails a signal just ends the process, which is no reason to refuse to work.
fn watch_signals() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // SIGHUP is left alone, so that `nohup` keeps a long search running.
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGINT, SIGTERM};
            let _ =
                signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).and_then(|mut signals| {
                    std::thread::Builder::new().spawn(move || signals.forever().for_each(on_signal))
                });
        }
        #[cfg(not(unix))]
        {
            const SIGINT: i32 = 2;
            let _ = ctrlc::set_handler(|| on_signal(SIGINT));
        }
    });
}
