//! What a job reads.

use std::path::{Path, PathBuf};

use plydepth_input::prelude::*;
use plydepth_input::{Content, Listing, Streams, content_of};

use crate::analysis::saved::{self, Saved};
use crate::error::require;
use crate::run::{manifest, paths};
use crate::{Error, Game, Item, Language, Monitor, Notice, Progress, Reader, Selection};

/// Files of games, of positions or of saved analysis, which are told apart by content; and which
/// parts of them are wanted.
///
/// ```
/// use plydepth::{Monitor, Selection, Source};
///
/// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
/// let mut selection = Selection::default();
/// selection.players.push("Fischer".to_owned());
/// let source = Source::open(["examples/opera.pgn", "examples/byrne-fischer.pgn"])?.select(selection);
/// let mut lengths = Vec::new();
/// source.games(&Monitor::default(), |game| Ok(lengths.push(game.uci_moves().len())))?;
/// assert_eq!(lengths, [82]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) paths: Vec<PathBuf>,
    listing: Listing,
    pub(crate) language: Language,
    strict: bool,
    pub(crate) selection: Selection,
}

/// A source that is being read.
pub enum Input {
    Games(Box<Reader>),
    Saved(Box<Saved>),
}

impl Source {
    /// Files, folders and zip archives; `-` is standard input. Folders are listed now, so a file
    /// that a job writes into one is not read.
    ///
    /// # Errors
    /// If there is no path, one does not exist, or a folder holds nothing to read.
    pub fn open<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        require(!paths.is_empty(), "the input", "one file or more")?;
        let (listing, selection) = (Listing::of(&paths)?, Selection::default());
        Ok(Self { paths, listing, language: Language::default(), strict: false, selection })
    }

    /// Reads the piece letters of this language instead of English.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Whether a fault that would be a warning is an error.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Reads only these games and positions.
    pub fn select(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Every file that is read.
    pub fn files(&self) -> Vec<PathBuf> {
        self.listing.files.clone()
    }

    /// Gives `sink` each selected game, without searching.
    ///
    /// # Errors
    /// If the input cannot be read or is a list of positions, or `sink` fails.
    pub fn games(
        &self,
        monitor: &Monitor,
        mut sink: impl FnMut(Game) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.items(monitor, |item| match item {
            Item::Game(game) => sink(game).map(|()| true),
            Item::Position(position, _) => Err(Error::NotAGame(position.fen())),
            _ => Ok(true),
        })
    }

    /// Gives `sink` each game and position, for as long as it answers true.
    pub(crate) fn items(
        &self,
        monitor: &Monitor,
        mut sink: impl FnMut(Item) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let mut visit = |items: &mut dyn Iterator<Item = Result<Item, Error>>| {
            for item in items {
                monitor.check()?;
                match item? {
                    Item::Warning(warning) => monitor.notice(Notice::Input(warning)),
                    item => {
                        monitor.step();
                        if !sink(item)? {
                            break;
                        }
                    }
                }
            }
            Ok(())
        };
        monitor.stage("games", None);
        match self.read(monitor)? {
            Input::Games(mut reader) => {
                let outcome = visit(&mut reader.by_ref().map(|item| Ok(item?)));
                monitor.report(Progress::Read(reader.counts()));
                outcome
            }
            Input::Saved(entries) => visit(&mut saved::items(*entries, &self.selection)),
        }
    }

    pub(crate) fn read(&self, monitor: &Monitor) -> Result<Input, Error> {
        let shares = [self.selection.sample, self.selection.sample_positions];
        let is_share = |share: &f64| 0.0 < *share && *share <= 1.0;
        require(
            shares.iter().flatten().all(is_share),
            "a sample's share",
            "above 0 and at most 1",
        )?;
        self.listing
            .passed_over
            .iter()
            .for_each(|file| monitor.notice(Notice::PassedOver(file.clone())));

        let files = &self.listing.files;
        let mut streams = Streams::new(files.clone());
        let mut contents = vec![streams.content()?];
        contents.extend(files.iter().skip(1).map(|file| content_of(file)));
        let first = |wanted| {
            contents.iter().position(|&own| own == Some(wanted)).map(|at| files[at].clone())
        };
        match (first(Content::Analysis), first(Content::Games)) {
            (Some(saved), Some(games)) => Err(Error::MixedInput { saved, games }),
            (Some(_), None) => {
                let unfinished = files.iter().filter(|file| manifest::is_unfinished(file));
                unfinished.for_each(|file| monitor.notice(Notice::Unfinished(file.clone())));
                Ok(Input::Saved(Saved::new(streams).into()))
            }
            (None, _) => Ok(Input::Games(self.reader(streams).into())),
        }
    }

    /// Another reader of the games, unless a pipe is among them.
    pub(crate) fn reread(&self) -> Option<Reader> {
        let files = &self.listing.files;
        files
            .iter()
            .all(|file| paths::is_plain(file))
            .then(|| self.reader(Streams::new(files.clone())))
    }

    fn reader(&self, streams: Streams) -> Reader {
        let reader = Reader::open(&self.listing.files).with_streams(streams);
        reader.language(self.language).strict(self.strict).select(self.selection.clone())
    }

    /// Without what an earlier run into `output` left in a folder. Games there are only known for
    /// that run's by its manifest.
    pub(crate) fn without_output(&self, output: &Path) -> Self {
        let (own, mut source) = (paths::Footprint::of(output), self.clone());
        source.listing.passed_over.retain(|file| !own.contains(file));
        if manifest::exists(output) {
            source.listing.files.retain(|file| self.paths.contains(file) || !own.contains(file));
        }
        source
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.strict
    }

    /// For messages.
    pub(crate) fn name(&self) -> String {
        self.paths[0].display().to_string()
    }
}
