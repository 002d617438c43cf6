//! What is known of an analysed position. These types hold data only; later stages fill them in.

mod analysed;
mod context;
mod entry;
mod forecast;
mod method;
mod pool;
mod review;

pub use analysed::{
    BookMark, MEASURE_NAMES, MoveRecord, Record, Repeats, Spread, legal_start, measure_values,
    measures_or_nulls, placement,
};
pub use context::{GameContext, Judged};
pub use entry::{Entry, ShardMark, fragments, game_of, read_game, whole_game};
pub use forecast::{Forecast, ResultForecast};
pub use method::{Method, Provenance};
pub use pool::Pool;
pub use review::{Confirmation, Practical, Variation};
