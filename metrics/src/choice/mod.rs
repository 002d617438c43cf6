//! The chance that a person of a given rating takes each option of a table. docs/players.md has the
//! formulas.

mod baseline;
mod coverage;
mod decision;
mod evidence;
mod fitting;
mod forecast;
mod item;
mod model;
mod person;
mod reading;
mod scale;
mod thought;

pub use baseline::Baseline;
pub use coverage::{Coverage, Predictor, Standing};
pub use decision::{Appeal, Decision, TRAITS};
pub use evidence::Evidence;
pub use forecast::ChoiceForecast;
pub use item::{Item, Response};
pub use model::{ByRating, ChoiceModel};
pub use person::{Person, RatingLosses, RatingPrior};
pub use scale::RatingScale;
pub use thought::ThoughtModel;

/// Chances are held above this, so that one response cannot dominate a mean log-loss.
const LEAST_CHANCE: f64 = 1e-6;

/// Returns the log-loss of having given this chance to what happened.
pub fn log_loss(chance: f64) -> f64 {
    -libm::log(chance.max(LEAST_CHANCE))
}
