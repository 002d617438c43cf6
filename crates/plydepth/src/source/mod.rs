//! What a job reads.

pub mod copies;
pub mod games;
pub mod names;
mod prepared;

use std::path::{Path, PathBuf};

use plydepth_input::{Content, content_of, list_files};

pub use self::prepared::{Input, Prepared};
use crate::error::require;
use crate::{Error, Game, Item, Language, Monitor, Selection};
use crate::{manifest, paths};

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
    files: Vec<PathBuf>,
    pub(crate) language: Language,
    pub(crate) strict: bool,
    /// The selection, with the players' names as they were typed.
    pub(crate) wanted: Selection,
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
        let files = list_files(&paths)?;
        Ok(Self {
            paths,
            files,
            language: Language::default(),
            strict: false,
            wanted: Selection::default(),
        })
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
        Self { wanted: selection, ..self }
    }

    /// Every file that is read.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.clone()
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
        self.prepare(monitor)?.items(monitor, |item| match item {
            Item::Game(game) => sink(game).map(|()| true),
            Item::Position(position, _) => Err(Error::NotAGame(position.fen())),
            _ => Ok(true),
        })
    }

    /// Returns the source without what an earlier run into `output` left in a folder. Games there are only
    /// known for that run's by its manifest, and saved analysis by the games beside it.
    pub(crate) fn without_output(&self, output: &Path) -> Self {
        let footprint = paths::Footprint::of(output);
        let has_games = || self.files.iter().any(|file| content_of(file) == Some(Content::Games));
        let is_left_over = |file: &&PathBuf| {
            !self.paths.contains(file)
                && footprint.contains(file)
                && (manifest::exists(output)
                    || content_of(file) == Some(Content::Analysis) && has_games())
        };
        let files = self.files.iter().filter(|file| !is_left_over(file)).cloned().collect();
        Self { files, ..self.clone() }
    }

    /// Returns the name that stands for the source in messages.
    pub(crate) fn name(&self) -> String {
        self.paths[0].display().to_string()
    }
}
