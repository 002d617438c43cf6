//! What makes one move of a solution hard to find.

use plydepth_metrics::choice::{Decision, Predictor, log_loss};
use plydepth_metrics::mistakes::winning_chances;
use shakmaty::Move;

use super::move_features::{OF_MOVE, of_move};
use crate::forecast::{Conditions, PlayerModel};
use crate::record::{MoveRecord, Pool, Record};
use crate::verdict::points_between;
use crate::{Centipawns, Position, Speed};

const OF_PEOPLE: usize = 10;
const OF_TABLE: usize = 11;
pub const OF_STEP: usize = OF_PEOPLE + OF_TABLE + OF_MOVE;
const WEAK_AND_STRONG: [f64; 2] = [1200.0, 2200.0];
const MIDDLING: f64 = 1700.0;

/// The first is the one that tells the hardest step.
pub fn of_step(record: &Record, position: &Position, wanted: Move) -> [f64; OF_STEP] {
    let place = record.moves.iter().position(|row| row.chess_move == wanted).unwrap_or(0);
    // Any mate solves it.
    let is_wrong = |&other: &usize| other != place && !record.moves[other].san.ends_with('#');
    let wrong: Vec<usize> = (0..record.moves.len()).filter(is_wrong).collect();
    let all = [
        &of_people(record, &wrong)[..],
        &of_table(record, &record.moves[place], &wrong),
        &of_move(position, record.context.previous, wanted),
    ]
    .concat();
    std::array::from_fn(|place| all[place])
}

fn is_forcing(row: &MoveRecord) -> bool {
    row.san.contains(['+', '#', 'x', '='])
}

fn is_check(row: &MoveRecord) -> bool {
    row.san.contains('+')
}

fn points(value: Centipawns) -> f64 {
    winning_chances(value.0.into())
}

/// What weak and strong players choose, with thought and without.
fn of_people(record: &Record, wrong: &[usize]) -> [f64; OF_PEOPLE] {
    let conditions = Conditions { speed: Some(Speed::Rapid), ..Conditions::default() };
    let choice = PlayerModel::built_in(Pool::Online).choice_under(record, &conditions);
    let at = |rating| {
        let both = |predictor: &(_, Decision)| {
            (predictor.1.natural_chances(rating), predictor.chances(rating, None))
        };
        choice.as_ref().map(both).unwrap_or_default()
    };
    let [(weak_glance, weak), (strong_glance, strong)] = WEAK_AND_STRONG.map(at);
    let glance = at(MIDDLING).0;
    let over_wrong = |chances: &[f64], value: fn(&MoveRecord) -> f64| -> f64 {
        let term = |&other: &usize| Some(chances.get(other)? * value(&record.moves[other]));
        wrong.iter().filter_map(term).sum()
    };
    let failure = |chances: &[f64]| over_wrong(chances, |_| 1.0);
    let surprise = |chances: &[f64]| libm::log1p(log_loss(1.0 - failure(chances)));
    // A solver expects a forcing move, so those distract most.
    let distraction = |chances: &[f64]| over_wrong(chances, |row| is_forcing(row).into()).sqrt();
    let of_wrong_guess = |value| over_wrong(&glance, value) / failure(&glance).max(1e-9);
    [
        surprise(&weak),
        surprise(&strong),
        surprise(&weak_glance),
        surprise(&strong_glance),
        distraction(&strong),
        distraction(&strong_glance),
        wrong.iter().filter_map(|&other| strong.get(other).copied()).fold(0.0, f64::max).sqrt(),
        strong_glance.iter().map(|&chance| chance * log_loss(chance)).sum(),
        of_wrong_guess(|row| points(row.value())),
        of_wrong_guess(|row| is_check(row).into()),
    ]
}

fn of_table(record: &Record, wanted: &MoveRecord, wrong: &[usize]) -> [f64; OF_TABLE] {
    let second = record.moves.iter().find(|row| row.uci != wanted.uci).unwrap_or(wanted);
    let lead_at = |depth: usize| {
        let seen = |row: &MoveRecord| points(*row.values.get(depth - 1).unwrap_or(&row.value()));
        seen(wanted) - wrong.iter().map(|&other| seen(&record.moves[other])).fold(0.0, f64::max)
    };
    let count = |fits: fn(&MoveRecord) -> bool| {
        libm::log1p(record.moves.iter().filter(|row| fits(row)).count() as f64)
    };
    [
        record.hazard.unwrap_or(0.0),
        libm::log1p(wanted.swing.max(0.0)),
        points_between(wanted.value(), wanted.values[0]),
        points(wanted.value()),
        points(second.value()),
        (second.loss - wanted.loss).clamp(-1.0, 3.0),
        libm::log(record.moves.len() as f64),
        count(is_forcing),
        lead_at(1),
        lead_at(4),
        count(is_check),
    ]
}
