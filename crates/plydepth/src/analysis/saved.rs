//! Reads saved analysis.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use plydepth_input::prelude::*;
use plydepth_input::{Lines, Streams};

use super::entry::{self, Entry};
use super::migration::migrate;
use crate::parallel::{map_in_order, until_error};
use crate::run::merge::Merged;
use crate::run::paths;
use crate::{Book, Centipawns, Error, Item, Monitor, MoveRecord, Record, Selection};

/// The entries of some files, each checked so that later code can rely on its shape.
#[derive(Default)]
pub struct Saved {
    streams: Streams,
    lines: Option<Lines>,
    /// If above 1, lines are read ahead in batches and parsed on so many threads.
    threads: usize,
    parsed: VecDeque<Result<Entry, Error>>,
    /// The shards of a run, which come before the streams.
    merged: Option<Box<Merged>>,
    /// A shard alone has only some moves of each game, so most jobs cannot read one.
    refuses_shards: bool,
}

impl Saved {
    pub fn new(streams: Streams) -> Self {
        Self { streams, ..Self::default() }
    }

    pub fn open(path: &Path) -> Self {
        Self::new(Streams::new([path.to_owned()]))
    }

    /// Reads `files` after `streams`. Those that are shards must make up a whole run.
    pub fn with_shards_merged(
        mut streams: Streams,
        files: Vec<PathBuf>,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let first_entry = |file: &PathBuf| paths::is_plain(file).then(|| Self::open(file).next());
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
        Ok(Self { merged, refuses_shards: true, ..Self::new(streams.followed_by(others)) })
    }

    pub fn of_lines(lines: Lines) -> Self {
        Self { lines: Some(lines), ..Self::default() }
    }

