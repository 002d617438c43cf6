//! The arguments that choose a model of players.

use std::path::PathBuf;

use anyhow::Result;
use plydepth::internal::Forecasting;
use plydepth::{Analyzer, Model, Pool, Settings};

use crate::console;

#[derive(clap::Args)]
pub struct ModelArgs {
    /// Use this model from `fit`, instead of an embedded one
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Which ratings are meant: over-the-board or online
    #[arg(long, value_name = "POOL")]
    pub pool: Option<Pool>,
}

impl ModelArgs {
    /// None if neither flag is given.
    pub fn open(&self) -> Result<Option<Model>> {
        Ok(self.model.as_ref().map(Model::open).transpose()?.or(self.pool.map(Model::embedded)))
    }
}

#[derive(Clone, Copy)]
struct Rating(Option<u16>);

#[derive(clap::Args)]
#[command(next_help_heading = "Players")]
#[command(group = clap::ArgGroup::new("which_model").args(["model", "pool"]).requires("rating"))]
pub struct ForecastArgs {
    /// Forecast what players of this rating do; "own" takes each mover's from the tags
    #[arg(long, value_name = "R", value_parser = rating)]
    rating: Option<Rating>,
    #[command(flatten)]
    model: ModelArgs,
}

impl ForecastArgs {
    pub fn file(&self) -> Option<PathBuf> {
        self.model.model.clone()
    }

    pub fn is_own(&self) -> bool {
        matches!(self.rating, Some(Rating(None)))
    }

    /// Warns if the model was fitted to something else.
    pub fn analyzer(&self, settings: Settings) -> Result<Analyzer> {
        let Some(Rating(rating)) = self.rating else { return Ok(Analyzer::new(settings)?) };
        let mut analyzer =
            Analyzer::new(settings.forecasting(Forecasting::new(self.model.open()?, rating)))?;
        analyzer.caveats()?.iter().for_each(|caveat| console::warn(caveat));
        Ok(analyzer)
    }
}

fn rating(text: &str) -> Result<Rating, &'static str> {
    let number = || text.parse().map_err(|_| "give a whole number, or own");
    Ok(Rating((text != "own").then(number).transpose()?))
}
