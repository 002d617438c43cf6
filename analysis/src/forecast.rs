use serde::{Deserialize, Serialize};

/// What a model of players expects of a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The players' rating.
    pub rating: u16,
    /// The chance that they play a move tied for best.
    pub chance_of_best: f64,
}
