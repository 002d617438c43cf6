//! A verdict in words. Each sentence states one fact of the search, and is left out without it.

use plydepth_input::prelude::*;
use shakmaty::Position as _;

use super::contest::{Contender, Contest};
use super::fault::{Fault, WINNING};
use super::grade::{Grade, Verdict};
use super::material::{Gain, side_name};
use super::values::{mate, points_between};
use crate::Position;

/// A line is shown for so many plies and on through any exchange, or to what it wins.
const SHOWN_PLIES: usize = 4;
const LONGEST_SHOWN_MATE: i32 = 6;
const LONGEST_SHOWN: usize = 10;
/// Material is the reason only if the values differ by about so many centipawns for each pawn of it.
const FOR_A_PAWN: std::ops::RangeInclusive<i32> = 40..=300;

pub fn explanation(contest: &Contest, verdict: &Verdict) -> String {
    let Contest { position, played, rival, .. } = contest;
    let name = position.numbered(&played.row.san, true) + verdict.grade.mark().unwrap_or_default();
    let Some(rival) = rival else { return format!("{name} is the only legal move.") };
    let value = played.value;
    let other = format!("{} ({})", rival.row.san, rival.value);
    let sentences = match verdict.grade {
        Grade::Best if played.value.mate_in_moves() == Some(1) => vec![format!("{name} is mate.")],
        Grade::Best => vec![format!("{name} is the best move ({value}).")],
        Grade::Sound | Grade::Forced => {
            let short = points_between(rival.value, value);
            let gap = if short < 0.05 {
                "as good as".to_owned()
            } else {
                format!("{short:.1} points short of")
            };
            vec![format!("{name} is sound ({value}), {gap} {other}.")]
        }
        Grade::Brilliant | Grade::Excellent | Grade::OnlyMove => {
            let depth = match verdict.depth {
                None => Some("It takes a deeper search than the table's to see it.".to_owned()),
                Some(1) => None,
                Some(depth) => Some(format!("It leads from depth {depth}.")),
            };
            let is_only_move = Grade::of_error(value, rival.value) >= Some(Grade::Mistake);
            let rank = if is_only_move { "the only good move" } else { "clearly the best move" };
            let line = format!("The line is {}.", merit(position, played, rival));
            [
                Some(format!("{name} is {rank} ({value}); the next best is {other}.")),
                Some(line),
                depth,
            ]
            .into_iter()
            .flatten()
            .chain(share(contest, verdict, "find it"))
            .collect()
        }
        Grade::Inaccuracy | Grade::Mistake | Grade::Blunder => {
            of_error(contest, rival, verdict, &name)
        }
    };
    sentences.join(" ")
}

fn of_error(contest: &Contest, rival: &Contender, verdict: &Verdict, name: &str) -> Vec<String> {
    let Contest { position, played, .. } = contest;
    let mates = mate(rival.value, 1);
    let is_mated = mate(played.value, -1);
    let reply = |plies| shown(position, played, 1, plies);
    let change = format!("from {} to {}", rival.value, played.value);
    let mut sentences = Vec::new();
    if let Some(moves) = mates.filter(|_| verdict.fault == Some(Fault::MissedMate)) {
        sentences.push(format!("{name} misses mate in {moves}: {}.", shown(position, rival, 0, 0)));
        sentences.push(match (mate(played.value, 1), is_mated) {
            (Some(moves), _) => format!("It still mates, in {moves}."),
            (_, Some(moves)) => format!("It allows mate in {moves} instead: {}.", reply(0)),
            _ if position.after(&played.line[..1]).chess().is_stalemate() => {
                "It is stalemate.".to_owned()
            }
            _ => format!("It is worth {}.", played.value),
        });
    } else {
        let cost = at_stake(position, (played, -1), rival);
        // Rounding up would give an inaccuracy the 10 points of a mistake.
        let lost = format!("{} points, {change}", verdict.points_lost.floor());
        let ending = position.after(&played.line[..1]);
        sentences.push(match is_mated {
            Some(moves) => format!("{name} allows mate in {moves}: {}.", reply(0)),
            None if ending.chess().is_stalemate() => {
                format!("{name} is stalemate, and loses {lost}.")
            }
            None if played.line.len() < 2 => format!("{name} loses {lost}."),
            None if let Some(how) = draw(position, played).filter(|_| rival.value >= WINNING) => {
                format!("{name} loses {lost}. It allows a draw by {how}: {}.", reply(LONGEST_SHOWN))
            }
            None if let Some(gain) = cost => {
                let side = side_name(ending.chess().turn());
                format!(
                    "{name} loses {lost}. {side} wins {} with {}.",
                    gain.words(),
                    reply(gain.plies)
                )
            }
            None => format!("{name} loses {lost}. The reply is {}.", reply(0)),
        });
        sentences.push(format!("Better is {}.", merit(position, rival, played)));
    }
    sentences.push(match verdict.depth {
        None => "It takes a deeper search than the table's to see the difference.".to_owned(),
        Some(1) => "The difference shows from the first depth.".to_owned(),
        Some(depth) => format!("The difference shows from depth {depth}."),
    });
    sentences.extend(share(contest, verdict, "make the same error"));
    sentences
}

