//! Minimisers and regressions that give the same bits on every CPU, which is why they are written here.
//!
//! The crate is internal to plydepth, with no promise of stability.

pub mod adagrad;
pub mod adam;
pub mod dense;

const MOST_STEPS: usize = 400;
const SMALLEST_STEP: f64 = 1e-10;
/// A step must gain this share of what the slope promised.
const SUFFICIENT_GAIN: f64 = 1e-4;
const SETTLED: f64 = 1e-9;
/// Keeps a regression solvable when columns are constant or alike.
const RIDGE: f64 = 1e-6;
const NEWTON_STEPS: usize = 12;

/// The dot product.
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).fold(0.0, |sum, (left, right)| sum + left * right)
}

/// Turns log-odds into a chance.
pub fn logistic(value: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-value))
}

/// The inverse of [`logistic`], but finite at 0 and 1.
pub fn logit(chance: f64) -> f64 {
    const EDGE: f64 = 1e-7;
    let chance = chance.clamp(EDGE, 1.0 - EDGE);
    libm::log(chance / (1.0 - chance))
}

/// Turns scores into probabilities in proportion to their exponentials.
pub fn softmax(scores: &mut [f64]) {
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    for score in &mut *scores {
        *score = libm::exp(*score - top);
    }
    let total: f64 = scores.iter().sum();
    for score in scores {
        *score /= total;
    }
}

/// A local minimum near `point`, by BFGS. `cost` gives a value and its gradient.
pub fn minimise(mut point: Vec<f64>, mut cost: impl FnMut(&[f64]) -> (f64, Vec<f64>)) -> Vec<f64> {
    let size = point.len();
    let unit = |row: usize| (0..size).map(|column| f64::from(row == column)).collect();
    let mut inverse_hessian: Vec<Vec<f64>> = (0..size).map(unit).collect();
    let (mut value, mut gradient) = cost(&point);
    for _ in 0..MOST_STEPS {
        let mut step: Vec<f64> = inverse_hessian.iter().map(|row| -dot(row, &gradient)).collect();
        let mut scale = 1.0 / dot(&step, &step).sqrt().max(1.0);
        let (next, (next_value, next_gradient)) = loop {
            step = step.iter().map(|part| part * scale).collect();
            if dot(&step, &step)
                .sqrt()
                .partial_cmp(&SMALLEST_STEP)
                .is_none_or(std::cmp::Ordering::is_lt)
            {
                return point;
            }
            let next: Vec<f64> = point.iter().zip(&step).map(|(at, by)| at + by).collect();
            let found = cost(&next);
            if found.0 <= value + SUFFICIENT_GAIN * dot(&gradient, &step) {
                break (next, found);
            }
            scale = 0.3;
        };
        let change: Vec<f64> = next_gradient.iter().zip(&gradient).map(|(a, b)| a - b).collect();
        learn_curvature(&mut inverse_hessian, &step, &change);
        let gain = value - next_value;
        point = next;
        value = next_value;
        gradient = next_gradient;
        if gain < SETTLED * value.abs() {
            break;
        }
    }
    point
}

fn learn_curvature(inverse_hessian: &mut [Vec<f64>], step: &[f64], change: &[f64]) {
    let curvature = dot(step, change);
    if curvature <= 0.0 {
        return;
    }
    let bent: Vec<f64> = inverse_hessian.iter().map(|row| dot(row, change)).collect();
    let stretch = 1.0 + dot(change, &bent) / curvature;
    for (i, row) in inverse_hessian.iter_mut().enumerate() {
        for (j, cell) in row.iter_mut().enumerate() {
            *cell +=
                (stretch * step[i] * step[j] - bent[i] * step[j] - step[i] * bent[j]) / curvature;
        }
    }
}

/// A local minimum of `cost` near `point`, by BFGS with finite differences.
pub fn minimise_value(point: Vec<f64>, cost: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    const NUDGE: f64 = 1e-6;
    minimise(point, |point| {
        let value = cost(point);
        let slope = |axis: usize| {
            let mut nudged = point.to_vec();
            nudged[axis] += NUDGE;
            (cost(&nudged) - value) / NUDGE
        };
        (value, (0..point.len()).map(slope).collect())
    })
}

/// The x with `matrix` · x = `target`, for a symmetric matrix with no negative eigenvalue.
fn solve(mut matrix: Vec<Vec<f64>>, mut target: Vec<f64>) -> Vec<f64> {
    for pivot in 0..target.len() {
        matrix[pivot][pivot] += RIDGE;
        let pivot_row = matrix[pivot].clone();
        for row in (0..target.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(&pivot_row).for_each(|(cell, by)| *cell -= factor * by);
            target[row] -= factor * target[pivot];
        }
    }
    target.iter().enumerate().map(|(row, target)| target / matrix[row][row]).collect()
}

/// Solves Σ weight·row·rowᵀ · x = Σ target·row, where `terms` gives each row's weight and target.
fn normal_equations(rows: &[Vec<f64>], terms: impl Fn(usize) -> (f64, f64)) -> Vec<f64> {
    let size = rows.first().map_or(0, Vec::len);
    let mut matrix = vec![vec![0.0; size]; size];
    let mut targets = vec![0.0; size];
    for (index, row) in rows.iter().enumerate() {
        let (weight, target) = terms(index);
        for (i, &entry) in row.iter().enumerate() {
            targets[i] += target * entry;
            matrix[i].iter_mut().zip(row).for_each(|(cell, other)| *cell += weight * entry * other);
        }
    }
    solve(matrix, targets)
}

/// The coefficients of a linear regression. An intercept is a column of ones.
pub fn least_squares(rows: &[Vec<f64>], targets: &[f64]) -> Vec<f64> {
    normal_equations(rows, |index| (1.0, targets[index]))
}

/// The coefficients of a logistic regression, by Newton's method.
pub fn logistic_regression(rows: &[Vec<f64>], events: &[bool]) -> Vec<f64> {
    (0..NEWTON_STEPS).fold(vec![0.0; rows.first().map_or(0, Vec::len)], |weights, _| {
        let step = normal_equations(rows, |index| {
            let chance = logistic(dot(&weights, &rows[index]));
            (chance * (1.0 - chance), f64::from(events[index]) - chance)
        });
        weights.iter().zip(step).map(|(weight, step)| weight + step).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: &[f64], expected: [f64; 2], tolerance: f64) {
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance), "{found:?}");
    }

    #[test]
    fn the_minimiser_follows_rosenbrocks_valley() {
        let cost =
            |at: &[f64]| 1.0 + (1.0 - at[0]).powi(2) + 100.0 * (at[1] - at[0] * at[0]).powi(2);
        assert_near(&minimise_value(vec![-1.2, 1.0], cost), [1.0, 1.0], 0.01);
    }

    #[test]
    fn regressions_find_known_coefficients() {
        let rows: Vec<_> = (0..8).map(|index| vec![1.0, f64::from(index / 4)]).collect();
        assert_near(&least_squares(&rows, &[1., 3., 1., 3., 6., 8., 6., 8.]), [2.0, 5.0], 1e-4);
        let events = [true, false, false, false, true, true, true, false];
        assert_near(&logistic_regression(&rows, &events), [-3_f64.ln(), 9_f64.ln()], 1e-4);
    }
}
