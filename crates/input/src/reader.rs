use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use crate::content::{self, Kind};
use crate::json_games::JsonGames;
use crate::pgn::{Pgn, Rules};
use crate::selection::SelectionExt as _;
use crate::spreadsheet::Columns;
use crate::{InputError, Item, Language, Lines, Rows, Selection, Warning};

/// How much was read. It displays as a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    pub games: u64,
    pub positions: u64,
    pub skipped_games: u64,
    pub skipped_positions: u64,
    pub unselected: u64,
    pub warnings: u64,
}

pub(crate) type Texts = Box<dyn Iterator<Item = Result<Lines, InputError>> + Send>;

enum Content {
    Games(Box<Pgn>),
    List(Lines),
    Spreadsheet(Columns, Box<Rows>),
}

impl Content {
    fn lines(&self) -> &Lines {
        match self {
            Self::Games(pgn) => pgn.lines(),
            Self::List(lines) => lines,
            Self::Spreadsheet(_, rows) => rows.lines(),
        }
    }
}

/// Streams the games and positions of PGN, JSON, EPD, FEN and CSV files, which it tells apart by content.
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
    /// The texts that are still to be read.
    texts: Option<Texts>,
    current: Option<Content>,
    /// Read from it, and not yet given.
    items: VecDeque<Item>,
    /// The current stream's name, and how much was usable before it.
    began: Option<(String, u64)>,
    /// The error names this if nothing at all is usable.
    input_name: Option<String>,
    rules: Rules,
    strict: bool,
    games_begun: u64,
    counts: Counts,
}

impl Reader {
    pub(crate) fn of_texts(input_name: Option<String>, texts: Texts) -> Self {
        Self { texts: Some(texts), input_name, ..Self::default() }
    }

    /// Reads any stream. `name` stands for it in messages.
    ///
    /// # Errors
    /// If its first lines cannot be read.
    pub fn from_bytes(name: &str, bytes: impl Read + Send + 'static) -> Result<Self, InputError> {
        #[cfg(feature = "files")]
        let texts = crate::Streams::of_bytes(name, Box::new(bytes))?;
        #[cfg(not(feature = "files"))]
        let texts = std::iter::once(Lines::new(name, bytes));
        let mut reader = Self::of_texts(Some(name.to_owned()), Box::new(texts));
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
        self.strict = strict;
        self
    }

    /// Whether there was another.
    fn begin_next_stream(&mut self) -> Result<bool, InputError> {
        let next = self.texts.as_mut().and_then(Iterator::next);
        let Some(mut lines) = next.transpose()? else { return Ok(false) };
        lines.forgives_cut = true;
        self.began = Some((lines.name().to_owned(), self.counts.usable()));
        self.current = Some(match content::peek(&mut lines)? {
            Some(Kind::List) => Content::List(lines),
            Some(Kind::Spreadsheet(columns, lines_above)) => {
                (0..lines_above).try_for_each(|_| lines.next_line().map(drop))?;
                let rows = Rows::new(lines, columns.separator);
                Content::Spreadsheet(columns, rows.into())
            }
            Some(Kind::Analysis) => {
                return Err(InputError::SavedAnalysis { file: lines.name().to_owned() });
            }
            Some(Kind::Json) => {
                let name = lines.name().to_owned();
                let mut lines = Lines::new(&name, JsonGames::new(lines))?;
                lines.forgives_cut = true;
                Content::Games(Pgn::new(lines, self.games_begun).into())
            }
            Some(Kind::Games) | None => Content::Games(Pgn::new(lines, self.games_begun).into()),
        });
        Ok(true)
    }

    /// Reads a game, a position or a fault of the current stream, and says whether there was any.
    fn advance(&mut self) -> Result<bool, InputError> {
        Ok(match &mut self.current {
            None => false,
            Some(Content::List(lines)) => crate::position_list::advance(lines, &mut self.items)?,
            Some(Content::Spreadsheet(columns, rows)) => columns.advance(rows, &mut self.items)?,
            Some(Content::Games(pgn)) => {
                let has_more = pgn.advance(&self.rules)?;
                self.games_begun = pgn.games;
                self.counts.unselected += std::mem::take(&mut pgn.unselected);
                self.items.append(&mut pgn.items);
                has_more
            }
        })
    }

    fn next_in_stream(&mut self) -> Result<Option<Item>, InputError> {
        loop {
            while self.items.is_empty() && self.advance()? {}
            let item = self.items.pop_front();
            match &item {
                Some(Item::Position(_, tags))
                    if !self.rules.selection.admits_game(self.counts.usable() + 1, tags) =>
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
            if let Some(cut) = self.current.take().and_then(|ended| ended.lines().cut_warning()) {
                self.began = None;
                return Ok(Some(Item::Warning(cut)));
            }
            let empty = self.began.take().filter(|&(_, before)| before == self.counts.usable());
            if let Some((file, _)) =
                empty.filter(|(file, _)| Some(file) != self.input_name.as_ref())
            {
                let cause = "no game or position could be read".to_owned();
                return Ok(Some(Item::Warning(Warning::new(file, 1, cause))));
            }
            if !self.begin_next_stream()? {
                return match (self.input_name.take(), self.counts) {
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
            Item::Warning(warning) if self.strict => {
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

/// For plydepth's own use: `plydepth` exports the type without this trait.
#[easy_ext::ext(ReaderExt)]
pub impl Reader {
    /// Reads these streams in the place of the paths that it was opened with.
    fn with_streams(
        self,
        streams: impl Iterator<Item = Result<Lines, InputError>> + Send + 'static,
    ) -> Self {
        Self { texts: Some(Box::new(streams)), ..self }
    }

    /// Games that are not selected are not checked, so they give no warnings.
    fn select(self, selection: Selection) -> Self {
        Self { rules: Rules { selection, ..self.rules }, ..self }
    }

    /// Games then come without their moves.
    fn only_tags(self) -> Self {
        Self { rules: Rules { only_tags: true, ..self.rules }, ..self }
    }

    /// Numbers the games on from so many. Call it before reading.
    fn number_after(&mut self, games: u64) {
        self.games_begun = games;
    }

    fn counts(&self) -> Counts {
        self.counts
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
