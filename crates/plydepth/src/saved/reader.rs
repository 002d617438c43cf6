//! Reads saved analysis.

use std::path::{Path, PathBuf};

use plydepth_input::Streams;

use super::entries::Entries;
use super::shards::Merged;
use crate::{Error, Monitor, paths};
use plydepth_core::record::Entry;

/// The entries of some files, of which some may be the shards of a run.
#[derive(Default)]
pub struct Saved {
    entries: Entries,
    /// The shards of a run, which come before the streams.
    merged: Option<Box<Merged>>,
    /// A shard alone has only some moves of each game, so most jobs cannot read one.
    refuses_shards: bool,
}

impl Saved {
    pub fn open(path: &Path) -> Self {
        Self { entries: Entries::open(path), ..Self::default() }
    }

    /// Reads `files` after `streams`. Those that are shards must make up a whole run.
    pub fn with_shards_merged(
        mut streams: Streams,
        files: Vec<PathBuf>,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let first_entry =
            |file: &PathBuf| paths::is_plain(file).then(|| Entries::open(file).next());
        let is_shard = |file: &PathBuf| {
            matches!(first_entry(file), Some(Some(Ok(Entry { shard: Some(_), .. }))))
        };
        let has_shards = files.iter().any(is_shard);
        // A run with fewer positions than shards leaves some of them empty.
        let belongs = |file: &PathBuf| {
            has_shards && (is_shard(file) || matches!(first_entry(file), Some(None)))
        };
        let (shards, others): (Vec<_>, Vec<_>) = files.into_iter().partition(belongs);
        let merged = has_shards.then(|| Merged::open(&shards, monitor)).transpose()?.map(Box::new);
        streams.prefers_analysis = true;
        Ok(Self {
            merged,
            refuses_shards: true,
            entries: Entries::new(streams.followed_by(others)),
        })
    }

    /// Reads ahead on so many threads, for a job that needs all of the input before it gives anything.
    pub fn ahead(mut self, threads: usize) -> Self {
        self.entries.threads = threads;
        self
    }

    /// Numbers the games of later files on from those of earlier ones, as one run over all of them would.
    pub fn renumbered(self) -> impl Iterator<Item = Result<Entry, Error>> {
        let mut last = None;
        let mut offset = 0_u64;
        self.map(move |entry| {
            let mut entry = entry?;
            if let Some(place) = entry.record.context.game.zip(entry.record.context.ply) {
                if let Some((game, _)) = last.replace(place).filter(|&earlier| earlier >= place) {
                    offset = offset.saturating_add(game);
                }
                entry.record.context.game = Some(place.0.saturating_add(offset));
            }
            Ok(entry)
        })
    }
}

impl Iterator for Saved {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(entry) = self.merged.as_mut().and_then(Iterator::next) {
            return Some(entry);
        }
        Some(match self.entries.next()? {
            Ok(Entry { shard: Some(_), .. }) if self.refuses_shards => Err(Error::CannotMerge(
                "shards must be plain files, and not in a pipe or an archive".to_owned(),
            )),
            entry => entry,
        })
    }
}
