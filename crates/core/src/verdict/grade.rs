//! How good a move is.

use plydepth_input::Glyph;
use plydepth_metrics::mistakes::{BLUNDER, INACCURACY, MISTAKE};
use serde::Serialize;

use super::fault::{Fault, decisive_mate};
use super::reason::Reason;
use super::values::points_between;
use crate::Centipawns;
use crate::motif::Theme;

/// How good a move is. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Grade {
    /// `!!`: a hard find that is a sacrifice, or an only move that hardly anyone makes.
    Brilliant,
    /// `!`: every rival is an error, and few players of the rating find it.
    Excellent,
    /// Every rival is a mistake, but most find it.
    OnlyMove,
    /// No move is better.
    Best,
    /// It loses under 5 points.
    Sound,
    /// The only legal move.
    Forced,
    /// `?!`: 5 points or more.
    Inaccuracy,
    /// `?`: 10 or more.
    Mistake,
    /// `??`: 15 or more.
    Blunder,
}

impl Grade {
    /// Returns the grade's mark, such as "?!", if it has one.
    pub fn mark(self) -> Option<&'static str> {
        self.glyph()?.suffix()
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self >= Self::Inaccuracy
    }

    pub fn glyph(self) -> Option<Glyph> {
        match self {
            Self::Brilliant => Some(Glyph::BRILLIANT),
            Self::Excellent => Some(Glyph::GOOD),
            Self::Inaccuracy => Some(Glyph::DUBIOUS),
            Self::Mistake => Some(Glyph::MISTAKE),
            Self::Blunder => Some(Glyph::BLUNDER),
            Self::OnlyMove | Self::Best | Self::Sound | Self::Forced => None,
        }
    }

    /// Grades a move against the best of the others, if it is an error.
    pub fn of_error(rival: Centipawns, played: Centipawns) -> Option<Self> {
        let lost = points_between(rival, played);
        let by_points =
            [(BLUNDER, Self::Blunder), (MISTAKE, Self::Mistake), (INACCURACY, Self::Inaccuracy)];
        let by_points =
            by_points.into_iter().find(|&(least, _)| lost >= least).map(|(_, grade)| grade);
        let is_mate_either_way =
            rival.mate_in_moves().is_some() && played.mate_in_moves().is_some();
        let by_mate = decisive_mate(rival, played)
            .map(|_| if is_mate_either_way { Self::Inaccuracy } else { Self::Mistake });
        by_points.max(by_mate)
    }
}

/// What to make of the move played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// It has the mark, if any.
    pub grade: Grade,
    /// Winning chances out of 100: by the deeper search where there was one, and else by the table.
    pub points_lost: f64,
    /// Whether there was one.
    pub is_confirmed: bool,
    /// The kind of an error.
    pub fault: Option<Fault>,
    /// What explains a marked move or an only move.
    pub reason: Option<Reason>,
    /// The tactics in the line that the reason is about.
    pub themes: Vec<Theme>,
    /// Whether an error leaves a won position level or worse.
    pub spoils_a_win: bool,
    /// The depth from which the table shows an error or a find. It is missing if only the deeper search does.
    pub depth: Option<usize>,
    /// The rating that an error or a find is measured at, and the share of such players who play it.
    pub chance: Option<(u16, f64)>,
    /// The verdict, in a few sentences.
    pub explanation: String,
}
