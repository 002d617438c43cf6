//! The model that `plydepth fit` makes of games of chess.

use std::collections::BTreeMap;

use plydepth_metrics::choice::{Appeal, Coverage, Decision, Predictor, RatingScale, ThoughtModel};
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use super::moment::{CONDITIONS, FEWEST_CONDITIONS, Moment, usual_terms};
use super::result_model::ResultModel;
use super::scales::Scales;
use super::thinking_time::ThinkingTime;
use crate::Speed;
use crate::record::{Pool, Record};

/// People choose by intuition, corrected by a search of limited depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// The checksum of the network of intuition that the model was fitted with.
    pub intuition: String,
    #[serde(with = "crate::stored_names::keys")]
    pub ratings_by_speed: BTreeMap<Speed, [f64; 2]>,
    /// These are there if `choice` was fitted to several pools, and so has a scale of ratings that they share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scales: Option<Scales>,
    pub choice: ThoughtModel,
    /// This and the next are missing if the games had too few clocks, or were too few.
    pub thinking_time: Option<ThinkingTime>,
    pub outcome: Option<ResultModel>,
}

impl Thought {
    /// Returns the pool's range of ratings, and the depths that are read.
    pub fn coverage(&self) -> Coverage {
        let shared = self.choice.coverage();
        self.scales.map_or(shared, |scales| shared.with_ratings(scales.ratings))
    }

    /// Returns the line from the pool's ratings to those of `choice`.
    pub fn scale(&self, speed: Speed, is_early: bool) -> RatingScale {
        self.scales.map(|scales| scales.line(speed, is_early)).unwrap_or_default()
    }

    /// Reads a record, unless there is no move.
    pub(super) fn moment(
        &self,
        record: &Record,
        pool: Pool,
        conditions: &Conditions,
    ) -> Option<Moment> {
        let mut moment = Moment::of(record, pool, conditions, self.coverage().depths)?;
        self.rescale(&mut moment);
        Some(moment)
    }

    /// Puts the rating of a moment's player on the scale of `choice`.
    pub fn rescale(&self, moment: &mut Moment) {
        moment.decision.scale = self.scale(moment.speed, moment.is_early);
    }

    pub(super) fn is_sound(&self) -> bool {
        (FEWEST_CONDITIONS..=CONDITIONS).any(|conditions| self.choice.is_sound(conditions))
            && self.scales.iter().all(Scales::is_sound)
            && self.thinking_time.iter().all(ThinkingTime::is_sound)
            && self.outcome.iter().all(ResultModel::is_sound)
    }

    pub(super) fn predictor(
        &self,
        record: &Record,
        pool: Pool,
    ) -> Option<impl Predictor + use<'_>> {
        Some((&self.choice, self.moment(record, pool, &Conditions::default())?.decision))
    }

    pub(super) fn table_predictor(&self, rows: &[Vec<f64>]) -> impl Predictor + use<'_> {
        let depths = self.choice.coverage().depths;
        let conditions = usual_terms(Pool::default(), Speed::Classical);
        (&self.choice, Decision::new(rows, depths, |_| Appeal::default(), &conditions))
    }
}
