//! Brings files into the library: games, positions, saved analysis, books and backups.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read};
use std::sync::Arc;

use plydepth_core::record::{Entry, whole_game};
use plydepth_core::{Game, InputError, Item, Reader};
use plydepth_input::prelude::*;
use plydepth_input::{DEEPEST_ARCHIVE, Language, Line, ZIP_START, is_hidden};
use plydepth_knowledge::Knowledge;
use serde::Serialize;
use zip::ZipArchive;

use crate::library::{self, Document, History, Id, Index, Listing, MOST_GAMES, Outline, Settings};
use crate::reply::Reply;
use crate::training::outline;
use crate::{Error, Host};

/// A file is held in memory while it is read, so it may have this many bytes at most.
pub const LARGEST_FILE: usize = 1 << 30;
/// The index is written once for this many games.
const GAMES_IN_A_BATCH: usize = 500;
const MOST_WARNINGS_SHOWN: usize = 20;

/// What an import has done so far.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    pub added: usize,
    /// The number of games that the library had already.
    pub known: usize,
    /// The first game that was read.
    pub first: Option<Id>,
    /// The username of the account that was fetched, in lower case, if the site knows it.
    pub username: Option<String>,
    has_book: bool,
    /// Whether a backup's settings or training history were among the files.
    has_backup: bool,
    /// The first faults of the input, each with its place, and the number of all.
    warnings: Vec<String>,
    warning_count: usize,
    /// Why the import ended early. The games before that fault are in the library.
    pub failure: Option<String>,
}

/// A game that is ready to be stored.
struct Arrival {
    listing: Listing,
    pgn: String,
    /// Any analysis that came with it. The listing has an outline if that is whole.
    analysis: Option<Vec<u8>>,
}

/// Lets several readers take the same bytes without a copy.
#[derive(Clone)]
struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub struct Importer<'a, 'b, H> {
    host: &'a H,
    pub reply: &'a mut Reply<'b>,
    pub language: Language,
    arrivals: Vec<Arrival>,
    /// A game counts once, though a backup has it both as PGN and as analysis.
    counted: HashSet<Id>,
    pub imported: Imported,
}

impl<'a, 'b, H: Host> Importer<'a, 'b, H> {
    pub fn new(host: &'a H, reply: &'a mut Reply<'b>) -> Self {
        Self {
            host,
            reply,
            language: Language::default(),
            arrivals: Vec::new(),
            counted: HashSet::new(),
            imported: Imported::default(),
        }
    }

    /// Stores what has been read, and reports it together with the fault that ended the reading, if any.
    pub async fn finish(mut self, outcome: Result<(), Error>) -> Imported {
        let stored = self.store().await;
        self.imported.failure = outcome.and(stored).err().map(|error| error.to_string());
        self.imported
    }

    pub fn warn(&mut self, warning: &impl ToString) {
        self.imported.warning_count += 1;
        if self.imported.warnings.len() < MOST_WARNINGS_SHOWN {
            self.imported.warnings.push(warning.to_string());
        }
    }

    /// Reads a file, which is known by its content. `name` stands for it in messages.
    pub async fn file(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), Error> {
        self.file_within(name, bytes, 0).await
    }

    async fn file_within(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        archives: usize,
    ) -> Result<(), Error> {
        if bytes.starts_with(&ZIP_START) {
            Error::limit(name, archives + 1, DEEPEST_ARCHIVE, "archives within each other")?;
            return Box::pin(self.archive(name, &bytes, archives + 1)).await;
        }
        if Knowledge::is_start_of_file(&bytes) {
            Knowledge::from_bytes(name, &bytes)?;
            self.imported.has_book = true;
            return Ok(self.host.write(vec![(library::BOOK.to_owned(), bytes)]).await?);
        }
        let bytes = Shared(Arc::new(bytes));
        match Reader::from_bytes(name, Cursor::new(bytes.clone())) {
            Err(InputError::SavedAnalysis { .. }) => self.analysis(name, bytes).await,
            reader => self.games(reader?.language(self.language)).await,
        }
    }

    async fn games(&mut self, reader: Reader) -> Result<(), Error> {
        for item in reader {
            match item? {
                Item::Game(game) => self.game(&game, &[]).await?,
                Item::Position(position, tags) => {
                    self.game(&Game::new(1, tags, position, Line::default()), &[]).await?;
                }
                Item::Warning(warning) => self.warn(&warning),
                _ => {}
            }
        }
        Ok(())
    }

    async fn analysis(&mut self, name: &str, bytes: Shared) -> Result<(), Error> {
        let mut entries: Vec<Entry> = Vec::new();
        for entry in library::entries_of(name, bytes)? {
            if entries
                .last()
                .is_some_and(|last| !entry.as_ref().is_ok_and(|next| next.continues(last)))
            {
                self.analysed_game(name, &std::mem::take(&mut entries)).await?;
            }
            let entry = entry?;
            if entry.shard.is_some() {
                return Err(Error::unreadable(
                    name,
                    "it is one shard of a run; merge the shards first",
                ));
            }
            entries.push(entry);
        }
        if entries.is_empty() { Ok(()) } else { self.analysed_game(name, &entries).await }
    }

