use serde::{Deserialize, Serialize};

/// A kind of tactic. It displays and parses by its name on lichess, such as `backRankMate`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Theme {
    /// A king is mated on its first rank, walled in by its own pieces.
    BackRankMate,
    /// A defender is captured, and then what it defended.
    CapturingDefender,
    /// A defender is drawn away from what it defends.
    Deflection,
    /// A piece moves out of another's way, which then gives check or captures.
    DiscoveredAttack,
    /// Two pieces give check at once.
    DoubleCheck,
    /// One piece attacks two.
    Fork,
    /// A piece that nothing defends is captured at once.
    HangingPiece,
    /// The line ends in mate.
    Mate,
    /// It mates with the first move.
    MateIn1,
    /// It mates with the second move.
    MateIn2,
    /// It mates with the third move.
    MateIn3,
    /// It mates with the fourth move.
    MateIn4,
    /// It mates with the fifth move or later.
    MateIn5,
    /// A piece cannot flee or capture, since it shields a more valuable one.
    Pin,
    /// A pawn is promoted.
    Promotion,
    /// A piece has to step aside, and the one behind it is captured.
    Skewer,
    /// A knight mates a king that is hemmed in by its own pieces.
    SmotheredMate,
    /// A piece has no safe square, and is captured.
    TrappedPiece,
}
