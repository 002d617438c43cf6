//! A line of saved analysis. docs/commands.md describes its fields.

use std::ops::Not;

use plydepth_input::prelude::*;
use plydepth_metrics::Measures;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shakmaty::Move;
use shakmaty::uci::UciMove;

use super::analysis_v1;
use crate::record::{
    BookMark, Confirmation, Entry, Forecast, GameContext, Judged, Method, MoveRecord, Practical,
    Provenance, Record, Repeats, ShardMark, Variation, legal_start,
};
use crate::{Centipawns, Depth, Ply, Position, Tags};

/// The version that this release writes.
pub const FORMAT_VERSION: u32 = 2;

/// The fields are written in this order.
#[derive(Serialize, Deserialize)]
#[allow(clippy::struct_excessive_bools, reason = "each is a field of the format")]
struct StoredRecord {
    format_version: u32,
    engine: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    net: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    settings: Option<Method>,
    fen: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    chess960: bool,
    depth: Depth,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    depth_asked: Option<Depth>,
    nodes: u64,
    best: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    best_line: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    previous: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<f64>,
    #[serde(default, skip_serializing_if = "Not::not")]
    repeated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    played: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    thinking_time: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    judged: Option<Judged>,
    #[serde(default, skip_serializing_if = "Not::not")]
    novelty: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    partial_game: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ply: Option<Ply>,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    tags: Tags,
    #[serde(flatten, serialize_with = "crate::record::measures_or_nulls")]
    measures: Option<Measures>,
    #[serde(default)]
    hazard: Option<f64>,
    #[serde(default)]
    steady_difficulty: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    repeats: Option<Repeats>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forecast: Option<Forecast>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    confirmation: Option<StoredConfirmation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    practical: Option<Practical>,
    moves: Vec<StoredMove>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game_text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<ShardMark>,
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    uci: String,
    san: String,
    values: Vec<Centipawns>,
    swing: f64,
    loss: f64,
    #[serde(default)]
    points_lost: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replies: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    coarse: Vec<Depth>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    book: Option<BookMark>,
}

#[derive(Serialize, Deserialize)]
struct StoredConfirmation {
    played: StoredVariation,
    rival: StoredVariation,
}

#[derive(Serialize, Deserialize)]
struct StoredVariation {
    value: Centipawns,
    line: Vec<String>,
    depth: Depth,
}

impl StoredRecord {
    fn of(record: &Record) -> Self {
        let Record { provenance, position, context, .. } = record;
        let written = |line: &[Move]| line.iter().map(|&step| position.uci(step)).collect();
        let variation = |variation: &Variation| StoredVariation {
            value: variation.value,
            line: written(&variation.line),
            depth: variation.depth,
        };
        let row = |row: &MoveRecord| StoredMove {
            uci: row.uci.clone(),
            san: row.san.clone(),
            values: row.values.clone(),
            swing: row.swing,
            loss: row.loss,
            points_lost: row.points_lost,
            replies: written(&row.replies),
            coarse: row.coarse.clone(),
            chance: row.chance,
            book: row.book,
        };
        Self {
            format_version: FORMAT_VERSION,
            engine: provenance.engine.clone(),
            net: provenance.net.clone(),
            settings: provenance.method.clone(),
            fen: position.fen(),
            chess960: position.is_chess960(),
            depth: record.depth,
            depth_asked: record.depth_asked,
            nodes: record.nodes,
            best: record.best_move().map(|best| best.uci.clone()),
            best_line: written(&record.best_line),
            previous: context.previous.as_ref().map(UciMove::to_string),
            earlier: context.earlier.iter().map(UciMove::to_string).collect(),
            clock: context.clock,
            repeated: context.repeated,
            played: context.played.map(|played| position.uci(played)),
            thinking_time: context.thinking_time,
            judged: context.judged.clone(),
            novelty: context.novelty,
            partial_game: context.partial_game,
            game: context.game,
            ply: context.ply,
            tags: context.tags.clone(),
            measures: record.measures,
            hazard: record.hazard,
            steady_difficulty: record.steady_difficulty,
            repeats: record.repeats.clone(),
            forecast: record.forecast.clone(),
            confirmation: record.confirmation.as_ref().map(|deeper| StoredConfirmation {
                played: variation(&deeper.played),
                rival: variation(&deeper.rival),
            }),
            practical: record.practical.clone(),
            moves: record.moves.iter().map(row).collect(),
            game_text: None,
            shard: None,
        }
    }

