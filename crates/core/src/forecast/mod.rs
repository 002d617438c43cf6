//! The third stage: what players of a rating do in a position. docs/players.md has the formulas.

mod conditions;
mod depth_mixture;
mod exclusions;
mod facts;
mod fitting;
mod forecasting;
mod formula;
mod intuition;
mod model;
mod model_format;
mod moment;
mod result_model;
mod scales;
mod sparring;
mod suitability;
mod thinking_time;
mod thought;

pub use conditions::Conditions;
pub use depth_mixture::DepthMixture;
pub use exclusions::Exclusions;
pub use fitting::MoveMade;
pub use forecasting::{Expectation, Forecasting};
pub use formula::{ModelKind, Origin};
pub use intuition::{INTUITION_CHECKSUM, setting};
pub use model::PlayerModel;
pub use moment::{Moment, usual_terms};
pub use scales::Scales;
pub use sparring::draw_move;
pub use thought::Thought;
