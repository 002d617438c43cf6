use plydepth_engine::{Centipawns, Depth, Ply};
use plydepth_input::Tags;
use plydepth_metrics::{Measures, Parameters};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::method::Method;
use crate::{Forecast, Repeats};

/// One analysed position. It serialises to the JSON that `plydepth analyze` writes, and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of this layout.
    pub format_version: u32,
    /// The name and version of the engine that filled the table.
    pub engine: String,
    /// The start of the SHA-256 of plydepth's network; none for another engine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub net: Option<String>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Method>,
    /// The position.
    pub fen: String,
    /// Whether castling is written as king takes rook.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chess960: bool,
    /// The number of values that each move has.
    pub depth: Depth,
    /// Positions searched.
    pub nodes: u64,
    /// The first of `moves`, in UCI notation; none if the game is over.
    pub best: Option<String>,
    /// The line that the search expects, starting with the best move. Empty for another engine.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub best_line: Vec<String>,
    /// The move that led to the position, in UCI notation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous: Option<String>,
    /// Whether the game has been in this position before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeated: bool,
    /// The move played in the game, in UCI notation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    /// The seconds spent on that move, where the game's comments give the clocks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thinking_time: Option<f64>,
    /// Whether that move leaves the book for good, if a book was given.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub novelty: bool,
    /// The game's place in the input, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<u64>,
    /// The played move's place in the game, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ply: Option<Ply>,
    /// The game's tags or the EPD line's operations.
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    pub tags: Tags,
    /// None with fewer than two moves or two depths.
    #[serde(flatten, serialize_with = "measures_or_nulls")]
    pub measures: Option<Measures>,
    /// From 0 to 1, and much less moved by search noise than the paper's difficulty.
    #[serde(default)]
    pub steady_difficulty: Option<f64>,
    /// The measures under disturbed searches, if those were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Repeats>,
    /// What players of a rating do here, if a rating was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Forecast>,
    /// Every legal move, best first.
    pub moves: Vec<MoveRecord>,
    /// With a game's first record, while it is on its way to annotated PGN.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_text: Option<String>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardMark>,
}

/// A record's place in a run that is divided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShardMark {
    /// From 1.
    pub part: u32,
    /// How many shards there are.
    pub parts: u32,
    /// Among all of the run, from 1.
    pub position: u64,
    /// What merging is to write.
    pub format: String,
    /// On a shard's last record: how many positions the run has, and their checksum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<(u64, u32)>,
}

/// One row of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveRecord {
    /// Castling is `e1g1` in chess and king takes rook in Chess960.
    pub uci: String,
    /// Standard algebraic notation.
    pub san: String,
    /// Its value for the side to move at each depth from 1.
    pub values: Vec<Centipawns>,
    /// Positive if its merit shows late, negative if it looks better than it is.
    pub swing: f64,
    /// Its scaled loss at the last depth.
    pub loss: f64,
    /// The depths, from 1, at which its value is an estimate.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coarse: Vec<Depth>,
    /// The chance that a player of the forecast's rating plays it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    /// If a book was given and knows the move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub book: Option<BookMark>,
}

/// A move's standing in an extended book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BookMark {
    /// The games in which it was played.
    pub games: u32,
    /// In centipawns. It is no part of the move's values.
    pub bonus: i32,
}

impl Record {
    pub(crate) const FORMAT_VERSION: u32 = 1;

    /// The row of the move played.
    pub fn played_move(&self) -> Option<&MoveRecord> {
        self.moves.iter().find(|row| Some(&row.uci) == self.played.as_ref())
    }

    /// The paper's measures, then the steady difficulty and the best move's swing.
    #[doc(hidden)]
    pub fn named_measures(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> + use<> {
        let best_swing = self.measures.and(self.moves.first()).map(|best| best.swing);
        let own = [("steady_difficulty", self.steady_difficulty), ("best_swing", best_swing)];
        MEASURE_NAMES.into_iter().zip(measure_values(self.measures)).chain(own)
    }

    /// A row's scaled loss in a column, counted from 0.
    #[doc(hidden)]
    pub fn loss_at(&self, row: &MoveRecord, column: usize, parameters: &Parameters) -> f64 {
        let best = self.moves.iter().map(|other| other.values[column]).max().unwrap_or_default();
        parameters.scaled_loss(best.0.into(), row.values[column].0.into())
    }
}

impl MoveRecord {
    /// Its value at the last depth.
    pub fn value(&self) -> Centipawns {
        self.values.last().copied().unwrap_or_default()
    }
}

/// The fields of [`Measures`], in the order in which every output lists them.
pub const MEASURE_NAMES: [&str; 6] = [
    "complexity",
    "relative_depth",
    "difficulty",
    "discrimination",
    "aggregate_swing",
    "weighted_swing",
];

/// In the order of [`MEASURE_NAMES`].
pub fn measure_values(measures: Option<Measures>) -> [Option<f64>; 6] {
    measures.map_or([None; 6], |all| {
        [
            all.complexity,
            all.relative_depth,
            all.difficulty,
            all.discrimination,
            all.aggregate_swing,
            all.weighted_swing,
        ]
        .map(Some)
    })
}

#[allow(clippy::ref_option, reason = "serde passes the field by reference")]
pub fn measures_or_nulls<S: Serializer>(
    measures: &Option<Measures>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    for (name, value) in MEASURE_NAMES.into_iter().zip(measure_values(*measures)) {
        map.serialize_entry(name, &value)?;
    }
    map.end()
}
