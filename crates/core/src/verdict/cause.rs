//! Works out from the board and the search's lines why a move is good or bad.
//!
//! A cause is named only if the line shows it and it is of the size of the difference in value.

use plydepth_input::prelude::*;
use shakmaty::{Chess, Move, Position as _, Role};

use super::contender::Contender;
use super::fault::{Fault, WINNING, decisive_mate};
use super::material::{Gain, taken_by, wins_at_least};
use super::reason::Reason;
use super::tactic::{describe, double_attack, winning_motif};
use super::values::mate;
use super::words::{move_name, piece_name, role_name};
use crate::motif::{Placed, Theme, themes};
use crate::{Centipawns, Position};

/// Material is the cause only if the values differ by about so many centipawns for each pawn of it.
const FOR_A_PAWN: std::ops::RangeInclusive<i32> = 40..=300;
/// A draw is named only if the line reaches it within so many plies.
pub const LONGEST_DRAW: usize = 12;
/// An ending is level within this value, and a trade that leaves so many pieces besides kings and
/// pawns leads into one.
const LEVEL: i32 = 50;
const MOST_PIECES_IN_ENDING: usize = 2;

pub struct Cause {
    pub reason: Reason,
    pub themes: Vec<Theme>,
    /// Whether it lies in the better line, which the player missed.
    pub is_missed: bool,
    /// What the move does, in words that follow its name. Plain material needs none.
    pub words: String,
    /// The material that the line wins or loses.
    pub gain: Option<Gain>,
}

impl Cause {
    fn new(reason: Reason, words: String) -> Self {
        Self { reason, themes: Vec::new(), is_missed: false, words, gain: None }
    }

    /// Why `played` is worse than `rival`.
    pub fn of_error(position: &Position, played: &Contender, rival: &Contender) -> Option<Self> {
        let missed = || {
            let cause = Self::of_merit(position, rival, played)?;
            Some(Self { is_missed: true, words: format!("misses {}", cause.words), ..cause })
        };
        if decisive_mate(rival.value, played.value) == Some(Fault::MissedMate) {
            return missed();
        }
        let pawns = |cause: &Self| cause.gain.map_or(i32::MAX, |gain| gain.pawns().abs());
        match (allowed(position, played, rival), missed()) {
            (Some(allowed), Some(missed)) if pawns(&missed) > pawns(&allowed) => Some(missed),
            (allowed, missed) => allowed.or(missed).or_else(|| bad_trade(position, played, rival)),
        }
    }

    /// What `better` has that `worse` lacks, in words that can follow "misses" or "finds".
    pub fn of_merit(position: &Position, better: &Contender, worse: &Contender) -> Option<Self> {
        let line = &better.line;
        if let Some(moves) = mate(better.value, 1) {
            return Some(of_mate(position, line, moves));
        }
        if worse.value.0 <= -WINNING.0
            && let Some(draw) = draw(position, better, 0)
        {
            return Some(draw);
        }
        let gain = at_stake(position, (better, 1), worse)?;
        let line = &line[..gain.plies];
        let capture = || {
            let is_passed_over = worse.line.first().is_none_or(|other| other.to() != line[0].to());
            let victim = victim(position, line[0])
                .filter(|_| is_passed_over && takes_at_once(position, line, 50 * gain.pawns()))?;
            let words =
                format!("{}, which takes {}", move_name(position, line, 0), piece_name(victim));
            Some(Self::new(Reason::Hanging, words))
        };
        let cause = capture()
            .or_else(|| of_motif(position, line, gain))
            .unwrap_or_else(|| Self::new(Reason::Material, String::new()));
        Some(Self { themes: themes(position.chess(), line), gain: Some(gain), ..cause })
    }
}

/// What the opponent's reply achieves.
fn allowed(position: &Position, played: &Contender, rival: &Contender) -> Option<Cause> {
    let (&error, refutation) = played.line.split_first()?;
    let after = position.after(&[error]);
    let allows = |cause: Cause| Cause { words: format!("allows {}", cause.words), ..cause };
    if after.chess().is_stalemate() {
        return Some(Cause::new(Reason::Stalemate, "is stalemate".to_owned()));
    }
    if let Some(moves) = mate(played.value, -1) {
        let cause = allows(of_mate(&after, refutation, moves));
        let mates = |passed: Chess| passed.play(refutation[0]).is_ok_and(|end| end.is_checkmate());
        let was_threatened = moves == 1
            && refutation.len() == 1
            && passed_for(position, refutation[0]).is_some_and(mates);
        return Some(if was_threatened { overlooked(cause) } else { cause });
    }
    if rival.value >= WINNING
        && let Some(draw) = draw(position, played, 1)
    {
        return Some(allows(draw));
    }
    let gain = at_stake(position, (played, -1), rival)?;
    let refutation = played.line.get(1..gain.plies).filter(|line| !line.is_empty())?;
    let hanging = |least: i32| {
        takes_at_once(&after, refutation, 100 * taken_by(error) + least)
            .then(|| left_hanging(position, error, refutation[0]))?
    };
    let cause = hanging(-50 * gain.pawns())
        .or_else(|| of_motif(&after, refutation, gain).map(allows))
        .unwrap_or_else(|| Cause::new(Reason::Material, String::new()));
    let mut themes = themes(after.chess(), refutation);
    // Taking back in an even trade wins no hanging piece.
    themes.retain(|&theme| theme != Theme::HangingPiece || hanging(50).is_some());
    Some(Cause { themes, gain: Some(gain), ..cause })
}

