//! Adagrad for sparse tables of weights, with one learning rate for each row instead of each weight.

use crate::dense::{add, dot};

/// Forgetting draws a row's sum of squares towards this, so that its learning rate stays finite.
const LEAST_SQUARES: f32 = 1e-4;

/// How the sum of squared gradients, which slows a row's learning, starts and fades.
#[derive(Clone, Copy, Debug)]
pub struct Adagrad {
    /// Each row's sum starts here.
    pub initial_squares: f32,
    /// A row's sum loses this share at each of its steps, so that common rows go on learning. Plain Adagrad
    /// has 0.
    pub forgetting: f32,
}

/// A row's gradient but for a factor. Many rows step in one direction, so its mean square is worked out once.
pub struct Direction<'a, const N: usize> {
    slopes: &'a [f32; N],
    mean_square: f32,
}

impl<'a, const N: usize> Direction<'a, N> {
    /// `N` must be a multiple of 32.
    #[inline(always)]
    pub fn new(slopes: &'a [f32; N]) -> Self {
        Self { slopes, mean_square: dot(slopes, slopes) / N as f32 }
    }
}

/// A row starts at a cache line, since a vector that lies across two takes twice as long to load.
#[derive(Clone)]
#[repr(align(64))]
struct AlignedRow<const N: usize>([f32; N]);

/// Rows of `N` weights that are being trained.
#[derive(Clone)]
pub struct AdagradTable<const N: usize> {
    rows: Vec<AlignedRow<N>>,
    /// Each row has one sum of squared gradients.
    squares: Vec<f32>,
    forgetting: f32,
}

impl<const N: usize> AdagradTable<N> {
    /// `weight` is called with a row's index for each of its initial weights.
    pub fn new(adagrad: Adagrad, rows: usize, mut weight: impl FnMut(usize) -> f32) -> Self {
        Self::from_rows(adagrad, rows, |row| std::array::from_fn(|_| weight(row)))
    }

    /// `weights` is called with a row's index for all of its initial weights.
    pub fn from_rows(
        adagrad: Adagrad,
        rows: usize,
        weights: impl FnMut(usize) -> [f32; N],
    ) -> Self {
        Self {
            rows: (0..rows).map(weights).map(AlignedRow).collect(),
            squares: vec![adagrad.initial_squares; rows],
            forgetting: adagrad.forgetting,
        }
    }

    /// Returns the weights of one row.
    #[inline(always)]
    pub fn weights(&self, row: usize) -> &[f32; N] {
        &self.rows[row].0
    }

    /// Returns the weights of each row in turn.
    pub fn rows(&self) -> impl Iterator<Item = &[f32; N]> {
        self.rows.iter().map(|row| &row.0)
    }

    /// Moves a row against its gradient, which is `factor` × `direction`.
    #[inline(always)]
    pub fn step(&mut self, row: usize, rate: f32, factor: f32, direction: &Direction<N>) {
        let squares = &mut self.squares[row];
        let forgotten = self.forgetting * (*squares - LEAST_SQUARES);
        *squares += factor * factor * direction.mean_square - forgotten;
        add(&mut self.rows[row].0, -rate * factor / squares.sqrt(), direction.slopes);
    }

    /// Moves each of several rows against the same gradient.
    #[inline(always)]
    pub fn step_all<I: Copy + Into<usize>>(
        &mut self,
        rows: &[I],
        rate: f32,
        gradient: &Direction<N>,
    ) {
        for &row in rows {
            self.step(row.into(), rate, 1.0, gradient);
        }
    }

    /// Returns every number that a checkpoint must hold.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.iter_mut().flat_map(|row| &mut row.0).chain(&mut self.squares)
    }

    /// Sets this table and another of its size to their mean.
    pub fn average_with(&mut self, other: &mut Self) {
        for (ours, theirs) in self.rows.iter_mut().zip(&mut other.rows) {
            average(&mut ours.0, &mut theirs.0);
        }
        average(&mut self.squares, &mut other.squares);
    }
}

fn average(ours: &mut [f32], theirs: &mut [f32]) {
    for (ours, theirs) in ours.iter_mut().zip(theirs) {
        *ours = 0.5 * (*ours + *theirs);
        *theirs = *ours;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns how far the hundredth step with a gradient of 1 moves a weight.
    fn hundredth_step(forgetting: f32) -> f32 {
        let mut table =
            AdagradTable::<32>::new(Adagrad { initial_squares: 0.0, forgetting }, 1, |_| 0.0);
        let gradient = Direction::new(&[1.0; 32]);
        table.step_all(&[0_usize; 99], 1.0, &gradient);
        let before = table.weights(0)[0];
        table.step(0, 1.0, 1.0, &gradient);
        before - table.weights(0)[0]
    }

    #[test]
    fn steps_shrink_with_the_root_of_their_number_unless_the_row_forgets() {
        assert!((hundredth_step(0.0) - 0.1).abs() < 1e-4);
        assert!((hundredth_step(0.25) - 0.5).abs() < 1e-3);
    }

    #[test]
    fn averaged_tables_share_their_weights_and_their_sums_of_squares() {
        let [mut one, mut other] = [1.0, 3.0].map(|number| {
            let adagrad = Adagrad { initial_squares: 10.0 * number, forgetting: 0.0 };
            AdagradTable::<32>::new(adagrad, 1, |_| number)
        });
        one.average_with(&mut other);
        for mut table in [one, other] {
            let numbers: Vec<f32> = table.numbers().map(|number| *number).collect();
            assert_eq!(numbers, [[2.0; 32].as_slice(), &[20.0]].concat());
        }
    }
}
