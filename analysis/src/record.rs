use plydepth_engine::{Centipawns, Depth, Ply};
use plydepth_input::Tags;
use plydepth_metrics::{Measures, Parameters};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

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
    /// The position.
    pub fen: String,
    /// The number of values that each move has.
    pub depth: Depth,
    /// Positions searched.
    pub nodes: u64,
    /// The first of `moves`, in UCI notation; none if the game is over.
    pub best: Option<String>,
    /// The move played in the game, in UCI notation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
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
    /// Every legal move, best first.
    pub moves: Vec<MoveRecord>,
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
}

impl Record {
    pub(crate) const FORMAT_VERSION: u32 = 1;

    /// The row of the move played.
    pub fn played_move(&self) -> Option<&MoveRecord> {
        self.moves.iter().find(|row| Some(&row.uci) == self.played.as_ref())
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
