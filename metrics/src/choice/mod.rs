//! The chance that a person of a given rating takes each option of a table. docs/players.md has the
//! formulas. Internal to plydepth: no promise of stability.

mod baseline;
mod fitting;
mod item;
mod model;
mod outlook;
mod person;

pub use baseline::Baseline;
pub use item::{Item, Response};
pub use model::{ByRating, ChoiceModel};
pub use outlook::Outlook;
pub use person::Person;

/// No one response can cost a model more than this chance does.
const LEAST_CHANCE: f64 = 1e-6;

/// The log-loss of having given this chance to what happened.
pub fn surprise(chance: f64) -> f64 {
    -libm::log(chance.max(LEAST_CHANCE))
}
