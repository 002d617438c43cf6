//! How long people think. It is fitted as a share of what their clock allows, so that it carries over
//! to other time controls.

use plydepth_metrics::choice::log_loss;
use plydepth_metrics::mistakes::winning_chances;
use plydepth_metrics::regression::Regression;
use plydepth_metrics::statistics::mean;
use serde::{Deserialize, Serialize};

use super::moment::{Moment, pressure};

const INPUTS: usize = 12;
const FEWEST_MOVES: usize = 500;
/// A clock is to last for about so many more moves.
const MOVES_AHEAD: f64 = 40.0;
/// This is added to a time before its logarithm is taken, since clocks are rounded to seconds.
const ROUNDING: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThinkingTime {
    /// The regression for the logarithm of the share.
    share: Regression,
    /// The mean of a share over the exponential of its expected logarithm: Duan's smearing.
    smearing: f64,
}

/// Returns the regression's inputs and the seconds that the clock allows, if there is a clock. `chances`
/// are each move's.
fn inputs(moment: &Moment, rating: f64, chances: &[f64]) -> Option<([f64; INPUTS], f64)> {
    let allowance = moment.clock? / MOVES_AHEAD + moment.increment + ROUNDING;
    let move_number = f64::from(moment.move_number);
    let ahead = winning_chances(moment.value.0.into()) - 50.0;
    let inputs = [
        chances.iter().map(|&chance| chance * log_loss(chance)).sum(),
        chances.iter().copied().fold(0.0, f64::max),
        moment.hazard.sqrt(),
        libm::log(moment.legal_moves.into()),
        ahead,
        ahead.abs(),
        libm::log(move_number.min(60.0)),
        move_number.min(12.0),
        moment.pieces.into(),
        pressure(moment.speed, moment.clock),
        moment.increment / allowance,
        moment.decision.scale.apply(rating),
    ];
    Some((inputs, allowance))
}

impl ThinkingTime {
    /// Fits the model to moves, each with its player's rating, the chances of its options and the seconds
    /// spent. There is no fit if too few have a clock.
    pub fn fit<'a>(
        moves: impl Iterator<Item = (&'a Moment, f64, Vec<f64>, f64)>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let example = |(moment, rating, chances, seconds): (_, _, Vec<f64>, f64)| {
            let (inputs, allowance) = inputs(moment, rating, &chances)?;
            Some((inputs, libm::log((seconds.max(0.0) + ROUNDING) / allowance)))
        };
        let examples: Vec<_> = moves.filter_map(example).collect();
        let share = (examples.len() >= FEWEST_MOVES)
            .then(|| Regression::fit(&examples, is_cancelled))??;
        let ratios =
            examples.iter().map(|(inputs, observed)| libm::exp(observed - share.predict(inputs)));
        Some(Self { smearing: mean(&ratios.collect::<Vec<_>>()), share })
    }

    pub fn is_sound(&self) -> bool {
        self.share.is_sound(INPUTS) && (0.0..1e3).contains(&self.smearing)
    }

    /// Returns the mean thinking time in seconds, or none if the clock is not known.
    pub fn expected(&self, moment: &Moment, rating: f64, chances: &[f64]) -> Option<f64> {
        let (inputs, allowance) = inputs(moment, rating, chances)?;
        let seconds = self.smearing * allowance * libm::exp(self.share.predict(&inputs)) - ROUNDING;
        Some(seconds.clamp(0.0, moment.clock?))
    }
}
