use std::collections::VecDeque;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::pgn::Pgn;
use crate::{Game, InputError, Lines, Position, Tags, Warning, position_list};

/// A file is a list of positions if a board comes within so many lines, and before any tag.
const LINES_TO_RECOGNISE: usize = 100;

/// What a [`Reader`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// A game of a PGN file.
    Game(Game),
    /// A line of a FEN or EPD list, with its operations.
    Position(Position, Tags),
    /// A fault that reading goes on from.
    Warning(Warning),
}

enum Content {
    Games(Pgn),
    Positions(Lines),
}

/// Streams the games and positions of PGN, EPD and FEN files, which it tells apart by content.
/// It ends after its first error.
///
/// ```
/// # use plydepth_input::{Item, Reader};
/// let mut reader = Reader::from_bytes("example", "1. e4 e5 2. ♘f3 *".as_bytes())?;
/// let Some(Ok(Item::Game(game))) = reader.next() else { panic!("a game comes first") };
/// assert_eq!(game.uci_moves(), ["e2e4", "e7e5", "g1f3"]);
/// # Ok::<(), plydepth_input::InputError>(())
/// ```
pub struct Reader {
    waiting: VecDeque<PathBuf>,
    current: Option<Content>,
    /// The current file's name, until something usable is found in it.
    barren: Option<String>,
    games: u64,
}

impl Reader {
    /// Reads files in turn; `-` is standard input. Games are numbered across all of them.
    pub fn open<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Self {
        let waiting = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Self { waiting, current: None, barren: None, games: 0 }
    }

    /// Reads any stream. `name` stands for it in messages.
    ///
    /// # Errors
    /// If its first lines cannot be read.
    pub fn from_bytes(name: &str, bytes: impl Read + Send + 'static) -> Result<Self, InputError> {
        let mut reader = Self::open::<&Path>([]);
        reader.begin(Lines::new(name, bytes)?)?;
        Ok(reader)
    }

    fn begin(&mut self, mut lines: Lines) -> Result<(), InputError> {
        let (mut seen, mut has_board) = (Vec::new(), false);
        while let Some(line) = lines.next_line()? {
            has_board = position_list::starts_with_board(&line);
            let settles_it =
                has_board || line.trim_start().starts_with(['[', '{']) || line.starts_with("1.");
            seen.push(line);
            if settles_it || seen.len() == LINES_TO_RECOGNISE {
                break;
            }
        }
        lines.put_back(seen);
        self.barren = Some(lines.name().to_owned());
        self.current = Some(if has_board {
            Content::Positions(lines)
        } else {
            Content::Games(Pgn::new(lines, self.games))
        });
        Ok(())
    }

    fn next_item(&mut self) -> Result<Option<Item>, InputError> {
        loop {
            let item = match &mut self.current {
                None => None,
                Some(Content::Positions(lines)) => position_list::next_item(lines)?,
                Some(Content::Games(pgn)) => {
                    while pgn.items.is_empty() && pgn.advance()? {}
                    self.games = pgn.games;
                    pgn.items.pop_front()
                }
            };
            if let Some(item) = item {
                self.barren.take_if(|_| !matches!(item, Item::Warning(_)));
                return Ok(Some(item));
            }
            self.current = None;
            if let Some(file) = self.barren.take() {
                return Err(InputError::NothingUsable { file });
            }
            let Some(path) = self.waiting.pop_front() else { return Ok(None) };
            self.begin(Lines::open(&path)?)?;
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Item, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_item().inspect_err(|_| *self = Self::open::<&Path>([])).transpose()
    }
}
