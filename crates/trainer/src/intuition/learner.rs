//! The backward pass of the network of intuition, which takes one step of Adagrad for each choice.

use std::borrow::Borrow;

use fastrand::Rng;
use plydepth_engine::intuition::inputs::Inputs;
use plydepth_engine::intuition::layers::{
    Activations, BIAS_ROW, FIRST_PROJECTION_ROW, FIRST_RISING, FIRST_SECOND_ROW,
    LARGEST_ACTIVATION, MoveActivations, NARROW, NARROW_ROWS, OUTPUT_ROWS, POSITION_ROWS,
    Quantised, SECOND, SECOND_BIAS_ROW, WIDE, WIDE_ROWS, WeightRows, read_tables,
};
use plydepth_engine::nnue::kernel::Kernel;
use plydepth_optimise::adagrad::{Adagrad, AdagradTable, Direction};
use plydepth_optimise::dense::{add, dot};

use super::games::{Lesson, RatedGame};
use crate::imitation::Imitator;

const ADAGRAD: Adagrad = Adagrad { initial_squares: 0.01, forgetting: 2e-5 };
/// Wide rows and dense layers get this share of the learning rate, since a hundred or more of them step
/// together.
const CROWDED_SHARE: f32 = 0.5;
/// A smaller error is drawn as this one or as none, which leaves its mean and saves most of the work.
const LEAST_ERROR: f32 = 0.02;
/// Sparse rows start at 0, and the others within ± this.
const INITIAL_WEIGHT: f32 = 0.1;
const INITIAL_BIAS: f32 = 0.2;

/// Lets the engine's forward pass read a table that is being trained.
struct Unquantised<'a, const N: usize>(&'a AdagradTable<N>);

impl<const N: usize> WeightRows<N> for Unquantised<'_, N> {
    #[inline(always)]
    fn row(&self, index: usize) -> impl Borrow<[f32; N]> {
        self.0.weights(index)
    }
}

pub struct IntuitionLearner {
    wide: AdagradTable<WIDE>,
    narrow: AdagradTable<NARROW>,
    inputs: Inputs,
    activations: Activations,
    errors: Vec<f32>,
}

impl IntuitionLearner {
    pub fn new(rng: &mut Rng) -> Self {
        let mut weight =
            |is_random| f32::from(is_random) * (2.0 * rng.f32() - 1.0) * INITIAL_WEIGHT;
        let wide = AdagradTable::new(ADAGRAD, WIDE_ROWS, |row| {
            if row == BIAS_ROW { INITIAL_BIAS } else { weight(row >= POSITION_ROWS) / 4.0 }
        });
        let narrow =
            AdagradTable::new(ADAGRAD, NARROW_ROWS, |row| weight(row >= FIRST_PROJECTION_ROW));
        Self::with_tables(wide, narrow)
    }

    /// Starts from the weights of a network's file, unless it has other rows.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (wide, narrow) = read_tables(bytes)?;
        Some(Self::with_tables(
            AdagradTable::from_rows(ADAGRAD, WIDE_ROWS, |row| *wide.row(row).borrow()),
            AdagradTable::from_rows(ADAGRAD, NARROW_ROWS, |row| *narrow.row(row).borrow()),
        ))
    }

    fn with_tables(wide: AdagradTable<WIDE>, narrow: AdagradTable<NARROW>) -> Self {
        Self {
            wide,
            narrow,
            inputs: Inputs::default(),
            activations: Activations::default(),
            errors: Vec::new(),
        }
    }

    /// Works out the slope of the log-loss by each logit, and returns the log-loss.
    #[inline(always)]
    fn find_errors(&mut self, lesson: &Lesson, rng: &mut Rng) -> f32 {
        self.errors.clear();
        self.errors
            .extend(self.activations.moves.iter().map(|neurons| neurons.logit.at(lesson.level)));
        let top = self.errors.iter().copied().fold(f32::MIN, f32::max);
        self.errors.iter_mut().for_each(|logit| *logit = libm::expf(*logit - top));
        let total = self.errors.iter().sum::<f32>();
        let mut loss = 0.0;
        for (error, candidate) in self.errors.iter_mut().zip(&self.inputs.moves) {
            *error /= total;
            if candidate.chess_move == lesson.played {
                loss = -libm::logf(*error);
                *error -= 1.0;
            }
            if error.abs() < LEAST_ERROR {
                let is_drawn = rng.f32() * LEAST_ERROR < error.abs();
                *error = if is_drawn { LEAST_ERROR.copysign(*error) } else { 0.0 };
            }
        }
        loss
    }

    /// Returns a learner that has learned the same.
    pub fn twin(&self) -> Self {
        Self::with_tables(self.wide.clone(), self.narrow.clone())
    }

    /// Gives both learners the mean of what they have learned.
    pub fn average_with(&mut self, twin: &mut Self) {
        rayon::join(
            || self.wide.average_with(&mut twin.wide),
            || self.narrow.average_with(&mut twin.narrow),
        );
    }

    /// Returns all that a checkpoint holds.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.wide.numbers().chain(self.narrow.numbers())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.wide.rows().for_each(|row| Quantised::write_row(row, &mut bytes));
        self.narrow.rows().for_each(|row| Quantised::write_row(row, &mut bytes));
        bytes
    }
}

