//! Fits the embedded models of players: one model of choice for all pools, and each pool's scales.

mod scales;
pub mod tables;

use std::collections::{BTreeMap, BTreeSet};

use plydepth::{PlayerModel, Pool, Record};
use plydepth_core::forecast::{ModelKind, MoveMade, Origin, Thought};
use plydepth_input::prelude::*;
use plydepth_metrics::choice::{Evidence, ThoughtModel};
use rayon::prelude::*;

use self::scales::ScaleWeights;
use crate::Error;

/// The model of choice and the scales are fitted in turn, so many times.
const ROUNDS: usize = 3;
const STEPS_PER_ROUND: usize = 2;

struct RatedMove {
    made: MoveMade,
    rating: f64,
    /// The place of the move played.
    taken: usize,
    /// A number that the moves of one game share.
    game: usize,
}

impl RatedMove {
    /// Returns none unless a rated player had a choice.
    fn of(record: &Record) -> Option<Self> {
        let tags = &record.context.tags;
        Some(Self {
            rating: tags.rating(record.mover())?.into(),
            taken: record.played_index().filter(|_| record.moves.len() > 1)?,
            game: tags.checksum() as usize,
            made: MoveMade::of(record)?,
        })
    }
}

#[derive(Default)]
struct PoolMoves {
    moves: Vec<RatedMove>,
    weights: ScaleWeights,
}

impl PoolMoves {
    fn improve_scales(&mut self, model: &ThoughtModel) {
        for _ in 0..STEPS_PER_ROUND {
            self.weights.improve(model, &self.moves);
            if let Some(scales) = self.weights.scales(&self.moves) {
                for moment in self.moves.iter_mut().map(|one| &mut one.made.moment) {
                    moment.decision.scale = scales.line(moment.speed, moment.is_early);
                }
            }
        }
    }
}

/// The moves of all pools.
#[derive(Default)]
pub struct Sample {
    pools: BTreeMap<Pool, PoolMoves>,
    /// How the tables were searched.
    method: String,
}

impl Sample {
    /// Adds the moves that rated players chose in these records.
    pub fn add(&mut self, records: &[Record]) {
        if let Some(record) = records.first() {
            self.method = record.search_method();
        }
        let moves: Vec<_> = records.par_iter().filter_map(RatedMove::of).collect();
        for one in moves {
            self.pools.entry(one.made.moment.pool).or_default().moves.push(one);
        }
    }

    /// Returns a model for each pool that has moves.
    ///
    /// # Errors
    /// If there is no move.
    pub fn fit(mut self) -> Result<Vec<PlayerModel>, Error> {
        let mut choice = self.fit_choice()?;
        for _ in 1..ROUNDS {
            self.pools.par_iter_mut().for_each(|(_, pool)| pool.improve_scales(&choice));
            choice = self.fit_choice()?;
        }
        Ok(self.pools.par_iter().map(|(&pool, moves)| self.model(pool, moves, &choice)).collect())
    }

    fn moves(&self) -> impl Iterator<Item = &RatedMove> {
        self.pools.values().flat_map(|pool| &pool.moves)
    }

    fn fit_choice(&self) -> Result<ThoughtModel, Error> {
        let responses: Vec<_> =
            self.moves().map(|one| (&one.made.moment.decision, one.rating, one.taken)).collect();
        ThoughtModel::fit(&responses, Evidence::Everything, &|| false).ok_or(Error::NoGames)
    }

    fn model(&self, pool: Pool, of_pool: &PoolMoves, choice: &ThoughtModel) -> PlayerModel {
        let PoolMoves { moves, weights } = of_pool;
        let made: Vec<_> = moves.iter().map(|one| (&one.made, one.rating, one.game)).collect();
        let thought = Thought::around(choice.clone(), weights.scales(moves), &made, &|| false);
        let speeds: BTreeSet<_> =
            moves.iter().map(|one| one.made.moment.speed.to_string()).collect();
        let origin = Origin {
            pool: Some(pool),
            time_controls: speeds.into_iter().collect(),
            tables: self.method.clone(),
            choices: self.moves().count(),
        };
        PlayerModel::new(origin, ModelKind::Thought(thought.into()))
    }
}
