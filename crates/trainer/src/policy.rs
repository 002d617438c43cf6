//! Trains the search's policy on the quiet moves of real games, with Adagrad. It gives the same bytes
//! on every CPU.

use fastrand::Rng;
use plydepth_engine::board::{MoveList, PieceTo};
use plydepth_engine::nnue::features::PIECE_SQUARES;
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel, LANES};
use plydepth_engine::policy::features::{BIAS_ROW, FIRST_LAST_MOVE_ROW, PolicyFeatures, ROWS};
use plydepth_engine::policy::{LARGEST_ACTIVATION, MOVE_ONE, NAT, POSITION_ONE, Policy};
use plydepth_engine::{Board, Move, with_kernel};
use plydepth_optimise::adagrad::{Adagrad, AdagradTable, Direction};
use plydepth_optimise::dense::{add, dot};

use crate::imitation::{Imitator, MoveMatching, RoundSchedule, SEED};
use crate::key::OPENING_PLIES;

/// The first learning rate, which falls in a straight line to 0. A position's rows get half of it.
const RATE: f32 = 0.04;
/// Openings repeat from game to game, so one of their moves in so many is kept.
const OPENING_EVERY: u32 = 8;
/// A move whose probability is as near as this to right is not worth a step.
const NEGLIGIBLE: f32 = 0.002;
/// Holds the logits near 0, where the engine takes their exponentials. A softmax alone lets them drift.
const Z_LOSS: f32 = 0.005;
const ADAGRAD: Adagrad = Adagrad { initial_squares: 1.0, forgetting: 0.0 };
const INITIAL_WEIGHT: f32 = 0.1;
const INITIAL_BIAS: f32 = 0.3;
/// The first neuron always has this value, which gives each of a move's rows a bias.
const CONSTANT_NEURON: f32 = 2.0;

type Neurons = [f32; LANES];

struct QuietChoice {
    board: Board,
    last: PieceTo,
    played: Move,
}

/// The quiet moves that were played out of check.
fn choices(game: &[Move], rng: &mut Rng) -> Vec<QuietChoice> {
    let mut board = Board::from(&shakmaty::Chess::default());
    let mut last = PieceTo::NONE;
    let mut choices = Vec::new();
    for (ply, &played) in game.iter().enumerate() {
        let is_kept = ply >= OPENING_PLIES || rng.u32(..OPENING_EVERY) == 0;
        if is_kept && !played.is_noisy() && !board.in_check() {
            choices.push(QuietChoice { board: board.clone(), last, played });
        }
        last = PieceTo::of(&board, played);
        board = board.after(played);
    }
    choices
}

/// The engine's rows, and then one for each piece and square that all its states share.
struct PolicyLearner(AdagradTable<LANES>);

impl PolicyLearner {
    fn new(rng: &mut Rng) -> Self {
        let weight = |row| match row {
            ..BIAS_ROW => 0.0,
            BIAS_ROW => INITIAL_BIAS,
            _ => (2.0 * rng.f32() - 1.0) * INITIAL_WEIGHT,
        };
        Self(AdagradTable::new(ADAGRAD, ROWS + PIECE_SQUARES, weight))
    }

    #[inline(always)]
    fn sum(&self, rows: &[usize]) -> Neurons {
        let mut sums = [0.0; LANES];
        for &row in rows {
            add(&mut sums, 1.0, self.0.weights(row));
        }
        sums
    }

    fn to_bytes(&self) -> Vec<u8> {
        let stored = |row: usize| {
            let parts: Vec<_> = [row].into_iter().chain(shared_row(row)).collect();
            let mut weights = self.sum(&parts);
            if row <= BIAS_ROW {
                weights[0] = if row == BIAS_ROW { CONSTANT_NEURON } else { 0.0 };
            }
            let one = f32::from(if row <= BIAS_ROW { POSITION_ONE } else { MOVE_ONE });
            weights.map(|weight| ((weight * one).round() as i16).to_le_bytes())
        };
        (0..ROWS).flat_map(stored).flatten().collect()
    }
}

