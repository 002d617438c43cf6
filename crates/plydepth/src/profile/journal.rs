//! The searches of a profile so far, from which an interrupted one goes on.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use plydepth_input::{Content, content_of};

use crate::analysis::Entry;
use crate::error::named;
use crate::render::json_line;
use crate::saved::Entries;
use crate::{Error, Monitor, Ply, Record, paths};
use plydepth_core::task::Task;

pub fn is_a_journal(file: &Path) -> bool {
    content_of(file) == Some(Content::Analysis)
}

/// A line of saved analysis for each position. Records are only ever added.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// The kind of search of each position that it had when it was opened.
    earlier: HashMap<(u64, Ply), String>,
}

impl Journal {
    /// Hands the tasks what an earlier run has left of them.
    pub fn open(path: &Path, tasks: &mut [Task], monitor: &Monitor) -> Result<Self, Error> {
        let has_records = paths::has_bytes(path);
        if has_records && !is_a_journal(path) {
            return Err(Error::CannotResume {
                file: path.to_owned(),
                reason: "it is no journal".to_owned(),
            });
        }
        let mut by_place: HashMap<_, _> =
            tasks.iter_mut().filter_map(|task| Some((task.place?, task))).collect();
        let mut earlier = HashMap::new();
        for entry in has_records.then(|| Entries::open(path)).into_iter().flatten() {
            monitor.check()?;
            // A line that a kill has torn is passed over.
            let entry: Entry = match entry {
                Err(Error::Table { .. }) => continue,
                entry => entry?,
            };
            let Some(place) = entry.record.context.game.zip(entry.record.context.ply) else {
                continue;
            };
            if let Some(task) = by_place.get_mut(&place).filter(|task| task.is_done_by(&entry)) {
                earlier.insert(place, entry.record.search_method());
                task.saved = Some(entry.record.into());
            }
        }
        let mut file = File::options().append(true).create(true).open(path).map_err(named(path))?;
        file.write_all(if has_records { b"\n" } else { b"" }).map_err(named(path))?;
        Ok(Self { path: path.to_owned(), file, earlier })
    }

    pub fn keep(&mut self, record: &Record) -> Result<(), Error> {
        let earlier =
            record.context.game.zip(record.context.ply).and_then(|place| self.earlier.get(&place));
        if earlier != Some(&record.search_method()) {
            self.file.write_all(json_line(record).as_bytes()).map_err(named(&self.path))?;
        }
        Ok(())
    }
}
