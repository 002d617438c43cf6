//! The arguments that are about players and their models.

use std::path::PathBuf;

use plydepth::players::{Exclusions, Sampling};
use plydepth::request::{Rating, Request};
use plydepth::{Pool, Speed};

use super::search::UnitArgs;
use super::{Fill, choice};

#[derive(clap::Args)]
pub struct ModelArgs {
    /// Use this model from `fit`, instead of an embedded one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Which ratings are meant [default: each game's; else over-the-board]
    #[arg(long, value_name = "POOL", value_parser = choice::<Pool>())]
    pool: Option<Pool>,
}

impl Fill for ModelArgs {
    fn fill(&self, request: &mut Request) {
        request.model.clone_from(&self.model);
        request.pool = self.pool;
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Players")]
#[command(group = clap::ArgGroup::new("which_model").args(["model", "pool"]).requires("rating"))]
pub struct ForecastArgs {
    /// Forecast what players of this rating do; "own" takes each mover's from the tags
    #[arg(long, value_name = "R")]
    rating: Option<Rating>,
    /// The other player's rating, for how the game ends [default: the same, or with "own" the tags']
    #[arg(long, value_name = "R", requires = "rating")]
    opponent_rating: Option<u16>,
    /// How fast they play [default: the game's; else classical, or blitz with online ratings]
    #[arg(long, requires = "rating", value_parser = choice::<Speed>())]
    speed: Option<Speed>,
    #[command(flatten)]
    model: ModelArgs,
}

impl Fill for ForecastArgs {
    fn fill(&self, request: &mut Request) {
        request.rating = self.rating;
        request.conditions.opponent_rating = self.opponent_rating;
        request.conditions.speed = self.speed;
        self.model.fill(request);
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Leaving out")]
pub struct ExclusionArgs {
    /// The first so many moves of each side
    #[arg(long, value_name = "N", default_value_t = Exclusions::default().skip_moves)]
    skip_moves: u32,
    /// Positions whose best move is worth more than this either way, in centipawns
    #[arg(long, value_name = "CP", default_value_t = Exclusions::default().max_advantage)]
    max_advantage: u32,
    /// Keep positions that the game has been in before
    #[arg(long)]
    keep_repetitions: bool,
    /// Count games of different time controls together, in a study or with a model of format 1
    #[arg(long)]
    pool_time_controls: bool,
}

impl ExclusionArgs {
    pub fn exclusions(&self) -> Exclusions {
        let mut exclusions = Exclusions::default();
        exclusions.skip_moves = self.skip_moves;
        exclusions.max_advantage = self.max_advantage;
        exclusions.keep_repetitions = self.keep_repetitions;
        exclusions.pool_time_controls = self.pool_time_controls;
        exclusions
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Tests other than chess")]
pub struct SamplingArgs {
    /// CSV of person, item, choice and perhaps rating; FILE is then the items' tables
    #[arg(long, value_name = "CSV")]
    responses: Option<PathBuf>,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    exclusions: ExclusionArgs,
}

impl SamplingArgs {
    pub fn sampling(&self) -> Sampling {
        let mut sampling = Sampling::default();
        sampling.responses.clone_from(&self.responses);
        sampling.exclusions = self.exclusions.exclusions();
        sampling.unit = self.unit.unit;
        sampling
    }
}
