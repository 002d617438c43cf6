//! One game of a report, as data.

use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::winning_chances;
use serde_json::{Value, json};
use shakmaty::Color;

use super::{block, line, notes, option, rounded};
use crate::analysis::entry::{Entry, read_game};
use crate::review::summary::{Summary, is_hard};
use crate::review::verdict::{Contest, is_sound, with_forecast};
use crate::review::{Fault, Grade, Verdict};
use crate::{Centipawns, Error, MoveRecord, Record};

const MOST_MOMENTS: usize = 8;
/// A hard find ranks among the moments like a mistake of so many points.
const HARD_FIND_POINTS: f64 = 15.0;

pub fn game(entries: &[Entry]) -> Result<String, Error> {
    let records: Vec<&Record> = entries.iter().map(|entry| &entry.record).collect();
    let verdicts: Vec<Option<Verdict>> = records.iter().map(|record| Verdict::of(record)).collect();
    let (first, last) = (records[0], records[records.len() - 1]);
    let written = entries[0].game_text.as_deref().map(read_game).transpose()?;
    let notes = written.as_ref().map(notes::of_game).unwrap_or_default();
    let mut end = last.position()?;
    let has_end = last.played.as_ref().is_some_and(|played| end.play(played).is_ok());
    let summary = |color: Color| {
        let judged = records
            .iter()
            .zip(&verdicts)
            .filter_map(|(&record, own)| Some((record, own.as_ref()?)));
        Summary::of(judged.filter(|(record, _)| record.mover() == color))
    };
    let position = |(record, verdict): (&&Record, &Option<Verdict>)| {
        let own = record
            .ply
            .filter(|_| record.played.is_some())
            .and_then(|ply| notes.get(ply.0 as usize));
        position(record, verdict.as_ref(), own)
    };
    let plies = written
        .as_ref()
        .map_or(last.ply.map_or(0, |ply| ply.0 as usize), |game| game.moves().len());
    let tags = &first.tags;
    let data = json!({
        "number": first.game,
        "white": tags.player(Color::White),
        "black": tags.player(Color::Black),
        "ratings": ([Color::White, Color::Black].map(|color| tags.rating(color))),
        "event": tags.known("Event").or(tags.known("id")),
        "date": tags.date().map(|date| date.to_string()),
        "result": tags.result().map(shakmaty::KnownOutcome::as_str),
        "tags": tags.iter().collect::<Vec<_>>(),
        "preface": notes.first(),
        "partial": first.partial_game,
        "plies": plies,
        "reviewed": first.settings.as_ref().is_some_and(|method| method.reviewed),
        "positions": records.iter().zip(&verdicts).map(position).collect::<Result<Vec<_>, _>>()?,
        "end": has_end.then(|| json!({
            "fen": end.fen(),
            "previous": last.played,
            "outlook": Contest::of(last).map(|own| outlook(last, own.played.value)),
        })),
        "moments": moments(&verdicts),
        "players": ([Color::White, Color::Black].map(summary)),
    });
    Ok(block("game", &data).into_string())
}

/// White's winning chances, from 0 to 1.
fn outlook(record: &Record, value: Centipawns) -> f64 {
    rounded(winning_chances(record.mover().fold_wb(1.0, -1.0) * f64::from(value.0)) / 100.0)
}

fn position(
    record: &Record,
    verdict: Option<&Verdict>,
    notes: Option<&Value>,
) -> Result<Value, Error> {
    let (position, contest) = (record.position()?, Contest::of(record));
    let mark = verdict.and_then(|own| own.grade.mark());
    let label = record
        .played_move()
        .map(|row| position.numbered(&row.san, true) + mark.unwrap_or_default());
    let forecast = with_forecast(record);
    let row = |row: &MoveRecord| {
        let mut data = option(&position, row, is_sound(record, row));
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
    let lines = match contest.as_ref().map(|own| (&own.played, &own.rival)) {
        Some((played, Some(rival))) if is_error => {
            vec![("The refutation", played.line.clone()), ("Better", rival.line.clone())]
        }
        Some((played, _))
            if verdict
                .is_some_and(|own| own.grade != Grade::Sound && record.confirmation.is_some()) =>
        {
            vec![("Best line", played.line.clone())]
        }
        _ => vec![("Best line", record.expected_moves(&position))],
    };
    let deepest = contest
        .as_ref()
        .map(|own| own.rival.iter().fold(own.played.value, |best, rival| best.max(rival.value)));
    Ok(json!({
        "fen": record.fen,
        "previous": record.previous,
        "played": record.played,
        "label": label,
        "mark": mark,
        "grade": verdict.map(|own| own.grade),
        "fault": verdict.and_then(|own| own.fault).filter(|&own| own != Fault::Other).map(|own| own.to_string()),
        "why": verdict.map(|own| &own.explanation),
        "better": if is_error { contest.as_ref().and_then(|own| Some(&own.rival.as_ref()?.row.uci)) } else { None },
        "lines": lines.iter().map(|(name, moves)| (name, line(&position, moves))).collect::<Vec<_>>(),
        "practical": record.practical.as_ref().and_then(|own| own.sentence(record)),
        "notes": notes,
        "clock": record.clock,
        "seconds": record.thinking_time,
        "novelty": record.novelty,
        "outlook": deepest.or(record.moves.first().map(MoveRecord::value)).map(|value| outlook(record, value)),
        "hard": is_hard(record),
        "hazard": record.hazard.map(rounded),
        "difficulty": record.measures.map(|measures| rounded(measures.difficulty)),
        "complexity": record.measures.map(|measures| rounded(measures.complexity)),
        "forecast": forecast.forecast.as_ref().map(|own| json!({
            "rating": own.rating, "place": own.pool.unwrap_or_default().place(), "extrapolated": own.extrapolated, "best": rounded(own.chance_of_best),
            "mistake": rounded(own.chance_of_mistake), "blunder": rounded(own.chance_of_blunder),
        })),
        "moves": forecast.moves.iter().map(row).collect::<Vec<_>>(),
    }))
}

/// The places of the marked moves that mattered most, in the game's order.
fn moments(verdicts: &[Option<Verdict>]) -> Vec<usize> {
    let weighed = |(place, verdict): (usize, &Option<Verdict>)| {
        let own = verdict.as_ref().filter(|own| own.grade.mark().is_some())?;
        let least = match own.grade {
            Grade::Inaccuracy => 0.0,
            Grade::Mistake => plydepth_metrics::mistakes::MISTAKE,
            _ => HARD_FIND_POINTS,
        };
        Some((place, own.points_lost.max(least)))
    };
    let mut marked: Vec<_> = verdicts.iter().enumerate().filter_map(weighed).collect();
    marked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut places: Vec<usize> =
        marked.iter().take(MOST_MOMENTS).map(|&(place, _)| place).collect();
    places.sort_unstable();
    places
}
