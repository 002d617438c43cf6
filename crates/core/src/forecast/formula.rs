//! The two kinds of model: one of thought for chess, and a mixture over depths for other tests.

use std::collections::BTreeMap;
use std::sync::Arc;

use plydepth_input::prelude::*;
use plydepth_metrics::choice::{
    Appeal, ChoiceModel, Coverage, Decision, Item, Predictor, ThoughtModel,
};
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use super::facts::{FACT_NAMES, item};
use super::moment::{CONDITIONS, Moment, usual_terms};
use super::result_model::ResultModel;
use super::thinking_time::ThinkingTime;
use crate::Speed;
use crate::record::{Pool, Record};

#[derive(Debug, PartialEq)]
pub enum Formula {
    /// People think to a depth that is drawn by lot. It needs nothing of chess.
    Mixture(Mixture),
    /// People choose by intuition, corrected by a search of limited depth.
    Thought(Box<Thought>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Mixture {
    pub fact_names: Vec<String>,
    #[serde(flatten)]
    pub choice: ChoiceModel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// The checksum of the network of intuition that the model was fitted with.
    pub intuition: String,
    pub ratings_by_speed: BTreeMap<Speed, [f64; 2]>,
    pub choice: ThoughtModel,
    /// This and the next are missing if the games had too few clocks, or were too few.
    pub thinking_time: Option<ThinkingTime>,
    pub outcome: Option<ResultModel>,
}

impl Thought {
    /// Returns the model of the same people, as they are rated in a pool that has a scale of its own.
    pub fn in_pool(&self, pool: Pool) -> Self {
        let moved = |ratings: [f64; 2]| ratings.map(|rating| pool.scale().undo(rating).round());
        let by_speed = self.ratings_by_speed.iter().map(|(&speed, &range)| (speed, moved(range)));
        Self {
            choice: self.choice.clone().with_ratings(moved(self.choice.coverage().ratings)),
            ratings_by_speed: by_speed.collect(),
            ..self.clone()
        }
    }
}

impl Formula {
    /// Returns the model of thought, which alone knows of speeds, clocks and results.
    pub fn thought(&self) -> Option<&Thought> {
        if let Self::Thought(thought) = self { Some(thought) } else { None }
    }

    pub fn check(&self) -> Result<(), String> {
        let is_sound = match self {
            Self::Mixture(Mixture { fact_names, choice }) => {
                if let Some(name) =
                    fact_names.iter().find(|name| !FACT_NAMES.contains(&name.as_str()))
                {
                    return Err(format!("this release does not know the fact {name:?}"));
                }
                choice.is_sound() && fact_names.len() == choice.facts.len()
            }
            Self::Thought(thought) => {
                // A model may lack the last condition, which then counts for nothing.
                (thought.choice.is_sound(CONDITIONS) || thought.choice.is_sound(CONDITIONS - 1))
                    && thought.thinking_time.iter().all(ThinkingTime::is_sound)
                    && thought.outcome.iter().all(ResultModel::is_sound)
            }
        };
        is_sound
            .then_some(())
            .ok_or("its numbers are out of range, or do not fit each other".to_owned())
    }

    pub fn coverage(&self) -> Coverage {
        match self {
            Self::Mixture(mixture) => mixture.choice.coverage(),
            Self::Thought(thought) => thought.choice.coverage(),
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
        let depths = self.coverage().depths;
        Some(match self {
            Self::Mixture(mixture) => {
                Arc::new((&mixture.choice, item(record, depths, &mixture.fact_names)?))
            }
            Self::Thought(thought) => Arc::new((
                &thought.choice,
                Moment::of(record, pool, &Conditions::default(), depths)?.decision,
            )),
        })
    }

    /// Reads a table that has no position, so that all options have the same appeal.
    pub fn table_predictor(&self, rows: &[Vec<f64>]) -> Arc<dyn Predictor + '_> {
        let depths = self.coverage().depths;
        match self {
            Self::Mixture(mixture) => {
                Arc::new((&mixture.choice, Item::new(rows, depths, |_| Vec::new())))
            }
            Self::Thought(thought) => {
                let conditions = usual_terms(Speed::Classical);
                Arc::new((
                    &thought.choice,
                    Decision::new(rows, depths, |_| Appeal::default(), &conditions),
                ))
            }
        }
    }
}

/// What a model was fitted to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The pool of ratings. Tables that are not of chess have none.
    pub pool: Option<Pool>,
    /// The speeds of the games.
    pub time_controls: Vec<String>,
    /// The engine, network and depth; or the unit of other tables.
    pub tables: String,
    /// The number of choices that it learned from.
    pub choices: usize,
}
