//! What players of a rating do: fitting a model of their choices, and rating players with it.

mod choices;
pub(crate) mod exclusions;
mod facts;
pub(crate) mod fit;
pub(crate) mod forecast;
pub(crate) mod model;
pub(crate) mod pool;
pub(crate) mod rate;
mod responses;
mod sampling;

pub use choices::HoldOut;
pub use exclusions::{Exclusions, PositionCounts};
pub use fit::{Fit, FitOptions, fit};
pub use rate::{RateOptions, Ratings, rate};
pub use sampling::Sampling;
