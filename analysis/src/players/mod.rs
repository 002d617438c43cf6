//! The choice model applied to chess: what players of a rating do in a position.

mod facts;
mod forecast;
mod model;

pub use facts::FACT_NAMES;
pub use forecast::{Forecast, Forecasting};
pub use model::{Model, Origin, Pool};
