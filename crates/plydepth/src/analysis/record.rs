use std::collections::BTreeMap;

use plydepth_input::prelude::*;
use plydepth_metrics::{Accumulator, Measures, Parameters, SwingKind};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use shakmaty::{Color, Move};

use super::method::Method;
use crate::review::verdict::legal_start;
use crate::review::{Confirmation, Practical};
use crate::{Centipawns, Depth, Forecast, Judged, Ply, Position, PositionError, Tags};

/// One analysed position. It serialises to the JSON that `plydepth analyze` writes, and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(clippy::struct_excessive_bools, reason = "each is a field of saved analysis")]
pub struct Record {
    /// The version of this layout.
    pub format_version: u32,
    /// The name and version of the engine that filled the table.
    pub engine: String,
    /// The start of the SHA-256 of plydepth's network; none for another engine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub net: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) settings: Option<Method>,
    /// The position.
    pub fen: String,
    /// Whether castling is written as king takes rook.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chess960: bool,
    /// The number of values that each move has.
    pub depth: Depth,
    /// The depth that was asked for, if the limit on nodes ended the search before it. A profile also
    /// ends the search of a decided position early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth_asked: Option<Depth>,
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
    /// Up to three moves before that one, in the order of the game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<String>,
    /// The seconds that the player to move has left, where the game's comments give the clocks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<f64>,
    /// Whether the game has been in this position before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeated: bool,
    /// The move played in the game, in UCI notation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    /// The seconds spent on that move, where the game's comments give the clocks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thinking_time: Option<f64>,
    /// What that move lost, by [another engine](crate::Settings::judge) or the game's own `[%eval]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judged: Option<Judged>,
    /// Whether that move leaves the book for good, if a book was given.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub novelty: bool,
    /// Whether the game was read only in part: up to a null move, or to an end without its result.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial_game: bool,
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
    /// From 0 to 1: how likely a natural move is to be a mistake. None when the measures are.
    #[serde(default)]
    pub hazard: Option<f64>,
    /// From 0 to 1: about the chance of missing the very best move, which is highest where many
    /// moves are equally good.
    #[serde(default)]
    pub steady_difficulty: Option<f64>,
    /// The measures under disturbed searches, if those were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Repeats>,
    /// What players of a rating do here, if a rating was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Forecast>,
    /// Where the move played may earn a mark, and the run was to review it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confirmation: Option<Confirmation>,
    /// If it was asked for, and several moves are sound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practical: Option<Practical>,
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
    /// The winning chances, out of 100, that it gives away at the last depth.
    #[serde(default)]
    pub points_lost: f64,
    /// The moves that the search expects after it, in UCI notation, if the run was to review moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<String>,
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

/// Each measure, by its name in a record, over searches that differ only in the order of moves.
pub type Repeats = BTreeMap<String, Spread>;

/// One measure over repeated searches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    /// Of `values`.
    pub mean: f64,
    /// Of that mean. One search's own error is √N times as large.
    pub standard_error: f64,
    /// One for each search.
    pub values: Vec<f64>,
}

impl Record {
    pub(crate) const FORMAT_VERSION: u32 = 2;

    /// The row of the move played.
    pub fn played_move(&self) -> Option<&MoveRecord> {
        self.moves.iter().find(|row| Some(&row.uci) == self.played.as_ref())
    }

    /// The paper's measures, then the steady difficulty, the best move's swing and the hazard.
    pub(crate) fn named_measures(
        &self,
    ) -> impl Iterator<Item = (&'static str, Option<f64>)> + use<> {
        let best_swing = self.measures.and(self.moves.first()).map(|best| best.swing);
        let own = [
            ("steady_difficulty", self.steady_difficulty),
            ("best_swing", best_swing),
            ("hazard", self.hazard),
        ];
        MEASURE_NAMES.into_iter().zip(measure_values(self.measures)).chain(own)
    }

    /// A row's scaled loss in a column, counted from 0.
    pub(crate) fn loss_at(&self, row: &MoveRecord, column: usize, parameters: &Parameters) -> f64 {
        let best = self.moves.iter().map(|other| other.values[column]).max().unwrap_or_default();
        parameters.scaled_loss(best.0.into(), row.values[column].0.into())
    }

    pub(crate) fn swing_kind(&self, row: &MoveRecord) -> Option<SwingKind> {
        let loss_at = |column| self.loss_at(row, column, &Parameters::default());
        SwingKind::of(&(0..row.values.len()).map(loss_at).collect::<Vec<_>>())
    }

    /// The depth from which no move is ahead of the best one.
    pub(crate) fn leads_from(&self) -> usize {
        let Some(best) = self.moves.first() else { return 1 };
        let trails =
            |&column: &usize| self.moves.iter().any(|row| row.values[column] > best.values[column]);
        (0..best.values.len()).rfind(trails).map_or(1, |column| column + 2)
    }

