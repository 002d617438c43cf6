//! What players of a rating do: fitting a model of their choices, and rating players with it.

mod choices;
mod fit;
mod fit_games;
mod fit_test;
mod fitting;
mod judgement;
mod prior;
mod rate;
mod responses;
mod sampling;
pub(crate) mod screen;

pub use choices::HoldOut;
pub use fit::fit;
pub use fitting::{Fit, FitOptions};
pub use plydepth_core::forecast::Exclusions;
pub use rate::{RateOptions, Ratings, rate};
pub use sampling::Sampling;
pub use screen::PositionCounts;
