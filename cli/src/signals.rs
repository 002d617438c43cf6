//! Stopping between two records, and surviving a limit on file size.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use signal_hook::consts::SIGINT;

use crate::console::Console;

static SIGNAL: AtomicU8 = AtomicU8::new(0);

/// Returns the code by which shells report a program that a signal ended.
pub fn exit_code() -> u8 {
    128 + SIGNAL.load(Relaxed)
}

/// From now on, Ctrl-C or a request to terminate cancels the job.
#[cfg(unix)]
pub fn cancel_on_signal(console: &Console, farewell: &'static str) -> std::io::Result<()> {
    use signal_hook::consts::{SIGTERM, SIGXFSZ};

    // Caught, SIGXFSZ leaves the write to fail as it would on a full disk.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    let console = console.clone();
    let watch = move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            cancel(&console, signal, farewell);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Makes Ctrl-C cancel the job on Windows, where a handler can only raise a flag.
#[cfg(not(unix))]
pub fn cancel_on_signal(console: &Console, farewell: &'static str) -> std::io::Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;
    const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

    let is_raised = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, Arc::clone(&is_raised))?;
    let console = console.clone();
    let watch = move || {
        while !is_raised.load(Relaxed) {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        cancel(&console, SIGINT, farewell);
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

fn cancel(console: &Console, signal: i32, farewell: &str) {
    /// A job that is waiting for a pipe cannot notice, so it is ended after this.
    const GRACE: Duration = Duration::from_secs(2);
    SIGNAL.store(signal as u8, Relaxed);
    console.monitor.cancel();
    std::thread::sleep(GRACE);
    crate::console::say(farewell);
    std::process::exit(exit_code().into());
}
