//! An output with what it takes to resume it.
//!
//! Resuming writes the whole output again, from saved records for as long as they last, and the
//! file checks those bytes against its own. So every format resumes in the same way. JSON lines are
//! their own saved records; other formats keep a journal of them until the run is done.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use plydepth::Record;
use plydepth::internal::Saved;
use plydepth::internal::input::Lines;
use plydepth_report::Layout;

use crate::file::Old;
use crate::manifest::{Manifest, Stamp};
use crate::{Error, Output, named};

pub struct Store {
    output: Output,
    /// None where nothing can be resumed: standard output, a pipe or a device.
    keeper: Option<Keeper>,
}

struct Keeper {
    path: PathBuf,
    manifest: Manifest,
    is_manifest_written: bool,
    needs_journal: bool,
    journal: Option<Output>,
    resumes: bool,
}

/// What an earlier run left.
pub enum Earlier {
    Finished,
    /// With whether the manifest vouches for them.
    Records(Box<dyn Iterator<Item = Record>>, bool),
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    path.with_added_extension(ending)
}

impl Store {
    pub fn open(
        path: Option<&Path>,
        layout: Layout,
        (settings, inputs): (Stamp, &[PathBuf]),
        on_wait: impl FnOnce(),
    ) -> Result<Self, Error> {
        let mut output = Output::open(path, layout)?;
        let Some((path, file)) = path.zip(output.file.as_mut()).filter(|(_, file)| file.is_plain())
        else {
            return Ok(Self { output, keeper: None });
        };
        file.lock(on_wait)?;
        let keeper = Keeper {
            path: path.to_owned(),
            manifest: Manifest::new(settings, inputs)?,
            is_manifest_written: false,
            needs_journal: layout != Layout::Jsonl,
            journal: None,
            resumes: false,
        };
        Ok(Self { output, keeper: Some(keeper) })
    }

    pub fn resume(&mut self, name: &Path) -> Result<Earlier, Error> {
        let refusal = |reason| Error::CannotResume { file: name.to_owned(), reason };
        let Some((keeper, file)) = self.keeper.as_mut().zip(self.output.file.as_mut()) else {
            return Err(refusal("it is not a plain file".to_owned()));
        };
        keeper.resumes = true;
        let journal = beside(&keeper.path, "journal");
        if file.old_bytes_ahead() == 0 && !journal.exists() {
            return Ok(Earlier::Records(Box::new(std::iter::empty()), false));
        }
        let earlier = Manifest::read(&beside(&keeper.path, "resume")).map_err(refusal)?;
        if let Some(reason) =
            earlier.as_ref().and_then(|earlier| earlier.objection_to(&keeper.manifest))
        {
            return Err(refusal(reason));
        }
        let is_sure = earlier.as_ref().is_some_and(Manifest::is_sure);
        if is_sure
            && earlier.as_ref().and_then(|earlier| earlier.finished) == Some(file.old_bytes_ahead())
        {
            remove(&journal)?;
            return Ok(Earlier::Finished);
        }
        file.old = if is_sure { Old::Mended } else { Old::Checked };
        let source = match (keeper.needs_journal, earlier.is_some() && journal.exists()) {
            (false, _) => &keeper.path,
            (true, false) => return Ok(Earlier::Records(Box::new(std::iter::empty()), is_sure)),
            (true, true) => {
                keeper.open_journal(Old::Mended)?;
                &journal
            }
        };
        Ok(Earlier::Records(whole_records(source)?, is_sure))
    }

    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        if let Some((keeper, file)) = self.keeper.as_mut().zip(self.output.file.as_mut()) {
            if file.old == Old::Replaced && !keeper.is_manifest_written {
                // In this order, no instant has a manifest beside the bytes of another run.
                remove(&beside(&keeper.path, "resume"))?;
                file.flush()?;
            }
            if keeper.needs_journal && keeper.journal.is_none() {
                keeper.open_journal(Old::Replaced)?;
            }
            keeper.journal.as_mut().map_or(Ok(()), |journal| journal.write(record))?;
            if !keeper.is_manifest_written
                && (file.old != Old::Checked || file.old_bytes_ahead() == 0)
            {
                keeper.manifest.write(&beside(&keeper.path, "resume"))?;
                keeper.is_manifest_written = true;
            }
        }
        self.output.write(record)
    }

    /// A run that resumes keeps its manifest, so that it can be repeated at no cost.
    pub fn finish(mut self, is_complete: bool) -> io::Result<()> {
        let length = self.output.finish()?;
        let Some(mut keeper) = self.keeper else { return Ok(()) };
        if keeper.resumes && is_complete {
            keeper.manifest.finished = Some(length);
            keeper.manifest.write(&beside(&keeper.path, "resume"))?;
        } else {
            remove(&beside(&keeper.path, "resume"))?;
        }
        drop(keeper.journal);
        remove(&beside(&keeper.path, "journal"))
    }

    /// After the input has failed: what was searched is written out, if that destroys nothing.
    pub fn salvage(mut self) -> io::Result<()> {
        let is_safe = self.output.file.as_ref().is_none_or(|file| file.old_bytes_ahead() == 0);
        if is_safe { self.output.finish().map(drop) } else { Ok(()) }
    }
}

impl Keeper {
    fn open_journal(&mut self, old: Old) -> io::Result<()> {
        let mut journal = Output::open(Some(&beside(&self.path, "journal")), Layout::Jsonl)?;
        journal.file.iter_mut().for_each(|file| file.old = old);
        self.journal = Some(journal);
        Ok(())
    }
}

/// Those that the file holds now, up to the first that is torn.
fn whole_records(path: &Path) -> io::Result<Box<dyn Iterator<Item = Record>>> {
    let file = File::open(path).map_err(named(path))?;
    let length = file.metadata()?.len();
    let lines = Lines::new(&path.display().to_string(), file.take(length));
    Ok(Box::new(lines.into_iter().flat_map(Saved::new).map_while(Result::ok)))
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(named(path)(cause)),
        _ => Ok(()),
    }
}
