//! The terminal: warnings and the progress bar on standard error, and results on standard output.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use plydepth::render::printable;
use plydepth::{Monitor, Progress};

use crate::hints;

/// Unlike `eprintln!`, it does not panic on a closed pipe.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Shows a job's progress. The bar is only drawn on a terminal.
#[derive(Clone)]
pub struct Console {
    pub monitor: Monitor,
    bar: Bar,
}

#[derive(Clone)]
struct Bar(Arc<Mutex<ProgressBar>>);

impl Console {
    pub fn new() -> Self {
        let bar = Bar(Arc::new(Mutex::new(ProgressBar::hidden())));
        let listener = bar.clone();
        let monitor = Monitor::new(move |progress| listener.show(progress));
        Self { monitor: monitor.count_ahead(io::stderr().is_terminal()), bar }
    }

    pub fn finish(&self) {
        self.bar.get().finish_and_clear();
    }

    pub fn say(&self, line: impl Display) {
        self.bar.get().suspend(|| say(&line.to_string()));
    }

    /// Says something only on a terminal, so that scripts do not hear it.
    pub fn tell(&self, line: impl Display) {
        if io::stderr().is_terminal() {
            self.say(line);
        }
    }

    /// Standard output, which takes the bar off the screen while it writes.
    pub fn stdout(&self) -> Box<dyn Write> {
        if io::stdout().is_terminal() { Box::new(self.bar.clone()) } else { Box::new(io::stdout()) }
    }
}

impl Bar {
    fn get(&self) -> ProgressBar {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn show(&self, progress: Progress) {
        let bar = self.get();
        let style =
            |template| ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
        match progress {
            Progress::Stage(unit) => {
                bar.finish_and_clear();
                let next = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
                let next = next
                    .with_style(style("{spinner} {human_pos} {msg} in {elapsed}"))
                    .with_message(unit);
                *self.0.lock().unwrap_or_else(PoisonError::into_inner) = next;
            }
            Progress::Total(total) => {
                bar.set_style(style("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left"));
                bar.set_length(total);
            }
            Progress::Step => bar.inc(1),
            // A script whose input was faultless hears nothing.
            Progress::Read(counts) if counts.warnings > 0 || io::stderr().is_terminal() => {
                bar.suspend(|| say(&counts.to_string()));
            }
            Progress::Notice(notice) => {
                bar.suspend(|| say(&format!("warning: {notice}{}", hints::for_notice(&notice))));
            }
            _ => {}
        }
    }
}

impl Write for Bar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.get().suspend(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
