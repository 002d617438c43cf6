//! Which positions say something about a player.

use plydepth_input::prelude::*;
use serde::Deserialize;
use shakmaty::Position as _;

use crate::record::Record;

/// The positions that are left out, since they say little about a player. The defaults are the paper's.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Exclusions {
    /// The first so many moves of each side; 8.
    pub skip_moves: u32,
    /// Positions whose best move is worth more centipawns than this, either way; 300.
    pub max_advantage: u32,
    /// Whether positions that the game has been in before are kept.
    pub keep_repetitions: bool,
    /// Whether games of different speeds are counted together.
    pub pool_time_controls: bool,
}

impl Default for Exclusions {
    fn default() -> Self {
        Self {
            skip_moves: 8,
            max_advantage: 300,
            keep_repetitions: false,
            pool_time_controls: false,
        }
    }
}

impl Exclusions {
    /// Whether a record says something about its player. It must have a choice of moves.
    pub fn keeps(&self, record: &Record) -> bool {
        !self.is_opening(record.position.chess())
            && (self.keep_repetitions || !record.context.repeated)
            && self.is_open(record)
    }

    pub fn is_opening(&self, position: &shakmaty::Chess) -> bool {
        position.fullmoves().get() <= self.skip_moves
    }

    pub fn is_open(&self, record: &Record) -> bool {
        record.moves[0].value().0.unsigned_abs() <= self.max_advantage
    }
}