    /// Checks all that later stages rely on, and brings an old version up to this one.
    fn into_entry(self) -> Result<Entry, String> {
        check_version(self.format_version)?;
        let position =
            Position::from_fen_as(&self.fen, self.chess960).map_err(|error| error.to_string())?;
        let rows = self.moves.into_iter().map(|row| row.checked(&position, self.depth));
        let moves: Vec<MoveRecord> = rows.collect::<Result<_, _>>()?;
        let played = self.played.map(|played| {
            let row = moves.iter().find(|row| row.uci == played);
            row.map(|row| row.chess_move).ok_or("the move played is not among the moves")
        });
        let read_uci = |text: &String| text.parse().map_err(|_| format!("{text:?} is not a move"));
        let context = GameContext {
            previous: self.previous.as_ref().map(read_uci).transpose()?,
            earlier: self.earlier.iter().map(read_uci).collect::<Result<_, _>>()?,
            clock: self.clock,
            repeated: self.repeated,
            played: played.transpose()?,
            thinking_time: self.thinking_time,
            judged: self.judged,
            novelty: self.novelty,
            partial_game: self.partial_game,
            game: self.game,
            ply: self.ply,
            tags: self.tags,
        };
        let variation = |stored: StoredVariation| Variation {
            value: stored.value,
            line: legal_start(&position, &stored.line),
            depth: stored.depth,
        };
        let mut record = Record {
            provenance: Provenance { engine: self.engine, net: self.net, method: self.settings },
            context,
            depth: self.depth,
            depth_asked: self.depth_asked,
            nodes: self.nodes,
            best_line: legal_start(&position, &self.best_line),
            measures: self.measures,
            hazard: self.hazard,
            steady_difficulty: self.steady_difficulty,
            repeats: self.repeats,
            forecast: self.forecast,
            confirmation: self.confirmation.map(|deeper| Confirmation {
                played: variation(deeper.played),
                rival: variation(deeper.rival),
            }),
            practical: self.practical,
            moves,
            position,
        };
        if record.hazard.is_none() {
            analysis_v1::add_hazard(&mut record).map_err(|cause| cause.to_string())?;
        }
        if self.format_version < FORMAT_VERSION {
            analysis_v1::upgrade(&mut record).map_err(|cause| cause.to_string())?;
        }
        Ok(Entry { record, game_text: self.game_text, shard: self.shard })
    }
}

impl StoredMove {
    fn checked(self, position: &Position, depth: Depth) -> Result<MoveRecord, String> {
        let is_value = |value: &Centipawns| value.0.unsigned_abs() <= Centipawns::MATE.0 as u32;
        if self.values.len() != depth.get() as usize || !self.values.iter().all(is_value) {
            return Err(format!(
                "the move {:?} does not have {depth} values within ±32000",
                self.uci
            ));
        }
        let line = legal_start(position, std::iter::once(&self.uci).chain(&self.replies));
        let Some((&chess_move, replies)) = line.split_first() else {
            return Err(format!("the move {:?} is not legal", self.uci));
        };
        Ok(MoveRecord {
            chess_move,
            uci: self.uci,
            san: self.san,
            values: self.values,
            swing: self.swing,
            loss: self.loss,
            points_lost: self.points_lost,
            replies: replies.to_vec(),
            coarse: self.coarse,
            chance: self.chance,
            book: self.book,
        })
    }
}

/// Reads one line of saved analysis. An error says what is wrong with it.
impl std::str::FromStr for Entry {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let stored: StoredRecord = serde_json::from_str(line).map_err(|error| {
            let version =
                serde_json::from_str::<Versioned>(line).map_or(0, |line| line.format_version);
            let fault = || format!("not a whole record of saved analysis: {}", json_fault(&error));
            check_version(version).err().unwrap_or_else(fault)
        })?;
        stored.into_entry()
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRecord {
            game_text: self.game_text.clone(),
            shard: self.shard.clone(),
            ..StoredRecord::of(&self.record)
        }
        .serialize(serializer)
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRecord::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredRecord::deserialize(deserializer)?.into_entry().map_err(serde::de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Entry::deserialize(deserializer).map(|entry| entry.record)
    }
}

/// Returns serde's message without its line number, which is always 1.
pub fn json_fault(error: &serde_json::Error) -> String {
    error.to_string().replace("at line 1 column", "at column")
}

pub fn check_version(version: u32) -> Result<(), String> {
    if version > FORMAT_VERSION {
        return Err(format!("format version {version} is newer than this release"));
    }
    Ok(())
}
