use arrayvec::ArrayVec;

use crate::Board;
use crate::types::{Color, Square};

pub const RECENT_MOVES: usize = 4;

/// Where a game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Site {
    #[default]
    OverTheBoard,
    Lichess,
    ChessCom,
}

/// The kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    pub site: Site,
    /// The speed is 0 for classical and slower games, and then counts up through rapid, blitz and bullet.
    pub speed: u8,
    /// Whether the game is of an earlier era, when people played other openings and were rated otherwise.
    pub is_early: bool,
}

impl Setting {
    pub(super) const SITES: usize = 3;
    pub(super) const SPEEDS: usize = 4;

    pub(super) fn is_online(self) -> bool {
        self.site != Site::OverTheBoard
    }

    /// Returns a rating as the network's logits take it: 0 in the middle of its pool, and about ±1 at the
    /// ends.
    pub fn level(self, rating: f32) -> f32 {
        (rating - if self.is_online() { 1700.0 } else { 2200.0 }) / 500.0
    }
}

/// What a player has before them.
#[derive(Clone, Debug)]
pub struct Situation {
    pub board: Board,
    /// The squares of the last moves that are known, as UCI notation has them, the latest first.
    pub recent: ArrayVec<(Square, Square), RECENT_MOVES>,
    pub setting: Setting,
}

impl Situation {
    /// Returns the situation with White to move, so that both colours share their weights.
    pub(super) fn for_white(&self) -> Self {
        if self.board.turn() == Color::White {
            return self.clone();
        }
        let recent = self.recent.iter().map(|(from, to)| (from.flipped(), to.flipped())).collect();
        Self { board: self.board.flipped(), recent, setting: self.setting }
    }
}
