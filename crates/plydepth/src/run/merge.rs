//! Deals the shards' records back into one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::identity::Provenance;
use super::output::{Output, Target};
use super::paths;
use super::spool::Spool;
use crate::analysis::entry::{Entry, ShardMark};
use crate::analysis::saved::Saved;
use crate::render::writer::Renderer;
use crate::{Error, Format, Monitor};

/// More shards go through a temporary file.
const MOST_OPEN_SHARDS: usize = 100;

/// What a first reading of a whole shard found.
struct Survey<'a> {
    path: &'a Path,
    provenance: Provenance,
    last: ShardMark,
}

/// Joins shards, in any order, into what one run would have written.
///
/// Without a `format`, it writes the one that the shards were made for; if that is text, the
/// default, the target's name may choose another.
///
/// # Errors
/// Unless the shards are all there, whole and of one run. Nothing is written then.
pub fn merge(
    files: &[PathBuf],
    format: Option<Format>,
    target: impl Into<Target>,
    monitor: &Monitor,
) -> Result<(), Error> {
    let target = target.into();
    let named = if format.is_some() { None } else { target.checked_format()? };
    let mut output = Output::create(target, files, monitor)?;
    let merged = Merged::open(files, monitor)?;
    let asked: Format = merged
        .format
        .parse()
        .or_else(|_| refuse(format!("there is no format {:?}", merged.format)))?;
    let mut renderer =
        Renderer::new(format.or(named.filter(|_| asked == Format::Text)).unwrap_or(asked));
    monitor.stage("positions", Some(merged.turns.len()));
    for entry in merged {
        output.write(renderer.add(&monitor.check().and(entry)?)?)?;
        monitor.step();
    }
    output.finish_with(renderer.finish()?)
}

/// The entries of all shards of a run, in that run's order.
pub struct Merged {
    /// The one that the shards were made for.
    format: String,
    readers: Vec<Saved>,
    /// In the place of the readers, if they would be too many.
    spool: Option<Spool>,
    shards: usize,
    turns: std::ops::Range<usize>,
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
                let (one, other) = (twin.path.display(), path.display());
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

        let mut readers: Vec<Saved> =
            shards.values().map(|shard| Saved::open(shard.path)).collect();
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

/// None for an empty file.
fn survey<'a>(path: &'a Path, monitor: &Monitor) -> Result<Option<Survey<'a>>, Error> {
    let (name, mut found) = (path.display(), None::<Survey>);
    if path == Path::new("-") || paths::is_special(path) {
        return refuse(format!("{name} is not a plain file, and shards are read twice"));
    }
    for entry in Saved::open(path) {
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
        let provenance = found.map_or_else(|| Provenance::of(&record), |found| found.provenance);
        found = Some(Survey { path, provenance, last: mark });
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
        let (own, theirs) = (&self.last, &first.last);
        let difference = match self.provenance.difference(&first.provenance) {
            Some(difference) => difference,
            None if own.parts != theirs.parts => {
                format!("{} shards, not {}", own.parts, theirs.parts)
            }
            None if own.format != theirs.format => {
                format!("format {}, not {}", own.format, theirs.format)
            }
            None if own.run != theirs.run => "other input or another selection".to_owned(),
            None => return Ok(()),
        };
        let (own, theirs) = (self.path.display(), first.path.display());
        refuse(format!("{own} does not match {theirs}: it was written with {difference}"))
    }
}
