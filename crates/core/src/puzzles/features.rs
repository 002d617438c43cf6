//! What makes a puzzle hard: mostly how unlikely people are to find each of its moves.

use plydepth_input::prelude::*;
use shakmaty::{Move, Position as _};

use super::step_features::{OF_STEP, of_step};
use crate::measures::search_and_measure;
use crate::motif::balance;
use crate::table::OwnSearch;
use crate::task::Task;
use crate::{Error, Position};

/// Later moves of a solution are not searched, and only count as its length.
const MOST_STEPS: usize = 8;

/// The first step's, the hardest later one's, their sums over all steps, and those of the whole.
/// `solution` has both sides' moves, and is not empty. What came before the position is not used, since
/// many collections lack it.
pub fn features(
    search: &mut OwnSearch,
    start: &Position,
    solution: &[Move],
) -> Result<Vec<f64>, Error> {
    let start = Position::from_fen_as(&start.fen(), start.is_chess960())?;
    let mut steps = Vec::new();
    let mut value = 0;
    for ply in (0..solution.len()).step_by(2).take(MOST_STEPS) {
        let position = start.after(&solution[..ply]);
        let record = search_and_measure(search, &Task::of(position.clone()))?;
        value = record.moves[0].value().0;
        steps.push(of_step(&record, &position, solution[ply]));
    }
    let later = steps[1..]
        .iter()
        .max_by(|one, other| one[0].total_cmp(&other[0]))
        .unwrap_or(&[0.0; OF_STEP]);
    let sums = (0..OF_STEP).map(|place| steps.iter().map(|step| step[place]).sum());
    let whole = of_whole(&start, solution).into_iter().chain([value.clamp(-1000, 1000).into()]);
    Ok(steps[0].iter().chain(later).copied().chain(sums).chain(whole).collect())
}

fn of_whole(start: &Position, solution: &[Move]) -> [f64; 14] {
    let mut boards = vec![start.chess().clone()];
    for (ply, &step) in solution.iter().enumerate() {
        boards.push(boards[ply].clone());
        boards[ply + 1].play_unchecked(step);
    }
    let board = start.chess().board();
    let end = &boards[solution.len()];
    let ahead = |plies: usize| f64::from(balance(boards[plies].board(), start.chess().turn()));
    let replies = (1..solution.len()).step_by(2);
    let at_first = ahead(0);
    let choices = |ply: usize| libm::log(boards[ply].legal_moves().len() as f64);
    let moves_again = |&ply: &usize| solution[ply].from() == Some(solution[ply - 2].to());
    [
        libm::log(solution.len().div_ceil(2) as f64),
        f64::from(end.is_checkmate()),
        board.occupied().count() as f64,
        f64::from((board.queens() | board.rooks() | board.bishops() | board.knights()).is_empty()),
        board.queens().count() as f64,
        f64::from(start.chess().is_check()),
        at_first,
        ahead(solution.len()),
        ahead(solution.len()) - at_first,
        replies.clone().map(|ply| at_first - ahead(ply + 1)).fold(0.0, f64::max),
        replies.clone().map(choices).sum(),
        replies.filter(|&ply| solution[ply].is_capture()).count() as f64,
        (2..solution.len()).step_by(2).filter(moves_again).count() as f64,
        board.pawns().count() as f64,
    ]
}
