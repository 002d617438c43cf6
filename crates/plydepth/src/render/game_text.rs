//! A line for each position of a game or a list.

use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::INACCURACY;
use shakmaty::Position as _;

use super::text::{decimal, paragraph, percent, points, printable};
use crate::Record;
use crate::review::Verdict;
use plydepth_core::review::{PositionReview, ValuedLine};
use plydepth_core::verdict::for_white;

const INDENT: usize = 8;
const MEASURES: &str = "hazard  complexity  difficulty  discrimination";

pub fn heading(record: &Record) -> String {
    let pool = record.forecast.as_ref().and_then(|forecast| forecast.pool);
    let pool = pool.map(|pool| format!(", {pool} ratings")).unwrap_or_default();
    let method = printable(&record.method()) + &pool;
    let measures =
        format!("{MEASURES}{}", if record.has_forecasts() { "  finds  errs" } else { "" });
    let Some(game) = record.context.game else {
        return format!("Positions ({method})\nbest      value   swing  {measures}  position\n");
    };
    let tag = |name| {
        record.context.tags.get(name).filter(|value| !value.chars().all(|c| "?.*".contains(c)))
    };
    let players =
        format!("{} – {}", tag("White").unwrap_or("White"), tag("Black").unwrap_or("Black"));
    let date = tag("Date").map(|date| date.trim_end_matches(['?', '.']));
    let facts: Vec<&str> = [
        Some(&*players),
        tag("Event"),
        date,
        tag("Result"),
        record.context.partial_game.then_some("read only in part"),
    ]
    .into_iter()
    .flatten()
    .collect();
    format!(
        "Game {game}: {} ({method})\n      played    value  best      value   lost   swing  {measures}\n",
        printable(&facts.join(", "))
    )
}

pub fn line(review: &PositionReview) -> String {
    let record = &*review.record;
    let best = record.moves.first();
    let verdict = review.verdict.as_ref();
    let mark = review.mark();
    let cells = |line: Option<&ValuedLine>, mark: Option<&str>| match line {
        Some(ValuedLine { moves, value }) => {
            let name = record.position.san(moves[0]) + mark.unwrap_or_default();
            format!("{name:<8}{:>7}", for_white(record.mover(), *value))
        }
        None => format!("{:<8}{:>7}", "-", "-"),
    };
    let played_text = cells(review.played.as_ref(), mark);
    let best_text = cells(review.best().as_ref(), None);
    let forecast = record.forecast.as_ref();
    let (finds, errs) =
        forecast.map(|forecast| (forecast.chance_of_best, forecast.chance_of_mistake)).unzip();
    let doubt = if forecast.is_some_and(|forecast| forecast.extrapolated) {
        "  (extrapolated)"
    } else {
        ""
    };
    let measures = format!(
        "{:>6}  {:>10}  {:>10}  {:>14}{}",
        decimal(record.hazard),
        decimal(record.measures.map(|measures| measures.complexity)),
        decimal(record.measures.map(|measures| measures.difficulty)),
        decimal(record.measures.map(|measures| measures.discrimination)),
        if record.has_forecasts() {
            format!("{:>7}{:>6}{doubt}", percent(finds), percent(errs))
        } else {
            String::new()
        },
    );
    let measures = match record.repeats.as_ref().and_then(|repeats| repeats.get("difficulty")) {
        Some(spread) => {
            format!("{measures}  (difficulty {:.2} ± {:.2})", spread.mean, spread.standard_error)
        }
        None => measures,
    };
    if record.context.game.is_none() {
        let name = printable(record.context.tags.get("id").unwrap_or(&record.fen()));
        return format!(
            "{best_text}  {:>6}  {measures}  {name}\n",
            decimal(best.map(|row| row.swing))
        );
    }
    let dots = if record.mover().is_white() { ".  " } else { "..." };
    let number = record.position.chess().fullmoves();
    let (by_table, swing) = record.played_move().map(|row| (row.points_lost, row.swing)).unzip();
    let theory = match record.played_move().and_then(|row| row.book) {
        Some(mark) => format!("  book {:+}", mark.bonus),
        None if record.context.novelty => "  novelty".to_owned(),
        None => String::new(),
    };
    let is_cleared = |verdict: &Verdict| by_table >= Some(INACCURACY) && !verdict.grade.is_error();
    let lost = verdict.map(|verdict| verdict.points_lost);
    let reason = verdict.filter(|verdict| mark.is_some() || is_cleared(verdict)).map(|verdict| {
        let by = if is_cleared(verdict) { "By a deeper search, " } else { "" };
        paragraph(&format!("{by}{}", verdict.explanation), INDENT)
    });
    let reason = reason.unwrap_or_default();
    format!(
        "{number:>3}{dots}{played_text}  {best_text}  {:>5}  {:>6}  {measures}{theory}\n{reason}",
        points(lost),
        decimal(swing)
    )
}
