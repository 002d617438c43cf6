use plydepth_input::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Tags;

/// Ratings of different pools cannot be compared. It parses from, and displays as, "over-the-board",
/// "online" or "chess.com".
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Pool {
    /// FIDE's ratings, and their like.
    #[default]
    OverTheBoard,
    /// Lichess's ratings, which stand for other servers too.
    Online,
    /// The ratings of chess.com, which are lower.
    #[serde(rename = "chess.com")]
    #[strum(serialize = "chess.com")]
    ChessCom,
}

impl Pool {
    pub fn of(tags: &Tags) -> Self {
        if tags.is_chess_com() {
            Self::ChessCom
        } else if tags.is_online() {
            Self::Online
        } else {
            Self::OverTheBoard
        }
    }

    pub fn is_online(self) -> bool {
        self != Self::OverTheBoard
    }

    /// Whether a game is of the pool's early era: before engines changed how people prepare, or while the
    /// site was young. A game without a date is of today.
    pub fn is_early(self, tags: &Tags) -> bool {
        let first_recent_year = match self {
            Self::OverTheBoard => 2000,
            Self::Online => 2016,
            Self::ChessCom => return false,
        };
        tags.date().is_some_and(|date| date.earliest()[0] < first_recent_year)
    }

    /// Returns a rating as intuition and puzzles take it. Both have one scale for all online games, so a rating
    /// from chess.com becomes about that of the same player on lichess.
    pub fn usual_rating(self, rating: f32) -> f32 {
        if self == Self::ChessCom { 725.0 + 0.64 * rating } else { rating }
    }

    /// Returns the words that follow "rated 1500".
    pub fn place(self) -> &'static str {
        match self {
            Self::OverTheBoard => "over the board",
            Self::Online => "online",
            Self::ChessCom => "on chess.com",
        }
    }
}
