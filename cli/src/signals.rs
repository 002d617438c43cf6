//! Stopping between two records, and surviving a limit on file size.

/// From now on, Ctrl-C or a request to terminate says `farewell` and exits once no write is half done.
#[cfg(unix)]
pub fn stop_cleanly(farewell: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    /// Shells add it to the number of the signal that ended a program.
    const SIGNALLED: i32 = 128;

    // Caught, SIGXFSZ leaves the write to fail as it would on a full disk.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            farewell();
            plydepth_runs::between_writes(|| std::process::exit(SIGNALLED + signal));
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn stop_cleanly(_: impl Fn() + Send + 'static) -> std::io::Result<()> {
    Ok(())
}