    async fn analysed_game(&mut self, name: &str, entries: &[Entry]) -> Result<(), Error> {
        if let Some(game) = whole_game(entries)? {
            return self.game(&game, entries).await;
        }
        let number = entries[0].record.context.game.unwrap_or(1);
        self.warn(&format!("{name}, game {number}: some of its moves were not saved; skipped"));
        Ok(())
    }

    /// Reads the members of a zip archive, which may be a backup.
    async fn archive(&mut self, name: &str, bytes: &[u8], archives: usize) -> Result<(), Error> {
        let mut archive =
            ZipArchive::new(Cursor::new(bytes)).map_err(|cause| Error::unreadable(name, cause))?;
        let is_read = |member: &&str| !member.ends_with('/') && !is_hidden(member);
        let mut members: Vec<String> =
            archive.file_names().filter(is_read).map(str::to_owned).collect();
        // A game's own file says more than its analysis does, and settings say which games have been fetched.
        let file_name = |member: &str| member.rsplit('/').next().unwrap_or_default().to_owned();
        members
            .sort_by_key(|member| (file_name(member) == Settings::FILE, member.contains(".jsonl")));
        let mut has_usable = false;
        for member in members {
            let place = format!("{name}/{member}");
            let unreadable = |cause: std::io::Error| Error::unreadable(&place, cause);
            let mut content = Vec::new();
            let packed = archive.by_name(&member).map_err(|cause| unreadable(cause.into()))?;
            packed.take(LARGEST_FILE as u64 + 1).read_to_end(&mut content).map_err(unreadable)?;
            Error::limit(&place, content.len().div_ceil(1 << 20), LARGEST_FILE >> 20, "MiB")?;
            let outcome = match file_name(&member).as_str() {
                History::FILE => self.history(&content).await,
                Settings::FILE => self.settings(&content).await,
                _ => self.file_within(&place, content, archives).await,
            };
            match outcome {
                // Archives of games often hold other files too, and the reader has warned of this one.
                Err(Error::Input(InputError::NothingUsable { .. })) => {}
                outcome => has_usable = outcome.map(|()| true)?,
            }
        }
        if has_usable {
            Ok(())
        } else {
            Err(InputError::NothingUsable { file: name.to_owned() }.into())
        }
    }

    async fn history(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let backup = History::parse(bytes)?;
        self.imported.has_backup = true;
        History::update(self.host, |history| history.answers.extend(backup.answers)).await
    }

    async fn settings(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let backup = Settings::parse(bytes)?;
        self.store().await?;
        self.imported.has_backup = true;
        Settings::update(self.host, |settings| settings.restore(backup)).await
    }

    /// Adds a game, with any entries that were saved of it.
    pub async fn game(&mut self, game: &Game, entries: &[Entry]) -> Result<(), Error> {
        let mut listing = Listing::of(game, self.host.now());
        listing.outline = (entries.len() == listing.positions()).then(|| outline(entries));
        self.imported.first.get_or_insert(listing.id);
        let analysis = (!entries.is_empty()).then(|| library::pack(entries)).transpose()?;
        self.arrivals.push(Arrival { listing, pgn: game.pgn_as_read(), analysis });
        if self.arrivals.len() < GAMES_IN_A_BATCH { Ok(()) } else { self.store().await }
    }

    /// Writes the games that have arrived. A game that the library has keeps its file, and also its analysis unless
    /// a deeper one has arrived.
    pub async fn store(&mut self) -> Result<(), Error> {
        if self.arrivals.is_empty() {
            return Ok(());
        }
        let _lock = self.host.lock().await?;
        let mut index = Index::load(self.host).await?;
        let mut places: HashMap<Id, usize> =
            index.listings.iter().map(|listing| listing.id).zip(0..).collect();
        let mut files = Vec::new();
        let mut added = 0;
        let mut known = 0;
        let mut outcome = Ok(());
        for Arrival { mut listing, pgn, analysis } in std::mem::take(&mut self.arrivals) {
            let id = listing.id;
            let outline = listing.outline.take();
            let place = *places.entry(id).or_insert(index.listings.len());
            let is_uncounted = self.counted.insert(id);
            if place < index.listings.len() {
                known += usize::from(is_uncounted);
            } else {
                outcome = Error::limit("the library", place + 1, MOST_GAMES, "games");
                if outcome.is_err() {
                    break;
                }
                added += 1;
                files.push((library::game_file(id), pgn.into_bytes()));
                index.listings.push(listing);
            }
            let depth = |outline: &Option<Outline>| outline.as_ref().map(|outline| outline.depth);
            let kept = depth(&index.listings[place].outline);
            if let Some(analysis) = analysis.filter(|_| kept.is_none() || depth(&outline) > kept) {
                let file = if outline.is_some() {
                    library::analysis_file
                } else {
                    library::incomplete_analysis_file
                };
                files.push((file(id), analysis));
                index.listings[place].outline = outline;
            }
        }
        index.sort();
        files.push(index.file());
        self.host.write(files).await?;
        self.imported.added += added;
        self.imported.known += known;
        self.reply.progress(self.imported.added + self.imported.known);
        outcome
    }
}
