//! Chooses between the two kinds of model, so that later stages need not know which one they have.

use std::sync::Arc;

use plydepth_input::prelude::*;
use plydepth_metrics::choice::{Coverage, Predictor};
use serde::{Deserialize, Serialize};

use super::depth_mixture::DepthMixture;
use super::thought::Thought;
use crate::Speed;
use crate::record::{Pool, Record};

#[derive(Debug, PartialEq)]
pub enum ModelKind {
    DepthMixture(DepthMixture),
    Thought(Box<Thought>),
}

impl ModelKind {
    /// Returns the model of thought, which alone knows of speeds, clocks and results.
    pub fn thought(&self) -> Option<&Thought> {
        if let Self::Thought(thought) = self { Some(thought) } else { None }
    }

    /// Whether games of different speeds can be counted together.
    pub fn knows_speeds(&self) -> bool {
        self.thought().is_some()
    }

    pub fn check(&self) -> Result<(), String> {
        let is_sound = match self {
            Self::DepthMixture(mixture) => {
                if let Some(name) = mixture.unknown_fact() {
                    return Err(format!("this release does not know the fact {name:?}"));
                }
                mixture.is_sound()
            }
            Self::Thought(thought) => thought.is_sound(),
        };
        is_sound
            .then_some(())
            .ok_or("its numbers are out of range, or do not fit each other".to_owned())
    }

    pub fn coverage(&self) -> Coverage {
        match self {
            Self::DepthMixture(mixture) => mixture.choice.coverage(),
            Self::Thought(thought) => thought.coverage(),
        }
    }

    /// Returns the range of ratings that it was fitted on, or none if it has seen no game of this speed.
    pub fn ratings(&self, speed: Option<Speed>) -> Option<[f64; 2]> {
        match self.thought().zip(speed) {
            Some((thought, speed)) => thought.ratings_by_speed.get(&speed.played_like()).copied(),
            None => Some(self.coverage().ratings),
        }
    }

    /// Reads a record for prediction, unless there is no move.
    pub fn predictor(&self, record: &Record, pool: Pool) -> Option<Arc<dyn Predictor + '_>> {
        Some(match self {
            Self::DepthMixture(mixture) => Arc::new(mixture.predictor(record)?),
            Self::Thought(thought) => Arc::new(thought.predictor(record, pool)?),
        })
    }

    /// Reads a table that has no position, so that all options have the same appeal.
    pub fn table_predictor(&self, rows: &[Vec<f64>]) -> Arc<dyn Predictor + '_> {
        match self {
            Self::DepthMixture(mixture) => Arc::new(mixture.table_predictor(rows)),
            Self::Thought(thought) => Arc::new(thought.table_predictor(rows)),
        }
    }
}

/// What a model was fitted to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The pool of ratings. Tables that are not of chess have none.
    #[serde(default, with = "crate::stored_names::optional")]
    pub pool: Option<Pool>,
    /// The speeds of the games.
    pub time_controls: Vec<String>,
    /// The engine, network and depth; or the unit of other tables.
    pub tables: String,
    /// The number of choices that it learned from.
    pub choices: usize,
}
