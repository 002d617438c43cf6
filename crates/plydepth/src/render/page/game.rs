//! One game of a report, as data.

use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::winning_chances;
use serde_json::{Value, json};
use shakmaty::Color;

use super::{block, line, notes, option, rounded};
use crate::review::{Fault, Grade};
use crate::{Centipawns, Error, MoveRecord, Record};
use plydepth_core::record::read_game;
use plydepth_core::review::{GameReview, PositionReview};

pub fn game(review: &GameReview) -> Result<String, Error> {
    let entries = review.entries;
    let first = &entries[0].record;
    let last_review = &review.positions[entries.len() - 1];
    let last = &*last_review.record;
    let written = entries[0].game_text.as_deref().map(read_game).transpose()?;
    let notes = written.as_ref().map(notes::of_game).unwrap_or_default();
    let position = |review: &PositionReview| {
        let context = &review.record.context;
        let ply = context.ply.filter(|_| context.played.is_some());
        position(review, ply.and_then(|ply| notes.get(ply.0 as usize)))
    };
    let plies = written
        .as_ref()
        .map_or(last.context.ply.map_or(0, |ply| ply.0 as usize), |game| game.moves().len());
    let tags = &first.context.tags;
    let data = json!({
        "number": first.context.game,
        "white": tags.player(Color::White),
        "black": tags.player(Color::Black),
        "ratings": ([Color::White, Color::Black].map(|color| tags.rating(color))),
        "event": tags.known("Event").or(tags.known("id")),
        "date": tags.date().map(|date| date.to_string()),
        "result": tags.result().map(shakmaty::KnownOutcome::as_str),
        "tags": tags.iter().collect::<Vec<_>>(),
        "preface": notes.first(),
        "partial": first.context.partial_game,
        "plies": plies,
        "reviewed": first.provenance.method.as_ref().is_some_and(|method| method.reviewed),
        "positions": review.positions.iter().map(position).collect::<Vec<_>>(),
        "end": last.played_move().map(|row| json!({
            "fen": last.position.after(&[row.chess_move]).fen(),
            "previous": row.uci,
            "outlook": last_review.played.as_ref().map(|played| outlook(last, played.value)),
        })),
        "moments": review.moments,
        "players": review.players,
    });
    Ok(block("game", &data).into_string())
}

/// White's winning chances, from 0 to 1.
fn outlook(record: &Record, value: Centipawns) -> f64 {
    rounded(winning_chances(record.mover().fold_wb(1.0, -1.0) * f64::from(value.0)) / 100.0)
}

fn position(review: &PositionReview, notes: Option<&Value>) -> Value {
    let record = &*review.record;
    let position = &record.position;
    let verdict = review.verdict.as_ref();
    let mark = verdict.and_then(|own| own.grade.mark());
    let label = record
        .played_move()
        .map(|row| position.numbered(&row.san, true) + mark.unwrap_or_default());
    let row = |(row, &is_sound): (&MoveRecord, &bool)| {
        let mut data = option(position, row, is_sound);
        let own = json!({
            "values": row.values, "coarse": row.coarse, "kind": record.swing_kind(row).map(|kind| kind.to_string()),
            "lost": rounded(row.points_lost), "swing": rounded(row.swing), "chance": row.chance.map(rounded), "book": row.book,
        });
        data.as_object_mut()
            .into_iter()
            .zip(own.as_object())
            .for_each(|(all, more)| all.extend(more.clone()));
        data
    };
    let is_error = verdict.is_some_and(|own| own.grade.is_error());
    let lines = match review.played.as_ref().map(|played| (played, &review.rival)) {
        Some((played, Some(rival))) if is_error => {
            vec![("The refutation", played.moves.clone()), ("Better", rival.moves.clone())]
        }
        Some((played, _))
            if verdict
                .is_some_and(|own| own.grade != Grade::Sound && record.confirmation.is_some()) =>
        {
            vec![("Best line", played.moves.clone())]
        }
        _ => vec![("Best line", record.expected_moves())],
    };
    json!({
        "fen": record.fen(),
        "previous": record.context.previous.map(|previous| previous.to_string()),
        "played": record.played_move().map(|row| &row.uci),
        "label": label,
        "mark": mark,
        "grade": verdict.map(|own| own.grade),
        "fault": verdict.and_then(|own| own.fault).filter(|&own| own != Fault::Other).map(|own| own.to_string()),
        "why": verdict.map(|own| &own.explanation),
        "better": if is_error { review.rival.as_ref().map(|rival| position.uci(rival.moves[0])) } else { None },
        "lines": lines.iter().map(|(name, moves)| (name, line(position, moves))).collect::<Vec<_>>(),
        "practical": review.practical,
        "notes": notes,
        "clock": record.context.clock,
        "seconds": record.context.thinking_time,
        "novelty": record.context.novelty,
        "outlook": review.value().map(|value| outlook(record, value)),
        "hard": review.is_hard,
        "hazard": record.hazard.map(rounded),
        "difficulty": record.measures.map(|measures| rounded(measures.difficulty)),
        "complexity": record.measures.map(|measures| rounded(measures.complexity)),
        "forecast": record.forecast.as_ref().map(|own| json!({
            "rating": own.rating, "place": own.pool.unwrap_or_default().place(), "extrapolated": own.extrapolated, "best": rounded(own.chance_of_best),
            "mistake": rounded(own.chance_of_mistake), "blunder": rounded(own.chance_of_blunder),
        })),
        "moves": record.moves.iter().zip(&review.is_sound).map(row).collect::<Vec<_>>(),
    })
}
