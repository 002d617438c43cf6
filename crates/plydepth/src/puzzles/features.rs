//! What makes a puzzle hard: mostly how unlikely people are to find each of its moves.

use plydepth_input::prelude::*;
use plydepth_metrics::choice::log_loss;
use shakmaty::{Move, Position as _};

use crate::analysis::searcher::Searcher;
use crate::analysis::task::Task;
use crate::{Conditions, Error, Model, MoveRecord, Pool, Position, Record, Speed};

/// Of one move of the solver's.
const OF_STEP: usize = 14;
/// The first step's, the hardest later one's, their sums over all steps, and those of the whole.
pub const FEATURES: usize = 3 * OF_STEP + 6;
/// Later moves of a solution are not searched, and only count as its length.
const MOST_STEPS: usize = 8;
const RATINGS: [u16; 2] = [1200, 2200];

/// `solution` has both sides' moves, and is not empty. What came before the position is not used, since
/// many collections lack it.
pub fn features(
    searcher: &mut Searcher,
    start: &Position,
    solution: &[Move],
) -> Result<[f64; FEATURES], Error> {
    let start = Position::from_fen_as(&start.fen(), start.is_chess960())?;
    let mut steps = Vec::new();
    let mut value = 0;
    for ply in (0..solution.len()).step_by(2).take(MOST_STEPS) {
        let position = start.after(&solution[..ply]);
        let mut record = searcher.analyse(&Task::of(position.clone()))?;
        value = record.moves[0].value().0;
        steps.push(of_step(&mut record, &position, solution[ply]));
    }
    let later = steps[1..]
        .iter()
        .max_by(|one, other| one[0].total_cmp(&other[0]))
        .unwrap_or(&[0.0; OF_STEP]);
    let sums = (0..OF_STEP).map(|place| steps.iter().map(|step| step[place]).sum());
    let (board, end) = (start.chess().board(), start.after(solution));
    let whole = [
        libm::log(solution.len().div_ceil(2) as f64),
        f64::from(end.chess().is_checkmate()),
        f64::from(value.clamp(-1000, 1000)),
        board.occupied().count() as f64,
        f64::from((board.queens() | board.rooks() | board.bishops() | board.knights()).is_empty()),
        f64::from(start.chess().is_check()),
    ];
    let all: Vec<f64> = steps[0].iter().chain(later).copied().chain(sums).chain(whole).collect();
    Ok(std::array::from_fn(|place| all[place]))
}

fn of_step(record: &mut Record, position: &Position, wanted: Move) -> [f64; OF_STEP] {
    let uci = position.uci(wanted);
    let place = record.moves.iter().position(|row| row.uci == uci).unwrap_or(0);
    let is_mate = |row: &MoveRecord| row.san.ends_with('#');
    let is_check = |row: &MoveRecord| row.san.ends_with(['+', '#']);
    let is_forcing = |row: &MoveRecord| is_check(row) || row.san.contains(['x', '=']);
    let conditions = Conditions { speed: Some(Speed::Rapid), ..Conditions::default() };
    let [weak, strong] = RATINGS.map(|rating| {
        Model::built_in(Pool::Online).forecast_under(record, rating, &conditions);
        let chance_of = |is_counted: &dyn Fn(&MoveRecord) -> bool| {
            record
                .moves
                .iter()
                .filter(|row| is_counted(row))
                .filter_map(|row| row.chance)
                .sum::<f64>()
        };
        // Any mate solves it.
        let is_right = |row: &MoveRecord| row.uci == uci || is_mate(row);
        let rival = record.moves.iter().filter(|row| !is_right(row)).filter_map(|row| row.chance);
        [
            chance_of(&is_right),
            chance_of(&|row| is_forcing(row) && !is_right(row)),
            rival.fold(0.0, f64::max),
        ]
    });
    let own = &record.moves[place];
    let trails =
        |&column: &usize| record.moves.iter().any(|row| row.values[column] > own.values[column]);
    let second = record.moves.iter().find(|row| row.uci != uci);
    [
        libm::log1p(log_loss(weak[0])),
        libm::log1p(log_loss(strong[0])),
        // A solver expects a forcing move, so those distract most.
        strong[1].sqrt(),
        strong[2].sqrt(),
        record.hazard.unwrap_or(0.0),
        record.steady_difficulty.unwrap_or(0.0),
        libm::log1p(own.swing.max(0.0)),
        libm::log1p((0..own.values.len()).rfind(trails).map_or(0.0, |column| column as f64 + 1.0)),
        second.map_or(0.0, |row| (row.loss - own.loss).clamp(-1.0, 3.0)),
        libm::log(record.moves.len() as f64),
        libm::log1p(record.moves.iter().filter(|row| is_forcing(row)).count() as f64),
        f64::from(is_check(own)),
        f64::from(wanted.is_capture()),
        f64::from(!is_forcing(own)),
    ]
}
