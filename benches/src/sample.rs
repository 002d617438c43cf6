//! Seeded positions from real games.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use plydepth::internal::{Task, tasks};
use plydepth::{Item, Reader};

/// The first eight moves are theory, and the paper leaves them out too.
const OPENING_PLIES: usize = 16;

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
    /// One position after move 8, with a choice of moves, from each of `count` games. A smaller
    /// sample is the start of a larger one.
    pub fn draw(&self, count: usize) -> Result<Vec<Task>> {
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
        let positions = games
            .into_iter()
            .filter_map(|(_, ply, game)| tasks(Item::Game(game)).nth(ply as usize)?.ok());
        let drawn: Vec<Task> = positions.filter(Task::has_choice).take(count).collect();
        ensure!(drawn.len() == count, "the games give only {} of {count} positions", drawn.len());
        Ok(drawn)
    }
}
