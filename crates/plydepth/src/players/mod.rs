//! What players of a rating do: fitting a model of their choices, and rating players with it.

mod choices;
pub(crate) mod conditions;
pub(crate) mod exclusions;
mod facts;
pub(crate) mod fit;
mod fit_games;
mod fit_test;
pub(crate) mod forecast;
pub(crate) mod formula;
pub(crate) mod intuition;
mod judgement;
pub(crate) mod model;
mod moment;
pub(crate) mod outcome;
pub(crate) mod pool;
pub(crate) mod prior;
mod rate;
mod responses;
mod sampling;
mod thinking_time;

pub use choices::HoldOut;
pub use exclusions::{Exclusions, PositionCounts};
pub use fit::{Fit, FitOptions, fit};
pub use rate::{RateOptions, Ratings, rate};
pub use sampling::Sampling;
