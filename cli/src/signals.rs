//! Stopping between two records, and surviving a limit on file size.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::console::Console;

static SIGNAL: AtomicU8 = AtomicU8::new(0);

/// As shells report a program that a signal ended.
pub fn exit_code() -> u8 {
    128 + SIGNAL.load(Relaxed)
}

/// From now on, Ctrl-C or a request to terminate cancels the job.
#[cfg(unix)]
pub fn cancel_on_signal(console: &Console, farewell: &'static str) -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    /// A job that is waiting for a pipe cannot notice, so it is ended after this.
    const GRACE: std::time::Duration = std::time::Duration::from_secs(2);

    // Caught, SIGXFSZ leaves the write to fail as it would on a full disk.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    let console = console.clone();
    let watch = move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            SIGNAL.store(signal as u8, Relaxed);
            console.monitor.cancel();
            std::thread::sleep(GRACE);
            crate::console::say(farewell);
            std::process::exit(exit_code().into());
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(not(unix))]
#[allow(clippy::unnecessary_wraps, reason = "as on Unix")]
pub fn cancel_on_signal(_: &Console, _: &'static str) -> std::io::Result<()> {
    Ok(())
}
