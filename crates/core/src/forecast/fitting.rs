//! The moves that a model of thought is fitted to, and the fit of its times and results.

use std::collections::{BTreeMap, BTreeSet};

use plydepth_input::prelude::*;
use plydepth_metrics::choice::{Coverage, Predictor, ThoughtModel};

use super::conditions::Conditions;
use super::intuition::INTUITION_CHECKSUM;
use super::moment::Moment;
use super::result_model::{FEWEST_GAMES, ResultModel, Terms};
use super::scales::Scales;
use super::thinking_time::ThinkingTime;
use super::thought::Thought;
use crate::Speed;
use crate::record::{Pool, Record};

/// A moment, and what came of it.
pub struct MoveMade {
    pub moment: Moment,
    seconds: Option<f64>,
    /// The opponent's rating, and the mover's result in half points.
    ending: Option<(u16, u8)>,
}

impl MoveMade {
    pub fn of(record: &Record) -> Option<Self> {
        let tags = &record.context.tags;
        let depths = record.requested_depth().get() as usize;
        let half_points =
            |winner: Option<_>| winner.map_or(1, |side| 2 * u8::from(side == record.mover()));
        Some(Self {
            moment: Moment::of(record, Pool::of(tags), &Conditions::default(), depths)?,
            seconds: record.context.thinking_time,
            ending: tags
                .rating(!record.mover())
                .zip(tags.result().map(|result| half_points(result.winner()))),
        })
    }

    pub fn chances(&self, model: &ThoughtModel, rating: f64) -> Vec<f64> {
        (model, &self.moment.decision).chances(rating, None)
    }
}

impl Thought {
    /// Completes a model of choice with what one pool's moves say of ratings, times and results. Each move
    /// comes with its player's rating and the number of its game.
    pub fn around(
        choice: ThoughtModel,
        scales: Option<Scales>,
        moves: &[(&MoveMade, f64, usize)],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Self {
        let mut ratings = BTreeMap::<Speed, Vec<f64>>::new();
        for &(made, rating, _) in moves {
            ratings.entry(made.moment.speed.played_like()).or_default().push(rating);
        }
        let range = |(speed, ratings): (_, Vec<f64>)| {
            Some((speed, Coverage::of(ratings.into_iter(), 1)?.ratings))
        };
        let timed = moves.iter().filter_map(|&(made, rating, _)| {
            let seconds = made.seconds?;
            Some((&made.moment, rating, made.chances(&choice, rating), seconds))
        });
        let mut thought = Self {
            intuition: INTUITION_CHECKSUM.clone(),
            ratings_by_speed: ratings.into_iter().filter_map(range).collect(),
            thinking_time: ThinkingTime::fit(timed, is_cancelled),
            outcome: None,
            scales,
            choice,
        };
        thought.outcome = thought.fit_outcome(moves, is_cancelled);
        thought
    }

    fn fit_outcome(
        &self,
        moves: &[(&MoveMade, f64, usize)],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<ResultModel> {
        let ended: Vec<_> = moves.iter().filter_map(|one| Some((one, one.0.ending?))).collect();
        let games: BTreeSet<usize> = ended.iter().map(|&(&(.., game), _)| game).collect();
        let example = |place: usize| {
            let (&(made, rating, _), (opponent, half_points)) = ended[place];
            let chances = made.chances(&self.choice, rating);
            let ratings = [rating, opponent.into()];
            (Terms::new(&made.moment, ratings, self.coverage(), &chances), half_points.into())
        };
        (games.len() >= FEWEST_GAMES).then(|| ResultModel::fit(ended.len(), example, is_cancelled))
    }
}
