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

#[repr(C, align(32))]
struct AdagradRow<const N: usize> {
    weights: [f32; N],
    squares: f32,
}

/// Rows of `N` weights that are being trained.
pub struct AdagradTable<const N: usize> {
    rows: Vec<AdagradRow<N>>,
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
        mut weights: impl FnMut(usize) -> [f32; N],
    ) -> Self {
        let row = |row| AdagradRow { weights: weights(row), squares: adagrad.initial_squares };
        Self { rows: (0..rows).map(row).collect(), forgetting: adagrad.forgetting }
    }

    /// Returns the weights of one row.
    #[inline(always)]
    pub fn weights(&self, row: usize) -> &[f32; N] {
        &self.rows[row].weights
    }

    /// Returns the weights of each row in turn.
    pub fn rows(&self) -> impl Iterator<Item = &[f32; N]> {
        self.rows.iter().map(|row| &row.weights)
    }

    /// Moves a row against its gradient, which is `factor` × `direction`.
    #[inline(always)]
    pub fn step(&mut self, row: usize, rate: f32, factor: f32, direction: &Direction<N>) {
        let row = &mut self.rows[row];
        let forgotten = self.forgetting * (row.squares - LEAST_SQUARES);
        row.squares += factor * factor * direction.mean_square - forgotten;
        add(&mut row.weights, -rate * factor / row.squares.sqrt(), direction.slopes);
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
        self.rows.iter_mut().flat_map(|row| row.weights.iter_mut().chain([&mut row.squares]))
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
}
