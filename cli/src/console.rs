//! Standard error: warnings and the progress bar.

use std::fmt::Display;
use std::io::{IsTerminal, Write};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use plydepth::Event;
use plydepth::internal::printable;
use plydepth_runs::Step;

/// Unlike `eprintln!`, it does not panic on a closed pipe.
pub fn say(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(line));
}

/// For people; scripts do not hear it.
pub fn tell(line: &str) {
    if std::io::stderr().is_terminal() {
        say(line);
    }
}

pub fn warn(warning: &dyn Display) {
    say(&format!("warning: {warning}"));
}

/// Shows only on a terminal, and is gone when dropped.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
}

impl Progress {
    pub fn new(unit: &'static str) -> Self {
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
        let progress = Self { bar: bar.with_finish(indicatif::ProgressFinish::AndClear), unit };
        progress.set_template(&format!("{{spinner}} {{human_pos}} {unit} in {{elapsed}}"));
        progress
    }

    pub fn is_shown(&self) -> bool {
        !self.bar.is_hidden()
    }

    /// From now on the time left is shown.
    pub fn set_total(&self, total: usize) {
        self.bar.set_length(total as u64);
        self.set_template(&format!(
            "{{wide_bar}} {{human_pos}}/{{human_len}} {}, {{eta}} left",
            self.unit
        ));
    }

    pub fn advance(&self, steps: u64) {
        self.bar.inc(steps);
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn around<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }

    pub fn warn(&self, warning: &dyn Display) {
        self.around(|| warn(warning));
    }

    /// Warns of whatever is no record.
    pub fn report(&self, event: &Event) {
        match event {
            Event::Warning(warning) => self.warn(warning),
            Event::Restarted(fault) => self.warn(&format_args!("{fault}; restarting it")),
            Event::Failed(fault) => self.warn(&format_args!("{fault}; the position is left out")),
            _ => {}
        }
    }

    pub fn step(&self, step: Step) {
        match step {
            Step::Waiting => self.warn(&"another run is writing the output; waiting for it"),
            Step::Position(write) => {
                self.around(write);
                self.advance(1);
            }
            Step::Event(event) => self.report(&event),
        }
    }

    /// Makes Ctrl-C clear the bar and end the run between two writes.
    pub fn stop_cleanly(&self, can_resume: bool) -> std::io::Result<()> {
        let progress = self.clone();
        crate::signals::stop_cleanly(move || {
            progress.finish();
            say(if can_resume { "stopped; --resume goes on" } else { "stopped" });
        })
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    fn set_template(&self, template: &str) {
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
        }
    }
}
