use shakmaty::{KnownOutcome, Move, Outcome};

use crate::clocks::{self, Timed};
use crate::facts::TagFacts as _;
use crate::position::PositionExt as _;
use crate::{Line, Position, Tags};

/// The tags and main line of a game whose moves are all legal.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) number: u64,
    pub(crate) tags: Tags,
    pub(crate) start: Position,
    pub(crate) line: Line,
    /// What stood after the moves.
    pub(crate) result: Option<Outcome>,
    pub(crate) is_partial: bool,
}

impl Game {
    /// Returns the game's place in the input, from 1. Games that were skipped count too.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The tag pairs.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.start.after(self.moves())
    }

    pub(crate) fn timed(&self) -> Timed<'_> {
        Timed::new(&self.tags, &self.start, &self.line)
    }

    /// The main line in UCI notation.
    pub fn uci_moves(&self) -> Vec<String> {
        self.moves().iter().map(|&chess_move| self.start.uci(chess_move)).collect()
    }
}

/// For plydepth's own use: `plydepth` exports the type without this trait.
#[easy_ext::ext(GameExt)]
pub impl Game {
    /// `line` must be legal from `start`.
    fn new(number: u64, tags: Tags, start: Position, line: Line) -> Self {
        Self { number, tags, start, line, result: None, is_partial: false }
    }

    /// Whether it was cut at a null move, or ends without its result.
    fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Writes the game with no more tags than it was read with, so that reading it gives the same game.
    fn pgn_as_read(&self) -> String {
        self.pgn_with(self.tags.clone())
    }

    fn moves(&self) -> &[Move] {
        &self.line.moves
    }

    fn line(&self) -> &Line {
        &self.line
    }

    /// The tag's result, or else the one after the moves.
    fn outcome(&self) -> Option<KnownOutcome> {
        self.tags.result().or_else(|| self.result?.known())
    }

    /// The seconds spent on each ply, where comments give them or the clocks.
    fn thinking_times(&self) -> Vec<Option<f64>> {
        clocks::thinking_times(self.timed())
    }

    /// The seconds that the player of a ply, counted from 0, had before it, where a comment gives them.
    fn clock_before(&self, ply: usize) -> Option<f64> {
        clocks::clock_before(self.timed(), ply)
    }

    /// Each move with the position that it was played in.
    fn decisions(&self) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.start.clone();
        self.line.moves.iter().map(move |&chess_move| {
            let before = position.clone();
            position.play_legal(chess_move);
            (before, chess_move)
        })
    }
}
