use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::content::{self, Kind};
use crate::files::{Streams, files_in};
use crate::pgn::Pgn;
use crate::spreadsheet::Columns;
use crate::{Filter, Game, InputError, Language, Lines, Position, Rows, Tags, Warning};

/// What a [`Reader`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// A game of a PGN file.
    Game(Game),
    /// A line of a FEN, EPD or CSV list, with its operations or other columns.
    Position(Position, Tags),
    /// A fault that reading goes on from.
    Warning(Warning),
}

/// What a [`Reader`] has met so far.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub games: u64,
    pub positions: u64,
    pub skipped_games: u64,
    pub skipped_positions: u64,
    pub unselected: u64,
    pub warnings: u64,
}

#[derive(Default)]
pub(crate) struct Rules {
    pub language: Language,
    pub filter: Filter,
    strict: bool,
}

enum Content {
    Games(Box<Pgn>),
    List(Lines),
    Spreadsheet(Columns, Rows),
}

/// Streams the games and positions of PGN, EPD, FEN and CSV files, which it tells apart by content.
/// It ends after its first error.
///
/// ```
/// # use plydepth_input::{Item, Language, Reader};
/// let text = "1. e4 e5 2. Sf3 *".as_bytes();
/// let mut reader = Reader::from_bytes("example", text)?.language(Language::German);
/// let Some(Ok(Item::Game(game))) = reader.next() else { panic!("a game comes first") };
/// assert_eq!(game.uci_moves(), ["e2e4", "e7e5", "g1f3"]);
/// # Ok::<(), plydepth_input::InputError>(())
/// ```
#[derive(Default)]
pub struct Reader {
    /// As they were given, until reading starts.
    paths: Vec<PathBuf>,
    files: VecDeque<PathBuf>,
    streams: Option<Streams>,
    current: Option<Content>,
    /// The current stream's name, and how much was usable before it.
    began: Option<(String, u64)>,
    /// What to blame if nothing at all is usable.
    culprit: Option<String>,
    rules: Rules,
    games_begun: u64,
    counts: Counts,
}

impl Reader {
    /// Reads files, folders and zip archives in turn; `-` is standard input. Games are numbered
    /// across all of them.
    pub fn open<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Self {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let culprit = match &paths[..] {
            [] => None,
            [only] if only == Path::new("-") => Some("standard input".to_owned()),
            [only] => Some(only.display().to_string()),
            [first, ..] => Some(format!("{} and the other files", first.display())),
        };
        Self { paths, culprit, ..Self::default() }
    }

    /// Reads any stream. `name` stands for it in messages.
    ///
    /// # Errors
    /// If its first lines cannot be read.
    pub fn from_bytes(name: &str, bytes: impl Read + Send + 'static) -> Result<Self, InputError> {
        let streams = Some(Streams::of(name, Box::new(bytes), None)?);
        let mut reader = Self { streams, culprit: Some(name.to_owned()), ..Self::default() };
        reader.begin_next_stream()?;
        Ok(reader)
    }

    /// Reads the piece letters of this language instead of English.
    pub fn language(mut self, language: Language) -> Self {
        self.rules.language = language;
        self
    }

    /// Whether a fault that would be a warning is an error.
    pub fn strict(mut self, strict: bool) -> Self {
        self.rules.strict = strict;
        self
    }

    /// Games that are turned away are not checked, so they give no warnings.
    #[doc(hidden)]
    pub fn select(mut self, filter: Filter) -> Self {
        self.rules.filter = filter;
        self
    }

