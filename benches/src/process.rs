//! What a whole command costs.

use std::fmt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Ours {
    /// The program, from `cargo build --release`
    #[arg(long, default_value = "target/release/plydepth", value_parser = crate::from_root)]
    plydepth: PathBuf,
}

impl Ours {
    pub fn command(&self) -> Command {
        Command::new(&self.plydepth)
    }
}

pub struct Cost {
    pub seconds: f64,
    /// The peak of resident memory, where Linux tells it.
    pub kilobytes: u64,
}

impl Cost {
    pub fn of(command: &mut Command) -> Result<Self> {
        let started = Instant::now();
        let name = format!("{command:?}");
        let spawned = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut child = spawned.context(name.clone())?;
        let mut kilobytes = 0;
        loop {
            if let Some(status) = child.try_wait()? {
                ensure!(status.success(), "{name} failed");
                return Ok(Self { seconds: started.elapsed().as_secs_f64(), kilobytes });
            }
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
            let peak = status.ok().and_then(|status| {
                status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
            });
            kilobytes = peak.unwrap_or(kilobytes);
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.2} s, {:.1} MB", self.seconds, self.kilobytes as f64 / 1024.0)
    }
}