/// How a short line that is worth nothing ends the game, if it does.
fn draw(position: &Position, Contender { line, value, .. }: &Contender) -> Option<&'static str> {
    let end = position.after(line);
    let ways = [
        ("repetition", end.earlier_occurrences() > 0),
        ("stalemate", end.chess().is_stalemate()),
        ("lack of material", end.chess().is_insufficient_material()),
    ];
    let (how, _) = ways.into_iter().find(|&(_, is_so)| is_so)?;
    (value.0 == 0 && line.len() <= LONGEST_SHOWN).then_some(how)
}

/// A good move's line, with what it mates in or wins beside a worse one.
fn merit(position: &Position, better: &Contender, worse: &Contender) -> String {
    let line = |plies| shown(position, better, 0, plies);
    match (mate(better.value, 1), at_stake(position, (better, 1), worse)) {
        (Some(moves), _) => format!("{}, with mate in {moves}", line(0)),
        (None, Some(gain)) => {
            // A recapture wins nothing that was not just lost.
            let takes_back = position.chess().halfmoves() == 0 && better.line[0].is_capture();
            format!(
                "{}, {} {}",
                line(gain.plies),
                if takes_back { "taking" } else { "winning" },
                gain.words()
            )
        }
        (None, None) => line(0),
    }
}

/// What a line wins, or with a `sign` of −1 loses, if that is what parts it from the other.
fn at_stake(
    position: &Position,
    (contender, sign): (&Contender, i32),
    other: &Contender,
) -> Option<Gain> {
    let [gain, beside] = [contender, other].map(|contender| Gain::of(position, &contender.line));
    let apart = sign * (gain.pawns() - beside.pawns());
    let gap = sign * (contender.value.0.clamp(-2000, 2000) - other.value.0.clamp(-2000, 2000));
    let explains = |pawns: i32| {
        FOR_A_PAWN.contains(&(gap / pawns)) || pawns >= 2 && gap / pawns > *FOR_A_PAWN.end()
    };
    (sign * gain.pawns() > 0 && apart > 0 && explains(apart.max(sign * gain.pawns())))
        .then_some(gain)
}

/// Writes a line with its numbers, without its first `skipped` plies, and for `plies` at least.
fn shown(
    position: &Position,
    Contender { line, value, .. }: &Contender,
    skipped: usize,
    plies: usize,
) -> String {
    let is_short_mate =
        value.mate_in_moves().is_some_and(|moves| moves.abs() <= LONGEST_SHOWN_MATE);
    let least = if is_short_mate { line.len() } else { plies.max(SHOWN_PLIES).min(line.len()) };
    let exchange = line[least..]
        .iter()
        .take_while(|step| step.is_capture())
        .take(LONGEST_SHOWN.saturating_sub(least));
    let (before, rest) = line[..least + exchange.count()].split_at(skipped.min(least));
    position.after(before).sans(rest).join(" ")
}

fn share(contest: &Contest, verdict: &Verdict, deed: &str) -> Option<String> {
    let (rating, chance) = verdict.chance?;
    let share = match 100.0 * chance {
        ..0.5 => "Under 1%".to_owned(),
        99.5.. => "Over 99%".to_owned(),
        percent => format!("About {percent:.0}%"),
    };
    let forecast = contest.forecasted().forecast.as_ref()?;
    let place = forecast.pool.unwrap_or_default().place();
    Some(format!(
        "{share} of players rated {rating} {place} {deed}{}.",
        if forecast.extrapolated { " (extrapolated)" } else { "" }
    ))
}
