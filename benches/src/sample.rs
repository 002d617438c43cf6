//! Seeded positions from real games.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use plydepth::analysis::analyze_items;
use plydepth::{Game, Item, Monitor, Position, Reader, Record, Settings, Tags};
use plydepth_input::Line;
use plydepth_input::prelude::*;
use shakmaty::{Move, Position as _};

use crate::key::OPENING_PLIES;

#[derive(Clone, Default)]
pub struct Decision {
    pub position: Position,
    pub played: Option<Move>,
    pub tags: Tags,
}

impl Decision {
    /// Returns the decision before a ply, which is counted from 0.
    pub fn of(game: &Game, ply: usize) -> Option<Self> {
        let (position, played) = game.decisions().nth(ply)?;
        Some(Self { position, played: Some(played), tags: game.tags().clone() })
    }

    pub fn has_choice(&self) -> bool {
        self.position.chess().legal_moves().len() > 1
    }
}

/// Makes the tables as `plydepth analyze` does.
pub fn analyse(settings: &Settings, decisions: &[Decision]) -> Result<Vec<Record>> {
    review(&settings.clone().review(false), decisions)
}

/// Analyses the decisions, and confirms their marks unless the settings say otherwise.
pub fn review(settings: &Settings, decisions: &[Decision]) -> Result<Vec<Record>> {
    let item = |Decision { position, played, tags }: Decision| match played {
        Some(played) => Item::Game(Game::new(
            1,
            tags,
            position,
            Line { moves: vec![played], ..Line::default() },
        )),
        None => Item::Position(position, tags),
    };
    let mut records = Vec::new();
    let items = decisions.iter().cloned().map(item).map(Ok);
    analyze_items(items, settings, &Monitor::default(), |entry| {
        records.push(entry.record);
        Ok(())
    })?;
    Ok(records)
}

#[derive(clap::Args, Clone)]
pub struct Sample {
    /// PGN files of real games
    #[arg(required = true, value_parser = crate::from_root)]
    pub games: Vec<PathBuf>,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Draw from the games that networks are trained on, as tuning must, instead of the held-out fifth
    #[arg(long)]
    pub tuning: bool,
}

impl Sample {
    /// Draws one position after move 8, with a choice of moves, from each of `count` games. A smaller
    /// sample is the start of a larger one.
    pub fn draw(&self, count: usize) -> Result<Vec<Decision>> {
        Ok(self.plies(count)?.iter().filter_map(|(game, ply)| Decision::of(game, *ply)).collect())
    }

    /// Draws positions as [`Self::draw`] does, and returns each as its game and the plies played before it.
    pub fn plies(&self, count: usize) -> Result<Vec<(Game, usize)>> {
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let mut games = Vec::new();
        for item in Reader::open(&self.games) {
            if let Item::Game(game) = item?
                && game.tags().is_held_out() != self.tuning
                && game.moves().len() > OPENING_PLIES
            {
                games.push((
                    rng.u64(..),
                    rng.u32(OPENING_PLIES as u32..game.moves().len() as u32),
                    game,
                ));
            }
            if games.len() > 4 * count {
                games.sort_by_key(|&(lot, ..)| lot);
                games.truncate(2 * count);
            }
        }
        games.sort_by_key(|&(lot, ..)| lot);
        let plies = games.into_iter().map(|(_, ply, game)| (game, ply as usize));
        let has_choice = |(game, ply): &(Game, usize)| {
            Decision::of(game, *ply).is_some_and(|decision| decision.has_choice())
        };
        let drawn: Vec<_> = plies.filter(has_choice).take(count).collect();
        ensure!(drawn.len() == count, "the games give only {} of {count} positions", drawn.len());
        Ok(drawn)
    }
}
