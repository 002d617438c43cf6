//! What a model of players expects of a position.

use plydepth_metrics::mistakes::{BLUNDER, INACCURACY, MISTAKE, chance_of_losing, points_lost};

use plydepth_optimise::logit;

use super::pool::Pool;
use crate::Speed;

/// What a model of players expects of a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The players' rating.
    pub rating: u16,
    /// That rating's pool; none if the model is not of chess.
    pub pool: Option<Pool>,
    /// The speed of their game; none if the model does not tell speeds apart.
    pub speed: Option<Speed>,
    /// Whether the rating is outside the range that the model was fitted on, at that speed.
    pub extrapolated: bool,
    /// The chance that they play a move tied for best.
    pub chance_of_best: f64,
    /// The chance that they lose 5 points of winning chances or more, in the eyes of a deeper engine.
    pub chance_of_inaccuracy: f64,
    /// The chance that they lose 10 points or more.
    pub chance_of_mistake: f64,
    /// The chance that they lose 15 points or more.
    pub chance_of_blunder: f64,
    /// The mean of the moves' `loss`, weighted by their chances.
    pub expected_loss: f64,
    /// The likeliest trap, in UCI notation, if any move is one.
    pub trap: Option<String>,
    /// The chance that they play it.
    pub chance_of_trap: Option<f64>,
    /// The item-response curve: ratings, each with its chance of the best.
    pub curve: Vec<(f64, f64)>,
    /// The rating that finds the best half the time, within the model's reach; none unless the curve rises.
    pub difficulty_rating: Option<f64>,
    /// The curve's discrimination: the log-odds gained for each 100 points of rating.
    pub slope: f64,
    /// The mean depth of what they see, in plies of the table.
    pub depth_of_thinking: Option<f64>,
    /// The seconds that they think, if their clock is known.
    pub expected_thinking_time: Option<f64>,
    /// How their game is likely to end.
    pub outcome: Option<ResultForecast>,
}

impl Forecast {
    /// Whether `difficulty_rating` is the model's lowest or highest rating, and the true one lies beyond it.
    ///
    /// Saved analysis does not have the model's limits. But beyond the curve, the rating is where the straight
    /// line through the curve's log-odds reaches even odds, unless a limit held it back.
    pub fn is_difficulty_at_limit(&self) -> bool {
        /// The line is worked out anew here, so it agrees only to within rounding.
        const ROUNDING: f64 = 0.1;
        let ends = self.curve.first().zip(self.curve.last());
        let Some((rating, (first, last))) = self.difficulty_rating.zip(ends) else { return false };
        let mean = |part: fn(&(f64, f64)) -> f64| {
            self.curve.iter().map(part).sum::<f64>() / self.curve.len() as f64
        };
        let on_line = mean(|point| point.0) - 100.0 * mean(|point| logit(point.1)) / self.slope;
        (rating <= first.0 || last.0 <= rating) && (on_line - rating).abs() > ROUNDING
    }

    /// Sets what follows from each option's chance, its scaled loss and its last value.
    pub fn add_up(&mut self, options: &[(f64, f64, f64)]) {
        let lost = points_lost(options.iter().map(|&(.., value)| value));
        let chances: Vec<f64> = options.iter().map(|&(chance, ..)| chance).collect();
        [self.chance_of_inaccuracy, self.chance_of_mistake, self.chance_of_blunder] =
            [INACCURACY, MISTAKE, BLUNDER].map(|least| chance_of_losing(least, &chances, &lost));
        self.expected_loss = options.iter().fold(0.0, |sum, (chance, loss, _)| sum + chance * loss);
    }
}

/// How a game goes on between two people, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ResultForecast {
    /// The other player's rating.
    pub opponent_rating: u16,
    /// The chance of a win.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance of a loss.
    pub loss: f64,
    /// The winning chances out of 100, with a draw counting half.
    pub winning_chances: f64,
    /// The winning chances that follow from the best move's value alone.
    pub engine_winning_chances: f64,
}
