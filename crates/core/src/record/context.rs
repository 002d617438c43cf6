//! What a game says about one of its positions.

use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::winning_chances;
use shakmaty::uci::UciMove;
use shakmaty::{Move, Position as _};

use crate::{Centipawns, Game, Ply, Tags};

/// A position's place in its game, and what happened there. No search is needed to know any of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameContext {
    /// The move that led to the position.
    pub previous: Option<UciMove>,
    /// Up to three moves before that one, in the order of the game.
    pub earlier: Vec<UciMove>,
    /// The seconds that the player to move has left, where the game's comments give the clocks.
    pub clock: Option<f64>,
    /// Whether the game has been in this position before.
    pub repeated: bool,
    /// The move played in the game.
    pub played: Option<Move>,
    /// The seconds spent on that move, where the game's comments give the clocks.
    pub thinking_time: Option<f64>,
    /// What that move lost, according to another engine or to the game's own `[%eval]`.
    pub judged: Option<Judged>,
    /// Whether that move leaves the book for good, if a book was given.
    pub novelty: bool,
    /// Whether the game was read only in part: up to a null move, or to an end without its result.
    pub partial_game: bool,
    /// The game's place in the input, from 1.
    pub game: Option<u64>,
    /// The played move's place in the game, from 1.
    pub ply: Option<Ply>,
    /// The game's tags or the EPD line's operations.
    pub tags: Tags,
}

impl GameContext {
    /// Returns the game's number and the ply, unless the position is from a list.
    pub fn place(&self) -> Option<(u64, Ply)> {
        self.game.zip(self.ply)
    }
}

/// A second opinion on the move played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judged {
    /// An engine's name, or "[%eval]" for the values in the game's own comments.
    pub by: String,
    /// The winning chances, out of 100, that the move gave away.
    pub points_lost: f64,
}

impl Judged {
    /// The values are for the mover.
    pub fn new(by: &str, before: f64, after: f64) -> Self {
        let points_lost = (winning_chances(before) - winning_chances(after)).max(0.0);
        Self { by: by.to_owned(), points_lost }
    }

    /// Judges a ply, counted from 0, if the comments give a value before and after it.
    pub fn by_comments(game: &Game, ply: usize) -> Option<Self> {
        // The values in a game that we annotated are our own.
        if game.tags().get("Plydepth").is_some() || ply >= game.moves().len() {
            return None;
        }
        let is_white = game.start().chess().turn().is_white() == ply.is_multiple_of(2);
        let for_mover = |moves| {
            let value = centipawns(game.line().command_after(moves, "eval")?)?;
            Some(if is_white { value } else { -value })
        };
        let mates = || ply + 1 == game.moves().len() && game.end().chess().is_checkmate();
        let before = for_mover(ply)?;
        Some(Self::new("[%eval]", before, for_mover(ply + 1).or_else(|| mates().then_some(MATE))?))
    }
}

const MATE: f64 = Centipawns::MATE.0 as f64;

/// Pawns or `#` and the moves to mate, for White; a depth may follow a comma.
fn centipawns(eval: &str) -> Option<f64> {
    let mut parts = eval.split(',');
    let value = parts.next()?.trim();
    // With a decimal comma, the fraction would pass for a depth.
    let is_plain = parts.next().is_none() || value.contains(['.', '#']);
    match value.strip_prefix('#') {
        Some(moves) => moves
            .parse::<i32>()
            .ok()
            .filter(|&moves| moves != 0)
            .map(|moves| MATE * f64::from(moves.signum())),
        None => value
            .parse::<f64>()
            .ok()
            .filter(|pawns| is_plain && pawns.is_finite())
            .map(|pawns| 100.0 * pawns),
    }
}
