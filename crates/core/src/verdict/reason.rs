use serde::Serialize;

/// What explains a marked move. It displays as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// A mate is allowed, missed or found.
    Mate,
    /// A piece or a pawn is left to be taken, or one that could be taken is not.
    Hanging,
    /// A capture or a mate that was threatened already is not met.
    Threat,
    /// One piece attacks two.
    Fork,
    /// A pinned piece is lost, or cannot take back.
    Pin,
    /// A piece has to step aside, and the one behind it falls.
    Skewer,
    /// A discovered attack or a double check wins material.
    Discovery,
    /// A piece has no safe square.
    Trapped,
    /// A defender is captured.
    Defender,
    /// A defender is drawn away.
    Deflection,
    /// A pawn is promoted.
    Promotion,
    /// Material is won or lost in a way that has no name here.
    Material,
    /// The game is drawn by perpetual check.
    Perpetual,
    /// The game is drawn by repetition without such checks.
    Repetition,
    /// The game is drawn by stalemate.
    Stalemate,
    /// A trade leaves an ending that is no longer won, or is lost.
    Trade,
    /// The lines show none of these. The cause may be positional, or lie far ahead.
    Other,
}