impl Imitator<Vec<Move>> for PolicyLearner {
    type Example = QuietChoice;

    fn examples(game: &Vec<Move>, rng: &mut Rng) -> Vec<QuietChoice> {
        choices(game, rng)
    }

    #[inline(always)]
    fn learn<K: Kernel>(&mut self, _: K, choice: &QuietChoice, rate: f32, _: &mut Rng) -> f32 {
        let QuietChoice { board, last, played } = choice;
        let features = PolicyFeatures::new(board, &board.threats());
        let mut inputs = Vec::with_capacity(2 * 32 + 2);
        let mut moves = MoveList::new();
        features.position_rows(board, *last, |row| {
            inputs.push(row);
            inputs.extend(shared_row(row));
        });
        let sums = self.sum(&inputs);
        let mut hidden = sums.map(|sum| sum.clamp(0.0, LARGEST_ACTIVATION.into()));
        hidden[0] = CONSTANT_NEURON;

        board.quiet_moves(&mut moves);
        let mut outputs = Vec::with_capacity(moves.len());
        let mut total = 0.0;
        for chess_move in moves {
            let rows = features.move_rows(board, chess_move);
            let odds = libm::expf(dot(&self.sum(&rows), &hidden));
            outputs.push((chess_move, rows, odds));
            total += odds;
        }

        let mut gradient = [0.0; LANES];
        let direction = Direction::new(&hidden);
        let pull = 1.0 + Z_LOSS * libm::logf(total);
        let mut loss = 0.0;
        for (chess_move, rows, odds) in outputs {
            if chess_move == *played {
                loss = -libm::logf(odds / total);
            }
            let error = pull * odds / total - f32::from(chess_move == *played);
            if error.abs() > NEGLIGIBLE {
                for row in rows {
                    add(&mut gradient, error, self.0.weights(row));
                    self.0.step(row, rate, error, &direction);
                }
            }
        }
        for (slope, sum) in gradient.iter_mut().zip(sums) {
            *slope *= f32::from(0.0 < sum && sum < LARGEST_ACTIVATION.into());
        }
        gradient[0] = 0.0;
        self.0.step_all(&inputs, rate / 2.0, &Direction::new(&gradient));
        loss
    }
}

fn shared_row(row: usize) -> Option<usize> {
    (row < FIRST_LAST_MOVE_ROW).then_some(ROWS + row % PIECE_SQUARES)
}

/// Returns the policy's file, after so many passes over the games.
pub fn train(games: &[Vec<Move>], passes: usize) -> Vec<u8> {
    let mut rng = Rng::with_seed(SEED);
    let mut training = PolicyLearner::new(&mut rng);
    let schedule = RoundSchedule::new(games, passes, RATE, &mut rng);
    for round in 0..schedule.rounds() {
        training.learn_all(&schedule.round::<PolicyLearner>(round, &mut rng), &mut rng);
    }
    training.to_bytes()
}

/// Returns how well the engine foresees the quiet moves of some games.
pub fn fit(policy: &Policy, games: &[Vec<Move>]) -> MoveMatching {
    let mut rng = Rng::with_seed(SEED);
    let mut fit = MoveMatching::default();
    for QuietChoice { board, last, played } in games.iter().flat_map(|game| choices(game, &mut rng))
    {
        let mut moves = MoveList::new();
        board.quiet_moves(&mut moves);
        with_kernel!(InstructionSet::best(), |kernel| {
            let mut priors = policy.priors(kernel, &board, &board.threats(), last);
            let first =
                moves.iter().max_by_key(|&&chess_move| priors.add(kernel, &board, chess_move));
            let log_prior = f64::from(priors.log_prior(kernel, &board, played)) / f64::from(NAT);
            fit.add(-log_prior, first == Some(&played));
        });
    }
    fit
}
