use shakmaty::Move;

use crate::{Position, Tags};

/// The tags and main line of a game whose moves are all legal.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) number: u64,
    pub(crate) tags: Tags,
    pub(crate) start: Position,
    pub(crate) moves: Vec<Move>,
}

impl Game {
    /// Its place in the input, from 1. Games that were skipped count too.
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
        let mut position = self.start.clone();
        self.moves.iter().for_each(|&chess_move| position.play_legal(chess_move));
        position
    }

    /// The main line in UCI notation.
    pub fn uci_moves(&self) -> Vec<String> {
        self.moves.iter().map(|&chess_move| self.start.uci(chess_move)).collect()
    }

    #[doc(hidden)]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position that it was played in.
    #[doc(hidden)]
    pub fn decisions(&self) -> impl Iterator<Item = (Position, Move)> + use<> {
        let mut position = self.start.clone();
        self.moves.clone().into_iter().map(move |chess_move| {
            let before = position.clone();
            position.play_legal(chess_move);
            (before, chess_move)
        })
    }

    /// Whether it is among the fifth of games that nothing is trained on: those whose White and
    /// Black tags, joined, have a CRC-32 divisible by 5.
    #[doc(hidden)]
    pub fn is_held_out(&self) -> bool {
        let players =
            ["White", "Black"].map(|name| self.tags.get(name).unwrap_or_default()).concat();
        crc32fast::hash(players.as_bytes()).is_multiple_of(5)
    }
}