impl Imitator<RatedGame> for IntuitionLearner {
    type Example = Lesson;

    fn examples(game: &RatedGame, rng: &mut Rng) -> Vec<Lesson> {
        game.lessons(rng)
    }

    #[inline(always)]
    fn learn<K: Kernel>(&mut self, kernel: K, lesson: &Lesson, rate: f32, rng: &mut Rng) -> f32 {
        self.inputs.read(kernel, &lesson.situation);
        self.activations.forward(
            &Unquantised(&self.wide),
            &Unquantised(&self.narrow),
            &self.inputs,
        );
        let loss = self.find_errors(lesson, rng);
        let Self { wide, narrow, inputs, activations, errors } = self;

        let levelled = at_level(activations.wide, lesson.level);
        let levelled = Direction::new(&levelled);
        let mut of_wide = [0.0; WIDE];
        let mut of_projection = [0.0; NARROW];
        let mut place = 0;
        for moves in inputs.moves.chunk_by(|one, next| one.origin == next.origin) {
            let mut of_origin = [0.0; NARROW];
            let mut has_error = false;
            for candidate in moves {
                let error = errors[place];
                let neurons = &activations.moves[place];
                place += 1;
                if error == 0.0 {
                    continue;
                }
                for row in candidate.wide.map(usize::from) {
                    add(&mut of_wide, error, wide.weights(row));
                    wide.step(row, rate * CROWDED_SHARE, error, &levelled);
                }
                let of_first =
                    step_dense(narrow, neurons, error, lesson.level, rate * CROWDED_SHARE);
                let direction = Direction::new(&of_first);
                for rows in candidate.rows(inputs) {
                    narrow.step_all(rows, rate, &direction);
                }
                for &(row, factor) in candidate.weighted_rows(inputs) {
                    narrow.step(row.into(), rate * CROWDED_SHARE, factor, &direction);
                }
                add(&mut of_origin, 1.0, &of_first);
                has_error = true;
            }
            if has_error {
                let rows = &inputs.narrow[inputs.origins[moves[0].origin].clone()];
                narrow.step_all(rows, rate, &Direction::new(&of_origin));
                add(&mut of_projection, 1.0, &of_origin);
            }
        }

        let mut of_wide = at_level(of_wide, lesson.level);
        let direction = Direction::new(&of_projection);
        for (neuron, &activation) in activations.wide.iter().enumerate() {
            if activation > 0.0 {
                let row = FIRST_PROJECTION_ROW + neuron;
                of_wide[neuron] += dot(&of_projection, narrow.weights(row));
                narrow.step(row, rate * CROWDED_SHARE, activation, &direction);
            }
        }
        through_activation(&mut of_wide, &activations.wide);
        let direction = Direction::new(&of_wide);
        wide.step_all(&inputs.position, rate * CROWDED_SHARE, &direction);
        for &(row, factor) in &inputs.products {
            wide.step(row.into(), rate * CROWDED_SHARE, factor, &direction);
        }
        loss
    }
}

/// Steps a move's second and output layers, and gives the gradient of its first.
#[inline(always)]
fn step_dense(
    narrow: &mut AdagradTable<NARROW>,
    MoveActivations { first, second, .. }: &MoveActivations,
    error: f32,
    level: f32,
    rate: f32,
) -> [f32; NARROW] {
    let [middle, rise] = OUTPUT_ROWS;
    let mut padded = [0.0; NARROW];
    padded[..SECOND].copy_from_slice(second);
    let mut of_second = [0.0; NARROW];
    add(&mut of_second, error, narrow.weights(middle));
    add(&mut of_second, error * level, narrow.weights(rise));
    through_activation(&mut of_second, &padded);
    let direction = Direction::new(&padded);
    narrow.step(middle, rate, error, &direction);
    narrow.step(rise, rate, error * level, &direction);
    narrow.step(SECOND_BIAS_ROW, rate, 1.0, &Direction::new(&of_second));

    let mut of_first = [0.0; NARROW];
    let direction = Direction::new(first);
    for (neuron, &slope) in of_second[..SECOND].iter().enumerate() {
        if slope != 0.0 {
            add(&mut of_first, slope, narrow.weights(FIRST_SECOND_ROW + neuron));
            narrow.step(FIRST_SECOND_ROW + neuron, rate, slope, &direction);
        }
    }
    through_activation(&mut of_first, first);
    of_first
}

#[inline(always)]
fn at_level(mut wide: [f32; WIDE], level: f32) -> [f32; WIDE] {
    wide[FIRST_RISING..].iter_mut().for_each(|number| *number *= level);
    wide
}

#[inline(always)]
fn through_activation<const N: usize>(slopes: &mut [f32; N], activations: &[f32; N]) {
    for (slope, &activation) in slopes.iter_mut().zip(activations) {
        *slope = if 0.0 < activation && activation < LARGEST_ACTIVATION { *slope } else { 0.0 };
    }
}
