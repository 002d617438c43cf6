//! What every model of choice has: a range of ratings, and a spread of thought over depths.

use serde::{Deserialize, Serialize};

use plydepth_optimise::softmax;

/// A model reaches this part of its range of ratings beyond either end.
const REACH: f64 = 0.25;
/// No model reaches beyond the ratings that players have, unless it was fitted on another scale.
const REAL_RATINGS: [f64; 2] = [100.0, 3400.0];
/// This share of the responses at either end is outside the stated range of ratings.
const OUTLIERS: f64 = 0.005;
/// A curve has about so many points.
const POINTS: f64 = 12.0;

/// The ratings and depths that a model was fitted on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The least and the greatest.
    pub ratings: [f64; 2],
    /// How many columns of a table it reads.
    pub depths: usize,
}

/// What a table says of an option.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub(super) is_best: bool,
    pub(super) is_trap: bool,
}

/// A decision together with the model that reads it.
pub trait Predictor {
    /// Returns each option's standing.
    fn standings(&self) -> Vec<Standing>;

    /// Returns each option's chance. A `tilt` stands in for the rating's own: it is half the log-odds of the last
    /// depth against the first.
    fn chances(&self, rating: f64, tilt: Option<f64>) -> Vec<f64>;
}

impl Coverage {
    /// Returns the coverage of these ratings but for a few outliers, if there is any rating.
    pub fn of(ratings: impl Iterator<Item = f64>, depths: usize) -> Option<Self> {
        let mut ratings: Vec<f64> = ratings.collect();
        ratings.sort_by(f64::total_cmp);
        let tail = (OUTLIERS * ratings.len() as f64) as usize;
        Some(Self { ratings: [*ratings.get(tail)?, ratings[ratings.len() - 1 - tail]], depths })
    }

    /// Returns the coverage of the same depths over another range of ratings.
    #[must_use]
    pub fn with_ratings(self, ratings: [f64; 2]) -> Self {
        Self { ratings, ..self }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.ratings.iter().all(|rating| rating.abs() < 1e9)
            && self.ratings[0] <= self.ratings[1]
            && (1..=10_000).contains(&self.depths)
    }

    /// Ratings beyond these count as these.
    pub fn reach(&self) -> [f64; 2] {
        let [low, high] = self.ratings;
        let [least, most] = REAL_RATINGS;
        let beyond = REACH * (high - low);
        let reach = [low - beyond, high + beyond];
        let is_within = least <= low && high <= most;
        if is_within { reach.map(|limit| limit.clamp(least, most)) } else { reach }
    }

    /// Maps the range of ratings to −1 to 1, and goes on to the model's reach.
    pub fn level(&self, rating: f64) -> f64 {
        let [low, high] = self.ratings;
        let limit = 1.0 + 2.0 * REACH;
        ((2.0 * rating - low - high) / (high - low).max(1.0)).clamp(-limit, limit)
    }

    /// Round ratings over the range.
    pub fn mileposts(&self) -> Vec<f64> {
        let [low, high] = self.ratings;
        let step = libm::exp10(libm::log10((high - low).max(POINTS) / POINTS).round());
        ((low / step).round() as i64..=(high / step).round() as i64)
            .map(|post| post as f64 * step)
            .collect()
    }

    pub(super) fn mean_depth(&self, tilt: f64) -> f64 {
        let weights = self.depth_weights(tilt);
        weights.iter().zip(1..).map(|(weight, depth)| weight * f64::from(depth)).sum()
    }

    /// Maps the first depth, counted from 0, to −1, and the last to 1.
    pub(super) fn place_of(&self, depth: usize) -> f64 {
        2.0 * depth as f64 / (self.depths - 1).max(1) as f64 - 1.0
    }

    pub(super) fn depth_weights(&self, tilt: f64) -> Vec<f64> {
        let mut weights: Vec<f64> =
            (0..self.depths).map(|depth| tilt * self.place_of(depth)).collect();
        softmax(&mut weights);
        weights
    }
}

/// The summed chance of the options that are `wanted`.
pub(super) fn chance_of(
    standings: &[Standing],
    chances: &[f64],
    wanted: fn(&Standing) -> bool,
) -> f64 {
    let parts = standings.iter().zip(chances).filter(|(standing, _)| wanted(standing));
    parts.fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
}