    /// For a job that needs all of the input before it gives anything.
    pub fn ahead(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// With its file and its number.
    fn next_line(&mut self) -> Result<Option<(String, String, u64)>, Error> {
        loop {
            if let Some(lines) = &mut self.lines
                && let Some(line) = lines.next_line()?
            {
                if !line.trim().is_empty() {
                    return Ok(Some((line, lines.name().to_owned(), lines.number().max(1))));
                }
            } else if let Some(lines) = self.streams.next_stream()? {
                self.lines = Some(lines);
            } else {
                return Ok(None);
            }
        }
    }

    fn parse_batch(&mut self) -> Result<(), Error> {
        const BATCH: usize = 1024;
        let (mut threads, mut parsed) = (vec![(); self.threads], VecDeque::new());
        let lines = std::iter::from_fn(|| self.next_line().transpose()).take(BATCH);
        let outcome = until_error(lines, |lines| {
            map_in_order(
                &mut threads,
                lines.map(Some),
                &Monitor::default(),
                |(), line| parse(line),
                |entry| {
                    parsed.push_back(entry);
                    Ok(())
                },
            )
        });
        self.parsed = parsed;
        outcome
    }

    /// With the games of later files numbered on from those of earlier ones, as one run over all of
    /// them would.
    pub fn renumbered(self) -> impl Iterator<Item = Result<Entry, Error>> {
        let (mut last, mut offset) = (None, 0_u64);
        self.map(move |entry| {
            let mut entry = entry?;
            if let Some(place) = entry.record.game.zip(entry.record.ply) {
                if let Some((game, _)) = last.replace(place).filter(|&earlier| earlier >= place) {
                    offset = offset.saturating_add(game);
                }
                entry.record.game = Some(place.0.saturating_add(offset));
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
        Some(match self.next_of_streams()? {
            Ok(Entry { shard: Some(_), .. }) if self.refuses_shards => Err(Error::CannotMerge(
                "shards must be plain files, and not in a pipe or an archive".to_owned(),
            )),
            entry => entry,
        })
    }
}

impl Saved {
    fn next_of_streams(&mut self) -> Option<Result<Entry, Error>> {
        if self.threads < 2 {
            return self.next_line().transpose().map(|line| line.and_then(parse));
        }
        if self.parsed.is_empty()
            && let Err(error) = self.parse_batch()
        {
            self.parsed.push_back(Err(error));
        }
        self.parsed.pop_front()
    }
}

fn parse((text, file, line): (String, String, u64)) -> Result<Entry, Error> {
    read(&text).map_err(|cause| Error::Table { file, line, cause })
}

/// The entries of each game together. If not `is_wanted`, each comes alone, and without waiting for
/// the next.
pub fn by_game(
    entries: impl Iterator<Item = Result<Entry, Error>>,
    is_wanted: bool,
) -> impl Iterator<Item = Result<Vec<Entry>, Error>> {
    let mut entries = entries.peekable();
    std::iter::from_fn(move || {
        Some(entries.next()?.map(|first| {
            let mut game = vec![first];
            while is_wanted
                && let Some(Ok(next)) = entries.next_if(|next| {
                    next.as_ref().is_ok_and(|next| next.continues(&game[game.len() - 1]))
                })
            {
                game.push(next);
            }
            game
        }))
    })
}

/// The selected games and positions that the analysis was made from.
pub fn items(saved: Saved, selection: &Selection) -> impl Iterator<Item = Result<Item, Error>> {
    let item = |fragment: &[Entry]| match &fragment[0].record {
        record @ Record { game: None, .. } => {
            Ok(Item::Position(record.position()?, record.tags.clone()))
        }
        _ => Ok(Item::Game(entry::game_of(fragment)?.0)),
    };
    let mut selector = Selector::new(selection.clone());
    by_game(saved.renumbered(), true).flat_map(move |game| match game {
        Ok(game) if selector.admits_game(&game[0].record) => {
            entry::fragments(&game).map(item).collect()
        }
        Ok(_) => Vec::new(),
        Err(error) => vec![Err(error)],
    })
}

/// Applies a selection to saved records, as the reader and the planner do to games.
pub struct Selector {
    selection: Selection,
    /// The positions of lists so far, and those of them that met the conditions on games.
    listed: [u64; 2],
}

impl Selector {
    pub fn new(selection: Selection) -> Self {
        Self { selection, listed: [0; 2] }
    }

    pub fn admits_game(&mut self, record: &Record) -> bool {
        self.listed[0] += u64::from(record.game.is_none());
        self.selection.admits_game(record.game.unwrap_or(self.listed[0]), &record.tags)
    }

    pub fn admits(&mut self, record: &Record) -> bool {
        self.admits_game(record)
            && if let Some((game, ply)) = record.game.zip(record.ply) {
                self.selection.admits_side(&record.tags, record.mover())
                    && self.selection.admits_ply(game, ply.0)
            } else {
                self.listed[1] += 1;
                self.selection.draws(self.listed[1], 1)
            }
    }

    /// The selected entries of one game, with its text if some are left out, and its novelty.
    pub fn select(
        &mut self,
        mut game: Vec<Entry>,
        book: Option<&Book>,
    ) -> Result<Vec<Entry>, Error> {
        let is_kept: Vec<bool> = game.iter().map(|entry| self.admits(&entry.record)).collect();
        let is_cut = is_kept.contains(&true) && is_kept.contains(&false);
        let (mut text, mut novelty) = (game[0].game_text.clone(), None);
        if (is_cut || book.is_some())
            && let Some(whole) = entry::whole_game(&game)?
        {
            text = text.or_else(|| is_cut.then(|| whole.pgn_as_read()));
            novelty = book.and_then(|book| book.novelty(&whole));
        }
        let mut is_kept = is_kept.into_iter();
        game.retain(|_| is_kept.next() == Some(true));
        for Entry { record, game_text, .. } in &mut game {
            *game_text = text.take();
            if book.is_some() {
                record.novelty =
                    novelty.is_some() && novelty == record.ply.map(|ply| ply.0 as usize);
            }
        }
        Ok(game)
    }
}

/// An error at the line last read.
pub fn refusal(lines: &Lines, cause: String) -> Error {
    Error::Table { file: lines.name().to_owned(), line: lines.number().max(1), cause }
}

/// Without serde's line number, which is always 1.
pub fn json_fault(error: &serde_json::Error) -> String {
    error.to_string().replace("at line 1 column", "at column")
}

pub fn check_version(version: u32) -> Result<(), String> {
    if version > Record::FORMAT_VERSION {
        return Err(format!("format version {version} is newer than this release"));
    }
    Ok(())
}

/// One line of saved analysis, checked.
impl std::str::FromStr for Entry {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        read(line).map_err(|cause| Error::Table { file: "a record".to_owned(), line: 1, cause })
    }
}

fn read(line: &str) -> Result<Entry, String> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    let mut entry: Entry = serde_json::from_str(line).map_err(|error| {
        let version = serde_json::from_str::<Versioned>(line).map_or(0, |own| own.format_version);
        let fault = || format!("not a whole record of saved analysis: {}", json_fault(&error));
        check_version(version).err().unwrap_or_else(fault)
    })?;
    let record = &entry.record;
    check_version(record.format_version)?;
    record.position().map_err(|error| error.to_string())?;
    let is_sound = |row: &&MoveRecord| {
        let is_value = |value: &Centipawns| value.0.unsigned_abs() <= Centipawns::MATE.0 as u32;
        row.values.len() == record.depth.get() as usize && row.values.iter().all(is_value)
    };
    if let Some(row) = record.moves.iter().find(|row| !is_sound(row)) {
        return Err(format!(
            "the move {:?} does not have {} values within ±32000",
            row.uci, record.depth
        ));
    }
    if record.played.is_some() && record.played_move().is_none() {
        return Err("the move played is not among the moves".to_owned());
    }
    migrate(&mut entry.record).map_err(|cause| cause.to_string())?;
    Ok(entry)
}
