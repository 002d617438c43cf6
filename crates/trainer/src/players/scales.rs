//! Fits where one pool's ratings lie on the scale of a model of choice.

use plydepth_core::forecast::Scales;
use plydepth_input::prelude::*;
use plydepth_metrics::choice::{Coverage, Predictor, ThoughtModel, log_loss};
use plydepth_optimise::minimise;

use super::RatedMove;

/// A pool's lines turn about this rating.
const PIVOT: f64 = 1600.0;
/// The weights are in thousands of points, so that each is of about the size of 1.
const UNIT: f64 = 1000.0;
/// A move's log-loss is taken for a parabola through its values at so many points to either side.
const PROBE: f64 = 200.0;
/// These are the deviations of normal priors: for the pool's shift, for the change of its slope, and for
/// how far a speed of one era departs from its pool.
const SHIFT_DEVIATION: f64 = 0.5;
const SLOPE_DEVIATION: f64 = 0.2;
const GROUP_DEVIATION: f64 = 0.15;
const SPEEDS: usize = 4;
const GROUPS: usize = 2 * SPEEDS;

/// The shift of each era and speed, then that of the pool, and last the change of its slope.
pub struct ScaleWeights(Vec<f64>);

impl Default for ScaleWeights {
    fn default() -> Self {
        Self(vec![0.0; GROUPS + 2])
    }
}

impl ScaleWeights {
    /// Returns the pool's lines, unless it has no move.
    pub(super) fn scales(&self, moves: &[RatedMove]) -> Option<Scales> {
        let ratings = Coverage::of(moves.iter().map(|one| one.rating), 1)?.ratings;
        let [shift, turn] = [self.0[GROUPS], self.0[GROUPS + 1]];
        let at_zero = std::array::from_fn(|era| {
            let of_speed = |speed| UNIT * (shift + self.0[era * SPEEDS + speed]) - turn * PIVOT;
            std::array::from_fn(|speed| of_speed(speed).round())
        });
        Some(Scales { ratings, slope: 1.0 + turn, at_zero })
    }

    /// Takes one of Newton's steps towards the weights that make the moves likeliest. Their decisions must
    /// have the scales of the present weights.
    pub(super) fn improve(&mut self, model: &ThoughtModel, moves: &[RatedMove]) {
        let parabolas: Vec<_> = moves.iter().map(|one| parabola(model, one)).collect();
        let deviations =
            [[GROUP_DEVIATION; GROUPS].as_slice(), &[SHIFT_DEVIATION, SLOPE_DEVIATION]];
        let precisions: Vec<f64> =
            deviations.concat().iter().map(|one| 1.0 / (one * one)).collect();
        let cost = |weights: &[f64]| {
            let mut slopes: Vec<f64> =
                weights.iter().zip(&precisions).map(|(weight, by)| weight * by).collect();
            let mut total = plydepth_optimise::dot(weights, &slopes) / 2.0;
            for (one, &(slope, curvature)) in moves.iter().zip(&parabolas) {
                let terms = terms(one);
                let change =
                    |&(place, term): &(usize, f64)| (weights[place] - self.0[place]) * term;
                let shift: f64 = terms.iter().map(change).sum();
                total += shift * (slope + shift * curvature / 2.0);
                for (place, term) in terms {
                    slopes[place] += term * (slope + shift * curvature);
                }
            }
            (total, slopes)
        };
        self.0 = minimise(self.0.clone(), cost);
    }
}

/// Returns the weights that move a player's shared rating, each with its factor.
fn terms(one: &RatedMove) -> [(usize, f64); 3] {
    let moment = &one.made.moment;
    let group = usize::from(moment.is_early) * SPEEDS + usize::from(moment.speed.quickness());
    [(group, 1.0), (GROUPS, 1.0), (GROUPS + 1, (one.rating - PIVOT) / UNIT)]
}

/// Returns the slope and the curvature of a move's log-loss, by the player's shared rating.
fn parabola(model: &ThoughtModel, one: &RatedMove) -> (f64, f64) {
    let [below, middle, above] = [-PROBE, 0.0, PROBE].map(|shift| {
        let mut decision = one.made.moment.decision.clone();
        decision.scale.at_zero += shift;
        log_loss((model, decision).chances(one.rating, None)[one.taken])
    });
    let step = PROBE / UNIT;
    ((above - below) / (2.0 * step), (above + below - 2.0 * middle).max(0.0) / (step * step))
}
