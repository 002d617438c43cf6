//! Deals the shards' records back into one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plydepth::internal::{Saved, ShardMark};
use plydepth_report::Layout;

use crate::manifest::Stamp;
use crate::{Error, Output};

/// What a first reading of a whole shard found.
struct Survey<'a> {
    path: &'a Path,
    stamp: Stamp,
    last: ShardMark,
}

/// Nothing is written unless the shards are all there, whole, and of one run.
///
/// # Errors
/// If they are not, or a file cannot be read or written.
pub fn merge(files: &[PathBuf], output: Option<&Path>) -> Result<(), Error> {
    let mut shards = BTreeMap::new();
    for path in files {
        let Some(survey) = survey(path)? else { continue };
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
        !shards.contains_key(&part) && (u64::from(part) <= positions || part as usize > files.len())
    };
    if let Some(part) = (1..=parts).find(is_missing) {
        return refuse(format!("shard {part}/{parts} is missing or empty"));
    }
    if files.len() > parts as usize {
        return refuse(format!("there are {} files for {parts} shards", files.len()));
    }

    let layout: Layout = format.parse().map_err(Error::CannotMerge)?;
    let mut readers =
        shards.values().map(|shard| Saved::open(shard.path)).collect::<Result<Vec<_>, _>>()?;
    let mut output = Output::open(output, layout)?;
    for turn in (0..readers.len()).cycle().take(positions as usize) {
        let Some(record) = readers[turn].next() else {
            return refuse(format!("shard {}/{parts} lacks positions", turn + 1));
        };
        let mut record = record?;
        record.shard = None;
        output.write(&record)?;
    }
    Ok(output.finish().map(drop)?)
}

fn refuse<T>(reason: String) -> Result<T, Error> {
    Err(Error::CannotMerge(reason))
}

/// None for an empty file.
fn survey(path: &Path) -> Result<Option<Survey<'_>>, Error> {
    let (name, mut found) = (path.display(), None::<Survey>);
    if path == Path::new("-") || path.exists() && !path.is_file() {
        return refuse(format!("{name} is not a plain file, and shards are read twice"));
    }
    for record in Saved::open(path)? {
        let mut record = record?;
        let Some(mark) = record.shard.take() else {
            return refuse(format!("{name} is not a shard: it was written without --shard"));
        };
        let due = found.as_ref().map_or(mark.part.into(), |found| {
            found.last.position.saturating_add(found.last.parts.into())
        });
        if mark.position != due {
            return refuse(format!("{name} has position {} where {due} is due", mark.position));
        }
        let stamp = found.map_or_else(|| Stamp::of(&record), |found| found.stamp);
        found = Some(Survey { path, stamp, last: mark });
    }
    let is_whole = |last: &ShardMark| {
        last.run.is_some_and(|(all, _)| last.position.saturating_add(last.parts.into()) > all)
    };
    match found {
        Some(survey) if !is_whole(&survey.last) => {
            refuse(format!("{name} is not finished; run it again with --resume"))
        }
        found => Ok(found),
    }
}

impl Survey<'_> {
    fn check_against(&self, first: &Self) -> Result<(), Error> {
        let (own, theirs) = (&self.last, &first.last);
        let difference = match self.stamp.difference(&first.stamp) {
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
