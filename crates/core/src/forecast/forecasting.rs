//! Adds to a record what a model expects of its position.

use std::sync::Arc;

use plydepth_input::prelude::*;
use plydepth_metrics::choice::{Decision, Predictor, ThoughtModel};

use super::conditions::Conditions;
use super::model::PlayerModel;
use super::moment::{Moment, pressure};
use super::result_model::Terms;
use super::thought::Thought;
use crate::record::{Forecast, Pool, Record};

/// The part of a forecast that takes one pass of the model.
pub struct Expectation<'a> {
    pub predictor: Arc<dyn Predictor + 'a>,
    pub chances: Vec<f64>,
    pub seconds: Option<f64>,
    /// The pressure of time, if the clock is known.
    pub pressure: Option<f64>,
}

impl PlayerModel {
    /// Returns each move's chance at a rating, or none if there is no move.
    pub fn expectation(&self, record: &Record, rating: u16) -> Option<Expectation<'_>> {
        self.expectations(record, &[rating])?.pop()
    }

    /// Returns an expectation for each rating. They share one pass of intuition.
    pub fn expectations(&self, record: &Record, ratings: &[u16]) -> Option<Vec<Expectation<'_>>> {
        let pressure = record
            .context
            .clock
            .map(|clock| pressure(record.context.tags.speed(), Some(clock.max(0.0))));
        let Some(thought) = self.formula().thought() else {
            let predictor = self.formula().predictor(record, self.pool())?;
            let expectation = |&rating: &u16| Expectation {
                chances: predictor.chances(rating.into(), None),
                predictor: predictor.clone(),
                seconds: None,
                pressure,
            };
            return Some(ratings.iter().map(expectation).collect());
        };
        let moment = thought.moment(record, self.pool(), &Conditions::default())?;
        let [least, most] = self.coverage().reach();
        let predictor = Arc::new((&thought.choice, moment.decision.clone()));
        let expectation = |&rating: &u16| {
            let chances = predictor.chances(rating.into(), None);
            let within_reach = f64::from(rating).clamp(least, most);
            let seconds = thought
                .thinking_time
                .as_ref()
                .and_then(|time| time.expected(&moment, within_reach, &chances));
            Expectation { predictor: predictor.clone(), chances, seconds, pressure }
        };
        Some(ratings.iter().map(expectation).collect())
    }

    /// Returns the model of thought and the decision as it reads it, unless there is no move or no such model.
    pub fn choice_under(
        &self,
        record: &Record,
        conditions: &Conditions,
    ) -> Option<(&ThoughtModel, Decision)> {
        let thought = self.formula().thought()?;
        let moment = thought.moment(record, self.pool(), conditions)?;
        Some((&thought.choice, moment.decision))
    }

    /// Sets the record's forecast and each move's chance, unless there is no move.
    pub fn forecast(&self, record: &mut Record, rating: u16) {
        self.forecast_under(record, rating, &Conditions::default());
    }

    /// Forecasts at another speed, with another clock or against another opponent.
    pub fn forecast_under(&self, record: &mut Record, rating: u16, conditions: &Conditions) {
        let name = |option: usize| record.moves[option].uci.clone();
        let found = if let Some(thought) = self.formula().thought() {
            let moment = thought.moment(record, self.pool(), conditions);
            let opponent = conditions.opponent_rating.unwrap_or(rating);
            moment.map(|moment| self.forecast_moment(thought, &moment, [rating, opponent], name))
        } else {
            let predictor = self.formula().predictor(record, self.pool());
            predictor.map(|predictor| self.forecast_with(&*predictor, rating, name))
        };
        let Some((forecast, chances)) = found else { return };
        record.moves.iter_mut().zip(chances).for_each(|(row, chance)| row.chance = Some(chance));
        record.forecast = Some(forecast);
        record.add_up_forecast();
    }

    fn forecast_moment(
        &self,
        thought: &Thought,
        moment: &Moment,
        [rating, opponent]: [u16; 2],
        name: impl Fn(usize) -> String,
    ) -> (Forecast, Vec<f64>) {
        let (plain, chances) =
            self.forecast_with(&(&thought.choice, &moment.decision), rating, name);
        let speed = Some(moment.speed);
        let [least, most] = self.coverage().reach();
        let within_reach = f64::from(rating).clamp(least, most);
        let ending =
            Terms::new(moment, [rating, opponent].map(f64::from), self.coverage(), &chances);
        let forecast = Forecast {
            speed,
            extrapolated: self.caveat_at(rating, speed).is_some(),
            difficulty_rating: even_chance(&plain.curve).or(plain.difficulty_rating),
            depth_of_thinking: Some(thought.choice.depth_of_thinking(
                moment.decision.scale.apply(within_reach),
                moment.decision.conditions(),
            )),
            expected_thinking_time: thought
                .thinking_time
                .as_ref()
                .and_then(|time| time.expected(moment, within_reach, &chances)),
            outcome: thought.outcome.as_ref().map(|model| model.outcome(moment, &ending, opponent)),
            ..plain
        };
        (forecast, chances)
    }

    /// Returns a forecast, and each option's chance. [`Forecast::add_up`] is left to the caller, who knows
    /// the scale.
    pub fn forecast_with(
        &self,
        predictor: &dyn Predictor,
        rating: u16,
        name: impl Fn(usize) -> String,
    ) -> (Forecast, Vec<f64>) {
        let expected = self.coverage().forecast(predictor, rating.into());
        let forecast = Forecast {
            rating,
            pool: self.origin().pool,
            speed: None,
            extrapolated: self.caveat_at(rating, None).is_some(),
            chance_of_best: expected.chance_of_best,
            chance_of_inaccuracy: 0.0,
            chance_of_mistake: 0.0,
            chance_of_blunder: 0.0,
            expected_loss: 0.0,
            trap: expected.trap.map(name),
            chance_of_trap: expected.trap.map(|trap| expected.chances[trap]),
            curve: expected.curve,
            difficulty_rating: expected.difficulty,
            slope: expected.slope,
            depth_of_thinking: None,
            expected_thinking_time: None,
            outcome: None,
        };
        (forecast, expected.chances)
    }
}

