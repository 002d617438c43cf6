//! The model that `plydepth fit` makes of the answers to a test other than chess.

use plydepth_metrics::choice::{ChoiceModel, Item, Predictor};
use serde::{Deserialize, Serialize};

use super::facts::{FACT_NAMES, item};
use crate::record::Record;

/// People think to a depth that is drawn by lot, and choose by the values at that depth.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct DepthMixture {
    /// The facts of a move that `choice` has weights for. Only a model that was fitted to chess has any.
    pub fact_names: Vec<String>,
    #[serde(flatten)]
    pub choice: ChoiceModel,
}

impl DepthMixture {
    pub(super) fn unknown_fact(&self) -> Option<&str> {
        self.fact_names.iter().map(String::as_str).find(|name| !FACT_NAMES.contains(name))
    }

    pub(super) fn is_sound(&self) -> bool {
        self.choice.is_sound() && self.fact_names.len() == self.choice.facts.len()
    }

    pub(super) fn predictor(&self, record: &Record) -> Option<impl Predictor + use<'_>> {
        Some((&self.choice, item(record, self.choice.depths, &self.fact_names)?))
    }

    pub(super) fn table_predictor(&self, rows: &[Vec<f64>]) -> impl Predictor + use<'_> {
        (&self.choice, Item::new(rows, self.choice.depths, |_| Vec::new()))
    }
}