    #[doc(hidden)]
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Whether there was another.
    fn begin_next_stream(&mut self) -> Result<bool, InputError> {
        self.files.extend(files_in(&std::mem::take(&mut self.paths))?);
        let mut lines = loop {
            if let Some(lines) = self.streams.as_mut().map_or(Ok(None), Streams::next_stream)? {
                break lines;
            }
            let Some(path) = self.files.pop_front() else { return Ok(false) };
            self.streams = Some(Streams::open(&path)?);
        };
        self.began = Some((lines.name().to_owned(), self.counts.usable()));
        self.current = Some(match content::recognise(&mut lines)? {
            Some(Kind::List) => Content::List(lines),
            Some(Kind::Spreadsheet(columns)) => {
                let rows = Rows::new(lines, columns.separator);
                Content::Spreadsheet(columns, rows)
            }
            Some(Kind::Games) | None => Content::Games(Pgn::new(lines, self.games_begun).into()),
        });
        Ok(true)
    }

    fn next_in_stream(&mut self) -> Result<Option<Item>, InputError> {
        loop {
            let item = match &mut self.current {
                None => None,
                Some(Content::List(lines)) => crate::position_list::next_item(lines)?,
                Some(Content::Spreadsheet(columns, rows)) => columns.next_item(rows)?,
                Some(Content::Games(pgn)) => {
                    while pgn.items.is_empty() && pgn.advance(&self.rules)? {}
                    self.games_begun = pgn.games;
                    self.counts.unselected += std::mem::take(&mut pgn.unselected);
                    pgn.items.pop_front()
                }
            };
            match &item {
                Some(Item::Position(_, tags))
                    if !self.rules.filter.admits(self.counts.usable() + 1, tags) =>
                {
                    self.counts.unselected += 1;
                }
                _ => return Ok(item),
            }
        }
    }

    fn next_item(&mut self) -> Result<Option<Item>, InputError> {
        loop {
            if let Some(item) = self.next_in_stream()? {
                return Ok(Some(item));
            }
            self.current = None;
            let barren = self.began.take().filter(|&(_, before)| before == self.counts.usable());
            if let Some((file, _)) = barren.filter(|(file, _)| Some(file) != self.culprit.as_ref())
            {
                let cause = "no game or position could be read".to_owned();
                let warning = Warning { file, line: 1, game: None, cause, skipped: false };
                return Ok(Some(Item::Warning(warning)));
            }
            if !self.begin_next_stream()? {
                return match (self.culprit.take(), self.counts) {
                    (None, _) | (_, Counts { games: 1.., .. } | Counts { positions: 1.., .. }) => {
                        Ok(None)
                    }
                    (Some(file), Counts { unselected: 0, .. }) => {
                        Err(InputError::NothingUsable { file })
                    }
                    (Some(file), Counts { unselected, .. }) => {
                        Err(InputError::NothingSelected { file, unselected })
                    }
                };
            }
        }
    }

    fn count(&mut self, item: Item) -> Result<Item, InputError> {
        match &item {
            Item::Game(_) => self.counts.games += 1,
            Item::Position(..) => self.counts.positions += 1,
            Item::Warning(warning) if self.rules.strict => {
                return Err(InputError::Strict(Warning { skipped: false, ..warning.clone() }));
            }
            Item::Warning(Warning { game, skipped, .. }) => {
                self.counts.warnings += 1;
                self.counts.skipped_games += u64::from(*skipped && game.is_some());
                self.counts.skipped_positions += u64::from(*skipped && game.is_none());
            }
        }
        Ok(item)
    }
}

impl Iterator for Reader {
    type Item = Result<Item, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.next_item().transpose()?.and_then(|item| self.count(item));
        Some(item.inspect_err(|_| *self = Self { counts: self.counts, ..Self::default() }))
    }
}

impl Counts {
    fn usable(&self) -> u64 {
        self.games + self.positions + self.unselected
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |unit: &str, read: u64, skipped: u64| {
            format!("{read} {unit}{} read, {skipped} skipped", if read == 1 { "" } else { "s" })
        };
        let has_positions = self.positions + self.skipped_positions > 0;
        let has_games = self.games + self.skipped_games > 0 || !has_positions;
        let parts = [
            has_games.then(|| part("game", self.games, self.skipped_games)),
            has_positions.then(|| part("position", self.positions, self.skipped_positions)),
            (self.unselected > 0).then(|| format!("{} not selected", self.unselected)),
        ];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}
