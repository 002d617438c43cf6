//! What a move cost, what mark it earns, and why in words.

use plydepth_input::Glyph;
use plydepth_metrics::SwingKind;
use plydepth_metrics::mistakes::{BLUNDER, INACCURACY, MISTAKE, winning_chances};

use crate::{Centipawns, MoveRecord, Record};

/// Points of winning chances, out of 100, that a move must lose for each mark.
const MARKS: [(f64, Glyph); 3] =
    [(BLUNDER, Glyph::BLUNDER), (MISTAKE, Glyph::MISTAKE), (INACCURACY, Glyph::DUBIOUS)];

pub fn points_lost(record: &Record) -> Option<f64> {
    Some(points_between(record.moves.first()?.value(), record.played_move()?.value()))
}

fn points_between(better: Centipawns, worse: Centipawns) -> f64 {
    winning_chances(better.0.into()) - winning_chances(worse.0.into())
}

pub fn mark(record: &Record) -> Option<Glyph> {
    let lost = points_lost(record)?;
    let fault = MARKS.into_iter().find(|&(least, _)| lost >= least).map(|(_, glyph)| glyph);
    fault.or_else(|| is_hard_find(record).then_some(Glyph::GOOD))
}

fn is_hard_find(record: &Record) -> bool {
    let [best, second, ..] = &record.moves[..] else { return false };
    let mates = |row: &MoveRecord| row.value().mate_in_moves().is_some_and(|moves| moves > 0);
    let is_the_only_mate = mates(best) && !mates(second);
    record.played == record.best
        && record.swing_kind(best) == Some(SwingKind::LateFind)
        && (is_the_only_mate || points_between(best.value(), second.value()) >= INACCURACY)
}

/// The depth from which `better` stays ahead of `worse` by half of its final lead or more.
fn lead_shows_at(better: &MoveRecord, worse: &MoveRecord) -> usize {
    let half = points_between(better.value(), worse.value()) / 2.0;
    let mut leads = better.values.iter().zip(&worse.values);
    leads
        .rposition(|(&better, &worse)| points_between(better, worse) < half)
        .map_or(1, |place| place + 2)
}

/// For a move with a mark. `label` is the move with its number.
pub fn explanation(record: &Record, label: &str) -> Option<String> {
    /// A lead that shows by this depth takes no real calculation.
    const PLAIN_DEPTH: usize = 2;
    let (best, played) = (record.moves.first()?, record.played_move()?);
    let mut text = if mark(record)? == Glyph::GOOD {
        let second = record.moves.get(1)?;
        format!(
            "{label} was hard to find: it only stays in front from depth {}. It is worth {}, and the next best, {}, {}.",
            record.leads_from(),
            best.value(),
            second.san,
            second.value()
        )
    } else {
        let (lost, better, depth) = (points_lost(record)?, &best.san, lead_shows_at(best, played));
        let reason = match (record.swing_kind(played), record.swing_kind(best)) {
            (Some(SwingKind::Trap), _) => format!(
                "It was a trap: it looks good at first, and its flaw shows at depth {depth}"
            ),
            (_, Some(SwingKind::LateFind)) => {
                format!("That was easy to miss: the merit of {better} only shows at depth {depth}")
            }
            _ if depth <= PLAIN_DEPTH => {
                format!("That could be seen: the difference shows at depth {depth} already")
            }
            _ => format!("The difference shows from depth {depth}"),
        };
        format!(
            "{label} lost {lost:.0} points of winning chances: it is worth {}, and {better} {}. {reason}.",
            played.value(),
            best.value()
        )
    };
    text.extend(record.forecast.as_ref().map(|forecast| {
        let (rating, chance) = (forecast.rating, 100.0 * forecast.chance_of_best);
        let doubt = if forecast.extrapolated { " (extrapolated)" } else { "" };
        format!(" Players rated {rating} find the best move here {chance:.0}% of the time{doubt}.")
    }));
    Some(text)
}
