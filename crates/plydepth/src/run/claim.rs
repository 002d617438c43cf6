//! The sole right to write an output, and the renames that keep earlier results safe.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use crate::error::named;
use crate::{Error, Monitor, Notice};
use crate::{manifest, paths};

const BETWEEN_TRIES: Duration = Duration::from_millis(20);

pub struct Claim {
    pub target: PathBuf,
    pub monitor: Monitor,
    _lock: Handle,
}

/// Refuses an output that is an input, or that exists and cannot be written.
pub fn check(target: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let footprint = paths::Footprint::of(target);
    if let Some(input) = inputs.iter().find(|input| footprint.contains(input)) {
        return Err(Error::WouldOverwrite(
            if input == Path::new("-") { target } else { input }.to_owned(),
        ));
    }
    if target.is_file() || target.is_dir() {
        File::options().write(true).open(target).map_err(named(target))?;
    }
    Ok(())
}

impl Claim {
    /// Waits for any other job that has it. Where the file system has no locks, it goes on.
    pub fn new(target: &Path, inputs: &[PathBuf], monitor: &Monitor) -> Result<Self, Error> {
        check(target, inputs)?;
        let resolved = paths::resolved(target);
        let mut has_waited = false;
        let path = paths::lock(&resolved);
        loop {
            let file = File::options()
                .append(true)
                .read(true)
                .create(true)
                .open(&path)
                .map_err(named(target))?;
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                // The job before may have removed this file since we opened it.
                let lock = Handle::from_file(file)?;
                if Handle::from_path(&path).is_ok_and(|current| current == lock) {
                    return Ok(Self { target: resolved, monitor: monitor.clone(), _lock: lock });
                }
            } else if !std::mem::replace(&mut has_waited, true) {
                monitor.notice(Notice::Waiting(target.to_owned()));
            }
            monitor.check()?;
            std::thread::sleep(BETWEEN_TRIES);
        }
    }

    pub fn staging(&self) -> PathBuf {
        paths::staging(&self.target)
    }

    pub fn has_finished_file(&self) -> bool {
        paths::has_bytes(&self.target) && !manifest::is_unfinished(&self.target)
    }

    /// Moves whatever earlier jobs left unfinished out of the way.
    pub fn start_anew(&self) -> io::Result<()> {
        if !self.has_finished_file() {
            self.set_aside(&self.target)?;
        }
        self.set_aside(&self.staging())
    }

    /// Keeps a copy of a finished file that has changed since. Its owner may have edited it.
    pub fn keep_copy(&self, path: &Path) -> io::Result<()> {
        let copy = paths::aside(&self.target);
        fs::copy(path, &copy)
            .and_then(|_| File::options().write(true).open(&copy)?.sync_all())
            .map_err(named(&copy))?;
        self.monitor.notice(Notice::Damaged(copy));
        Ok(())
    }

    fn set_aside(&self, path: &Path) -> io::Result<()> {
        let files = paths::run_files(path);
        if files.iter().any(|file| paths::has_bytes(file)) {
            let aside = paths::aside(&self.target);
            // The manifest goes last: an output without one counts as finished.
            for place in [0, 2, 1] {
                move_if_there(&files[place], &paths::run_files(&aside)[place])?;
            }
            self.monitor.notice(Notice::SetAside(aside));
        }
        Ok(())
    }

    /// Puts the finished staging file, with any manifest, in the target's place.
    pub fn publish(&self) -> io::Result<()> {
        let staging = self.staging();
        let target = &self.target;
        if let Ok(old) = fs::metadata(target) {
            fs::set_permissions(&staging, old.permissions()).map_err(named(target))?;
        }
        remove(&paths::manifest(target))?;
        fs::rename(&staging, target).map_err(named(target))?;
        move_if_there(&paths::manifest(&staging), &paths::manifest(target))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(paths::lock(&self.target));
    }
}

fn move_if_there(from: &Path, to: &Path) -> io::Result<()> {
    unless_missing(fs::rename(from, to)).map_err(named(from))
}

pub fn remove(path: &Path) -> io::Result<()> {
    unless_missing(fs::remove_file(path)).map_err(named(path))
}

fn unless_missing(outcome: io::Result<()>) -> io::Result<()> {
    outcome
        .or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}
