use serde::{Serialize, Serializer};

use crate::Position;
use crate::review::Phase;
use crate::verdict::Fault;

/// The last depth of a point that takes no calculation, and of one that takes a little.
const DEPTHS: [usize; 2] = [2, 5];

/// A kind of mistake, or of position in which one is made. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name documents its variant")]
pub enum Topic {
    #[strum(to_string = "all moves")]
    All,
    #[strum(to_string = "opening")]
    Opening,
    #[strum(to_string = "middlegame")]
    Middlegame,
    #[strum(to_string = "endgame")]
    Endgame,
    #[strum(to_string = "time to spare")]
    TimeToSpare,
    #[strum(to_string = "short of time")]
    ShortOfTime,
    #[strum(to_string = "shows by depth 2")]
    Shallow,
    #[strum(to_string = "shows at depth 3 to 5")]
    Middling,
    #[strum(to_string = "shows from depth 6")]
    Deep,
    #[strum(to_string = "{0}")]
    Fault(Fault),
    #[strum(to_string = "spoiled a win")]
    SpoiledWin,
}

impl Serialize for Topic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Topic {
    /// What it divides mistakes by: "all", "phase", "clock", "depth" or "kind".
    pub fn group(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Opening | Self::Middlegame | Self::Endgame => "phase",
            Self::TimeToSpare | Self::ShortOfTime => "clock",
            Self::Shallow | Self::Middling | Self::Deep => "depth",
            Self::Fault(_) | Self::SpoiledWin => "kind",
        }
    }

    pub fn phase(position: &Position) -> Self {
        match Phase::of(position) {
            Phase::Opening => Self::Opening,
            Phase::Middlegame => Self::Middlegame,
            Phase::Endgame => Self::Endgame,
        }
    }

    /// A `depth` of none stands for a point beyond the table.
    pub fn depth(depth: Option<usize>) -> Self {
        let place = DEPTHS.partition_point(|&last| last < depth.unwrap_or(usize::MAX));
        [Self::Shallow, Self::Middling, Self::Deep][place]
    }

    /// As it stands after a count of mistakes, and what to do about many.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::All => ("in all", "The games are below the rating"),
            Self::Opening => ("in the opening", "Work on the opening"),
            Self::Middlegame => ("in the middlegame", "Work on the middlegame"),
            Self::Endgame => ("in the endgame", "Work on endgames"),
            Self::TimeToSpare => ("with time to spare", "Use the time that is there"),
            Self::ShortOfTime => ("when short of time", "Keep out of time trouble"),
            Self::Shallow => ("that show by depth 2", "Check the replies before moving"),
            Self::Middling => ("that show at depth 3 to 5", "Practise short tactics"),
            Self::Deep => ("that show from depth 6", "Practise long calculation"),
            Self::Fault(Fault::MissedMate) => ("that miss a short mate", "Practise finding mates"),
            Self::Fault(Fault::AllowedMate) => {
                ("that allow a short mate", "Look for threats of mate")
            }
            Self::Fault(Fault::HungPiece) => ("that hang a piece", "Stop hanging pieces"),
            Self::Fault(Fault::Trap) => ("that take a bait", "Look twice before taking"),
            Self::Fault(Fault::MissedTactic) => ("that miss a tactic", "Practise finding tactics"),
            Self::Fault(Fault::AllowedTactic) => {
                ("that allow a tactic", "Look for the opponent's tactics")
            }
            Self::Fault(Fault::Other) => {
                ("with no short tactic in them", "Work on quiet positions")
            }
            Self::SpoiledWin => ("that spoil a win", "Practise winning won positions"),
        }
    }
}
