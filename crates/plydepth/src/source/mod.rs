//! What a job reads.

mod accounts;
mod cache;
pub mod copies;
pub mod games;
pub mod names;
mod prepared;

use std::path::{Path, PathBuf};

use plydepth_input::{Content, content_of, list_files, without_manifests};
use plydepth_sites::Account;

use self::accounts::{FetchOptions, account_named};
pub use self::prepared::{Input, Prepared};
use crate::error::require;
use crate::{Error, Game, Item, Language, Monitor, Selection};
use crate::{manifest, paths};

/// Files of games, of positions or of saved analysis, which are told apart by content; accounts on
/// lichess or chess.com; and which parts of them are wanted.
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
    /// An account stands here as it was typed, until its games have been fetched.
    files: Vec<PathBuf>,
    accounts: Vec<(PathBuf, Account)>,
    fetching: FetchOptions,
    pub(crate) language: Language,
    pub(crate) strict: bool,
    /// The selection, with the players' names as they were typed.
    pub(crate) wanted: Selection,
}

impl Source {
    /// Files, folders and zip archives; `-` is standard input. Folders are listed now, so a file
    /// that a job writes into one is not read.
    ///
    /// A path such as `lichess:NAME` or `chess.com:NAME` is an [`Account`], unless a file has that name. Each
    /// job that reads the source first fetches the account's new games into the user's cache directory.
    ///
    /// # Errors
    /// If there is no path, one does not exist, a folder holds nothing to read, or a username is impossible.
    pub fn open<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        require(!paths.is_empty(), "the input", "one file or more")?;
        let mut files = Vec::new();
        let mut accounts = Vec::new();
        for path in without_manifests(&paths) {
            if let Some(account) = account_named(path)? {
                files.push(path.clone());
                accounts.push((path.clone(), account));
            } else {
                files.extend(list_files(std::slice::from_ref(path))?);
            }
        }
        Ok(Self {
            paths,
            files,
            accounts,
            fetching: FetchOptions::default(),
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

    /// Fetches and reads only this many of the newest games of each account, or all for `None`.
    pub fn newest(mut self, games: Option<u64>) -> Self {
        self.fetching.newest = games;
        self
    }

    /// Whether an account gives only the games that were fetched before, without using the network.
    pub fn offline(mut self, offline: bool) -> Self {
        self.fetching.offline = offline;
        self
    }

    /// Returns every file that is read, but for the games of accounts.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.iter().filter(|file| self.account_at(file).is_none()).cloned().collect()
    }

    /// Returns the accounts among the paths.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.accounts.iter().map(|(_, account)| account)
    }

    /// Returns the names of the selected players, or else those of the accounts.
    pub(crate) fn players(&self) -> Vec<String> {
        let mut names = self.wanted.players.clone();
        if names.is_empty() {
            names.extend(self.accounts().map(|account| account.name().to_owned()));
        }
        names
    }

    fn account_at(&self, file: &Path) -> Option<&Account> {
        self.accounts.iter().find(|(path, _)| path == file).map(|(_, account)| account)
    }

    /// Fails if the source may change between the shards of a run.
    pub(crate) fn require_fixed_for_shards(&self) -> Result<(), Error> {
        let fetched = self.accounts().next().filter(|_| !self.fetching.offline);
        fetched.map_or(Ok(()), |account| Err(Error::ShardOfAccount(account.clone())))
    }

    /// Makes each account give the games that an unfinished run into `output` began with.
    pub(crate) fn resuming(mut self, output: Option<&Path>) -> Self {
        self.fetching.resumed_files =
            output.map(manifest::inputs_of_unfinished).unwrap_or_default();
        self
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