/// Whether a line's first move wins so many centipawns, by the exchange on its square or because the line
/// shows that it cannot be answered there.
fn takes_at_once(start: &Position, line: &[Move], least: i32) -> bool {
    let is_unanswered = line.get(1).is_none_or(|reply| reply.to() != line[0].to());
    // A sacrifice that is declined has not taken a hanging piece.
    let needed = if is_unanswered && 100 * taken_by(line[0]) >= least { 0 } else { least };
    wins_at_least(start.chess(), line[0], needed)
}

fn left_hanging(position: &Position, error: Move, capture: Move) -> Option<Cause> {
    let after = position.after(&[error]);
    let victim = victim(&after, capture)?;
    let blow = move_name(&after, &[capture], 0);
    let hanging = |words| Cause::new(Reason::Hanging, words);
    if victim.square == error.to() && !error.is_castle() {
        let role = role_name(victim.role);
        return Some(hanging(match error.capture() {
            Some(taken) => {
                format!("takes a defended {}, and loses the {role} to {blow}", role_name(taken))
            }
            None => format!("hangs the {role} to {blow}"),
        }));
    }
    let name = piece_name(victim);
    let leaves = hanging(format!("leaves {name} to {blow}"));
    if passed_for(position, capture).is_some_and(|passed| wins_at_least(&passed, capture, 1)) {
        return Some(overlooked(leaves));
    }
    let defends = |position: &Position, square| {
        position.chess().board().attacks_from(square).contains(victim.square)
    };
    let was_defender =
        !error.is_castle() && defends(position, error.from()?) && !defends(&after, error.to());
    Some(if was_defender {
        hanging(format!("stops defending {name}, and leaves it to {blow}"))
    } else {
        leaves
    })
}

fn overlooked(cause: Cause) -> Cause {
    Cause {
        reason: Reason::Threat,
        words: format!("overlooks the threat, and {}", cause.words),
        ..cause
    }
}

/// The position with the opponent to move, if `threat` is legal there.
fn passed_for(position: &Position, threat: Move) -> Option<Chess> {
    let passed = position.chess().clone().swap_turn().ok()?;
    passed.is_legal(threat).then_some(passed)
}

/// The piece that a move captures, unless it does so en passant.
fn victim(position: &Position, capture: Move) -> Option<Placed> {
    Placed::on(position.chess().board(), capture.to()).filter(|_| capture.is_capture())
}

fn of_motif(start: &Position, line: &[Move], gain: Gain) -> Option<Cause> {
    let pawns = gain.pawns().abs();
    if let Some(words) = double_attack(start, line, pawns) {
        return Some(Cause::new(Reason::Fork, words));
    }
    let (reason, words) = describe(&winning_motif(start, line, pawns)?, start, line);
    Some(Cause::new(reason, words))
}

fn of_mate(start: &Position, line: &[Move], moves: i32) -> Cause {
    let themes = themes(start.chess(), line);
    let kinds = [(Theme::BackRankMate, "a back-rank "), (Theme::SmotheredMate, "a smothered ")];
    let kind =
        kinds.into_iter().find(|(theme, _)| themes.contains(theme)).map_or("", |kind| kind.1);
    Cause { themes, ..Cause::new(Reason::Mate, format!("{kind}mate in {moves}")) }
}

/// How a short line that is worth nothing ends the game. The side that draws moves at ply `first`.
fn draw(
    position: &Position,
    Contender { line, value, .. }: &Contender,
    first: usize,
) -> Option<Cause> {
    if value.0 != 0 || line.len() > LONGEST_DRAW {
        return None;
    }
    let end = position.after(line);
    let checks = |ply: usize| position.after(&line[..=ply]).chess().is_check();
    let mut last_moves = (first..line.len()).step_by(2).rev().take(2);
    let (reason, how) = match end.earlier_occurrences() {
        _ if end.chess().is_stalemate() => (Reason::Stalemate, "stalemate"),
        _ if end.chess().is_insufficient_material() => (Reason::Trade, "lack of material"),
        0 => return None,
        _ if line.len() > first && last_moves.all(checks) => (Reason::Perpetual, "perpetual check"),
        _ => (Reason::Repetition, "repetition"),
    };
    Some(Cause::new(reason, format!("a draw by {how}")))
}

/// The line starts with a trade of pieces that the better one avoids, and the ending changes the result.
fn bad_trade(position: &Position, played: &Contender, rival: &Contender) -> Option<Cause> {
    const PLIES: usize = 3;
    let pieces_after = |line: &[Move]| {
        let end = position.after(&line[..line.len().min(PLIES)]);
        let board = end.chess().board();
        (board.occupied() & !board.pawns() & !board.kings()).count()
    };
    let left = pieces_after(&played.line);
    let is_taken_back = |pair: &[Move]| {
        pair[0].to() == pair[1].to()
            && pair.iter().all(|step| step.capture().is_some_and(|role| role != Role::Pawn))
    };
    let is_trade = left <= MOST_PIECES_IN_ENDING
        && left + 2 <= pieces_after(&rival.line)
        && played.line.windows(2).take(PLIES - 1).any(is_taken_back);
    let result = match (rival.value, played.value) {
        (Centipawns(-100..), Centipawns(..=-250)) => "lost",
        (Centipawns(200..), Centipawns(value)) if value.abs() <= LEVEL => "no longer won",
        _ => return None,
    };
    let ending = if left == 0 { "a pawn ending" } else { "an ending" };
    is_trade.then(|| Cause::new(Reason::Trade, format!("trades into {ending} that is {result}")))
}

/// What a line wins, or with a `sign` of −1 loses, if that is what parts it from the other.
pub fn at_stake(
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