    /// Whether the move played is worth as much as the best.
    pub(crate) fn found_best(&self) -> Option<bool> {
        Some(self.played_move()?.value() == self.moves.first()?.value())
    }

    /// Whether the move played is a mistake, where something other than this table says.
    pub(crate) fn is_mistake(&self) -> Option<bool> {
        Some(self.judged.as_ref()?.points_lost >= plydepth_metrics::mistakes::MISTAKE)
    }

    /// Whether its run asked for them, though this record's player may be unrated.
    pub(crate) fn has_forecasts(&self) -> bool {
        self.settings.as_ref().is_some_and(|method| method.rating.is_some())
    }

    pub(crate) fn mover(&self) -> Color {
        Color::from_white(self.fen.split_whitespace().nth(1) != Some("b"))
    }

    /// Without the game's earlier moves.
    pub(crate) fn position(&self) -> Result<Position, PositionError> {
        Position::from_fen_as(&self.fen, self.chess960)
    }

    /// The best line, or the best move if there is none.
    pub(crate) fn expected_moves(&self, position: &Position) -> Vec<Move> {
        let line = if self.best_line.is_empty() { self.best.as_slice() } else { &self.best_line };
        legal_start(position, line)
    }

    /// Sets the hazard and each move's points lost. The table's rows are in the order of the moves.
    pub(crate) fn weigh_mistakes(&mut self, table: &Accumulator) {
        self.hazard = table.hazard();
        self.moves
            .iter_mut()
            .zip(table.points_lost())
            .for_each(|(row, &lost)| row.points_lost = lost);
    }

    /// Keeps the forecast's sums in step with the moves.
    pub(crate) fn add_up_forecast(&mut self) {
        if let Some(forecast) = &mut self.forecast {
            let parts =
                |row: &MoveRecord| (row.chance.unwrap_or(0.0), row.loss, row.value().0.into());
            forecast.add_up(&self.moves.iter().map(parts).collect::<Vec<_>>());
        }
    }

    /// [`Self::table`], unless there is no move or one lacks a depth.
    pub(crate) fn whole_table(&self) -> Option<Vec<Vec<f64>>> {
        let is_whole = self.moves.iter().all(|row| row.values.len() == self.depth.get() as usize);
        (is_whole && !self.moves.is_empty()).then(|| self.table())
    }

    /// A row for each move, best first.
    pub(crate) fn table(&self) -> Vec<Vec<f64>> {
        let row = |row: &MoveRecord| row.values.iter().map(|value| value.0.into()).collect();
        self.moves.iter().map(row).collect()
    }

    /// The run's depth, whether or not this table reached it.
    pub(crate) fn requested_depth(&self) -> Depth {
        self.depth_asked.unwrap_or(self.depth)
    }

    pub(crate) fn search_revision(&self) -> u32 {
        self.settings.as_ref().and_then(|method| method.search_revision).unwrap_or(1)
    }

    /// Whether the table depends on the move played, as default ones did up to search revision 7.
    pub(crate) fn has_seen_the_move(&self) -> bool {
        const FIRST_BLIND_REVISION: u32 = 8;
        self.net.is_some()
            && self.played.is_some()
            && self.search_revision() < FIRST_BLIND_REVISION
            && !self.settings.as_ref().is_some_and(|method| method.blind || method.exact)
    }

    /// The engine, the network and every setting, in a few words.
    pub(crate) fn method(&self) -> String {
        self.described(self.settings.iter().flat_map(Method::departures))
    }

    /// The same, with only those settings that change what a table is like.
    pub(crate) fn search_method(&self) -> String {
        let exact = self.settings.iter().filter(|method| method.exact).map(|_| "exact".to_owned());
        self.described(
            exact.chain(self.settings.iter().flat_map(|method| method.engine_options.clone())),
        )
    }

    fn described(&self, settings: impl Iterator<Item = String>) -> String {
        let mut parts = vec![self.engine.clone()];
        parts.extend(
            (self.search_revision() > 1).then(|| format!("search {}", self.search_revision())),
        );
        parts.extend(self.net.as_ref().map(|net| format!("net {net}")));
        parts.push(format!("depth {}", self.requested_depth()));
        parts.extend(settings);
        parts.join(", ")
    }
}

impl MoveRecord {
    /// Its value at the last depth.
    pub fn value(&self) -> Centipawns {
        self.values.last().copied().unwrap_or_default()
    }

    /// The move and its replies, as far as they are legal.
    pub(crate) fn line(&self, position: &Position) -> Vec<Move> {
        legal_start(position, std::iter::once(&self.uci).chain(&self.replies))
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
