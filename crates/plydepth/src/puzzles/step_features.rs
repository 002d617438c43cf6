//! What makes one move of a solution hard to find.

use plydepth_input::prelude::*;
use plydepth_metrics::choice::{Decision, Prospect, log_loss};
use plydepth_metrics::mistakes::{MISTAKE, winning_chances};
use shakmaty::{Move, Position as _, Role};

use crate::review::material::{sacrificed, wins_at_once};
use crate::review::verdict::points_between;
use crate::{Centipawns, Conditions, Model, MoveRecord, Pool, Position, Record, Speed};

const OF_PEOPLE: usize = 9;
const OF_TABLE: usize = 11;
const OF_MOVE: usize = 12;
pub const OF_STEP: usize = OF_PEOPLE + OF_TABLE + OF_MOVE;
const RATINGS: [u16; 2] = [1200, 2200];

/// The first is the one that tells the hardest step.
pub fn of_step(record: &Record, position: &Position, wanted: Move) -> [f64; OF_STEP] {
    let uci = position.uci(wanted);
    let place = record.moves.iter().position(|row| row.uci == uci).unwrap_or(0);
    let all = [&of_people(record, place)[..], &of_table(record, place), &of_move(position, wanted)]
        .concat();
    std::array::from_fn(|place| all[place])
}

fn is_forcing(row: &MoveRecord) -> bool {
    row.san.contains(['+', '#', 'x', '='])
}

/// What weak and strong players choose, with thought and without.
fn of_people(record: &Record, place: usize) -> [f64; OF_PEOPLE] {
    let conditions = Conditions { speed: Some(Speed::Rapid), ..Conditions::default() };
    let choice = Model::built_in(Pool::Online).choice_under(record, &conditions);
    let [(weak_glance, weak), (strong_glance, strong)] = RATINGS.map(f64::from).map(|rating| {
        let both = |own: &(_, Decision)| (own.1.natural_chances(rating), own.chances(rating, None));
        choice.as_ref().map(both).unwrap_or_default()
    });
    // Any mate solves it.
    let is_right = |other: usize| other == place || record.moves[other].san.ends_with('#');
    let rivals = || (0..record.moves.len()).filter(|&other| !is_right(other));
    let sum = |chances: &[f64], options: &mut dyn Iterator<Item = usize>| -> f64 {
        options.filter_map(|option| chances.get(option)).sum()
    };
    let surprise = |chances: &[f64]| libm::log1p(log_loss(1.0 - sum(chances, &mut rivals())));
    // A solver expects a forcing move, so those distract most.
    let distraction = |chances: &[f64]| {
        sum(chances, &mut rivals().filter(|&other| is_forcing(&record.moves[other]))).sqrt()
    };
    [
        surprise(&weak),
        surprise(&strong),
        surprise(&weak_glance),
        surprise(&strong_glance),
        distraction(&strong),
        distraction(&strong_glance),
        rivals().filter_map(|other| strong.get(other).copied()).fold(0.0, f64::max).sqrt(),
        libm::log(
            strong_glance.iter().filter(|&own| Some(own) >= strong_glance.get(place)).count().max(1)
                as f64,
        ),
        strong_glance.iter().map(|&chance| chance * log_loss(chance)).sum(),
    ]
}

fn of_table(record: &Record, place: usize) -> [f64; OF_TABLE] {
    let own = &record.moves[place];
    let second = record.moves.iter().find(|row| row.uci != own.uci).unwrap_or(own);
    let misjudged = |&value: &Centipawns| points_between(own.value(), value) >= MISTAKE;
    let last_misjudged = own.values.iter().rposition(misjudged).map_or(0, |column| column + 1);
    [
        record.hazard.unwrap_or(0.0),
        record.steady_difficulty.unwrap_or(0.0),
        libm::log1p(own.swing.max(0.0)),
        libm::log(record.row_leads_from(own) as f64),
        libm::log1p(last_misjudged as f64),
        points_between(own.value(), own.values[0]),
        winning_chances(own.value().0.into()),
        winning_chances(second.value().0.into()),
        (second.loss - own.loss).clamp(-1.0, 3.0),
        libm::log(record.moves.len() as f64),
        libm::log1p(record.moves.iter().filter(|row| is_forcing(row)).count() as f64),
    ]
}

fn of_move(position: &Position, wanted: Move) -> [f64; OF_MOVE] {
    let (from, to) = (wanted.from().unwrap_or(wanted.to()), wanted.to());
    let (side, checks) = (position.chess().turn(), position.after(&[wanted]).chess().is_check());
    let truths = [
        checks,
        wanted.is_capture(),
        !checks && !wanted.is_capture() && !wanted.is_promotion(),
        sacrificed(position, wanted).is_some(),
        wins_at_once(position, wanted),
        side.relative_rank(to.rank()) < side.relative_rank(from.rank()),
        position.chess().is_check(),
    ];
    let roles =
        [Role::Pawn, Role::Knight, Role::Queen, Role::King].map(|role| role == wanted.role());
    let mut all = truths.into_iter().chain(roles).map(f64::from);
    std::array::from_fn(|_| all.next().unwrap_or(from.distance(to).into()))
}
