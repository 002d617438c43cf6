use serde::{Deserialize, Serialize};

use crate::statistics::{mean, population_deviation};

/// A side of the discrimination whose swings vary less than this adds nothing.
const FLAT: f64 = 1e-9;

/// The measures of one decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measures {
    /// κ: how much the options' order changes from one depth to the next. From 0 to 2.
    pub complexity: f64,
    /// ρ: the depth by which half of the weighted swing has happened.
    pub relative_depth: f64,
    /// κ·ρ.
    pub difficulty: f64,
    /// Ψ: how sharply the decision separates shallow from deep thinkers.
    pub discrimination: f64,
    /// S: the damped swing from each depth to the last, summed.
    pub aggregate_swing: f64,
    /// Σ: the weighted mean of the damped swing from each depth to the next.
    pub weighted_swing: f64,
}

impl Measures {
    /// Both slices are for depths 1 to D − 1: p(d) in `weighted_steps`, s*(d, D) in `to_last`.
    pub(crate) fn new(complexity: f64, weighted_steps: &[f64], to_last: &[f64]) -> Self {
        let weighted_swing = weighted_steps.iter().sum();
        let relative_depth = weighted_median(weighted_steps, weighted_swing);
        Self {
            complexity,
            relative_depth,
            difficulty: complexity * relative_depth,
            discrimination: discrimination(to_last, relative_depth),
            aggregate_swing: to_last.iter().sum(),
            weighted_swing,
        }
    }
}

fn weighted_median(steps: &[f64], total: f64) -> f64 {
    let mut so_far = 0.0;
    for (index, &step) in steps.iter().enumerate() {
        so_far += step;
        if step > 0.0 && so_far >= total / 2.0 {
            // The first step ends at depth 2.
            return (index + 2) as f64 - (so_far - total / 2.0) / step;
        }
    }
    0.0
}

fn discrimination(to_last: &[f64], relative_depth: f64) -> f64 {
    if relative_depth <= 0.0 || to_last.len() < 2 {
        return 0.0;
    }
    let first_right_depth = ((relative_depth + 0.5).floor() as usize).clamp(2, to_last.len());
    let (left, right) = to_last.split_at(first_right_depth - 1);

    let mut squares = 0.0;
    let mut weights = 0.0;
    for (i, shallow) in left.iter().enumerate() {
        for (j, deep) in right.iter().enumerate() {
            let weight = 1.0 / (left.len() + j - i) as f64;
            squares += weight * (shallow - deep) * (shallow - deep);
            weights += weight;
        }
    }
    let steadiness = |side: &[f64]| match population_deviation(side) {
        deviation if deviation > FLAT => mean(side) / deviation,
        _ => 0.0,
    };
    let product = (mean(left) - mean(right)) * (steadiness(left) + steadiness(right));
    // Adding 0 turns −0 into 0.
    product * squares / weights + 0.0
}
