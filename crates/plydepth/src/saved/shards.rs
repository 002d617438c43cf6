//! Deals the shards' records back into one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::entries::Entries;
use super::search_identity::SearchIdentity;
use super::spool::Spool;
use crate::{Error, Monitor, paths};
use plydepth_core::record::{Entry, ShardMark};

/// More shards go through a temporary file.
const MOST_OPEN_SHARDS: usize = 100;

/// What a first reading of a whole shard found.
struct Survey<'a> {
    path: &'a Path,
    search: SearchIdentity,
    last: ShardMark,
}

/// The entries of all shards of a run, in that run's order.
pub struct Merged {
    /// The one that the shards were made for.
    pub format: String,
    readers: Vec<Entries>,
    /// The spool takes the place of the readers, if they would be too many.
    spool: Option<Spool>,
    shards: usize,
    pub turns: std::ops::Range<usize>,
}

impl Merged {
    pub fn open(files: &[PathBuf], monitor: &Monitor) -> Result<Self, Error> {
        let mut shards = BTreeMap::new();
        for path in files {
            let Some(survey) = survey(path, monitor)? else { continue };
            let ShardMark { part, parts, .. } = survey.last;
            if let Some((_, first)) = shards.first_key_value() {
                survey.check_against(first)?;
            }
            if let Some(twin) = shards.insert(part, survey) {
                let one = twin.path.display();
                let other = path.display();
                return refuse(format!("shard {part}/{parts} is repeated: {one} and {other}"));
            }
        }
        let Some(ShardMark { parts, format, run: Some((positions, _)), .. }) =
            shards.values().next().map(|survey| survey.last.clone())
        else {
            return refuse("every file is empty".to_owned());
        };
        // With fewer positions than shards, the last shards are empty files.
        let is_missing = |&part: &u32| {
            !shards.contains_key(&part)
                && (u64::from(part) <= positions || part as usize > files.len())
        };
        if let Some(part) = (1..=parts).find(is_missing) {
            return refuse(format!("shard {part}/{parts} is missing or empty"));
        }
        if files.len() > parts as usize {
            return refuse(format!("there are {} files for {parts} shards", files.len()));
        }

        let mut readers: Vec<Entries> =
            shards.values().map(|shard| Entries::open(shard.path)).collect();
        let mut spool = (readers.len() > MOST_OPEN_SHARDS).then(Spool::new).transpose()?;
        if let Some(spool) = &mut spool {
            for reader in readers.drain(..) {
                spool.add_shard(reader.map(|entry| monitor.check().and(entry)))?;
            }
        }
        Ok(Self { format, readers, spool, shards: shards.len(), turns: 0..positions as usize })
    }
}

impl Iterator for Merged {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let shard = self.turns.next()? % self.shards;
        let next = match &mut self.spool {
            Some(spool) => spool.next_of(shard).map_err(Error::from).transpose(),
            None => self.readers[shard].next(),
        };
        let entry = next.unwrap_or_else(|| refuse(format!("shard {} lacks positions", shard + 1)));
        Some(entry.map(|entry| Entry { shard: None, ..entry }))
    }
}

fn refuse<T>(reason: String) -> Result<T, Error> {
    Err(Error::CannotMerge(reason))
}

/// Reads a whole shard, and returns what it found unless the file is empty.
fn survey<'a>(path: &'a Path, monitor: &Monitor) -> Result<Option<Survey<'a>>, Error> {
    let name = path.display();
    let mut found = None::<Survey>;
    if path == Path::new("-") || paths::is_special(path) {
        return refuse(format!("{name} is not a plain file, and shards are read twice"));
    }
    for entry in Entries::open(path) {
        let Entry { record, shard, .. } = monitor.check().and(entry)?;
        let Some(mark) = shard else {
            return refuse(format!("{name} is not a shard"));
        };
        let due = found.as_ref().map_or(mark.part.into(), |found| {
            found.last.position.saturating_add(found.last.parts.into())
        });
        if mark.position != due {
            return refuse(format!("{name} has position {} where {due} is due", mark.position));
        }
        let search = found.map_or_else(|| SearchIdentity::of(&record), |found| found.search);
        found = Some(Survey { path, search, last: mark });
    }
    let is_whole = |last: &ShardMark| {
        last.run.is_some_and(|(all, _)| last.position.saturating_add(last.parts.into()) > all)
    };
    match found {
        Some(survey) if !is_whole(&survey.last) => {
            refuse(format!("{name} is not finished; resume it first"))
        }
        found => Ok(found),
    }
}

impl Survey<'_> {
    fn check_against(&self, first: &Self) -> Result<(), Error> {
        let ours = &self.last;
        let theirs = &first.last;
        let difference = match self.search.difference(&first.search) {
            Some(difference) => difference,
            None if ours.parts != theirs.parts => {
                format!("{} shards, not {}", ours.parts, theirs.parts)
            }
            None if ours.format != theirs.format => {
                format!("format {}, not {}", ours.format, theirs.format)
            }
            None if ours.run != theirs.run => "other input or another selection".to_owned(),
            None => return Ok(()),
        };
        let ours = self.path.display();
        let theirs = first.path.display();
        refuse(format!("{ours} does not match {theirs}: it was written with {difference}"))
    }
}