/// Returns the rating at which a curve last rises through a half.
fn even_chance(curve: &[(f64, f64)]) -> Option<f64> {
    let below = curve.iter().rposition(|&(_, chance)| chance < 0.5)?;
    let (low, before) = curve[below];
    let &(high, after) = curve.get(below + 1)?;
    Some(low + (high - low) * (0.5 - before) / (after - before))
}

/// Whose forecasts a run adds.
#[derive(Clone, Debug)]
pub struct Forecasting {
    /// Without a model, each game gets the embedded one of its pool.
    pub model: Option<PlayerModel>,
    /// Without a rating, each player is taken at their own.
    pub rating: Option<u16>,
}

impl Forecasting {
    /// Returns each way in which the model does not suit records like this one.
    pub fn caveats(&self, record: &Record) -> Vec<String> {
        let model =
            self.model.as_ref().unwrap_or(PlayerModel::built_in(Pool::of(&record.context.tags)));
        let of_rating = self.rating.and_then(|rating| model.caveat_at(rating, None));
        model.caveat(record).into_iter().chain(of_rating).collect()
    }

    /// Returns the model for a record, with the ratings of the player to move and of the opponent. It
    /// returns none if the player has no rating.
    pub fn players(
        &self,
        record: &Record,
        conditions: &Conditions,
    ) -> Option<(&PlayerModel, [u16; 2])> {
        let [movers, other] =
            [record.mover(), !record.mover()].map(|side| record.context.tags.rating(side));
        let rating = self.rating.or(movers)?;
        let other = other.filter(|_| self.rating.is_none());
        let model =
            self.model.as_ref().unwrap_or(PlayerModel::built_in(Pool::of(&record.context.tags)));
        Some((model, [rating, conditions.opponent_rating.or(other).unwrap_or(rating)]))
    }

    /// The record gets no forecast if no rating is known.
    pub fn apply(&self, record: &mut Record, conditions: &Conditions) {
        record.forecast = None;
        record.practical = None;
        record.moves.iter_mut().for_each(|row| row.chance = None);
        if let Some((model, [rating, opponent])) = self.players(record, conditions) {
            let opponent_rating = Some(opponent);
            model.forecast_under(record, rating, &Conditions { opponent_rating, ..*conditions });
        }
    }
}
