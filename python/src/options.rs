//! Python's arguments as the library's types.

use std::path::PathBuf;
use std::sync::Arc;

use plydepth::internal::Forecasting;
use plydepth::metrics::{DepthWeights, Parameters};
use plydepth::{Depth, ExternalEngine, Model, Pool, Position, Settings};
use pyo3::prelude::*;

use crate::errors::require_file;
use crate::{Book, raised, refusal};

/// A FEN, moves from there, and whether it is Chess960 in any case.
#[derive(FromPyObject)]
pub struct Place(String, Vec<String>, bool);

impl Place {
    pub fn position(&self) -> PyResult<Position> {
        let mut position = match self.0.as_str() {
            "startpos" => Position::default(),
            fen => Position::from_fen_as(fen, self.2).map_err(refusal)?,
        };
        self.1.iter().try_for_each(|text| position.play(text)).map_err(refusal)?;
        Ok(position)
    }
}

#[derive(FromPyObject)]
enum Weights {
    Named(String),
    Listed(Vec<f64>),
}

/// a, c and the weights.
#[derive(FromPyObject)]
pub struct Constants(f64, f64, Weights);

impl Constants {
    pub fn parameters(&self) -> PyResult<Parameters> {
        let weights = match &self.2 {
            Weights::Listed(listed) => DepthWeights::Listed(listed.clone()),
            Weights::Named(name) if name == "linear" => DepthWeights::Linear,
            Weights::Named(name) if name == "uniform" => DepthWeights::Uniform,
            Weights::Named(name) => {
                return Err(refusal(format!(
                    "weights are linear, uniform or a list, not {name:?}"
                )));
            }
        };
        Parameters::new(self.0, self.1, weights).map_err(refusal)
    }
}

#[derive(FromPyObject)]
enum Rating {
    Fixed(u16),
    Named(String),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    depth: u32,
    exact: bool,
    blind: bool,
    threads: u16,
    constants: Constants,
    repeats: u32,
    repeat_seed: u64,
    rating: Option<Rating>,
    pool: Option<String>,
    model: Option<PathBuf>,
    net: Option<PathBuf>,
    engine: Option<PathBuf>,
    book: Option<Py<Book>>,
}

impl Options {
    pub fn settings(&self) -> PyResult<Settings> {
        self.net.iter().chain(&self.model).try_for_each(|file| require_file(file))?;
        let mut settings = Settings::default()
            .depth(Depth::new(self.depth).map_err(refusal)?)
            .exact(self.exact)
            .blind(self.blind)
            .threads(self.threads.into())
            .parameters(self.constants.parameters()?);
        settings = self.net.iter().try_fold(settings, Settings::network).map_err(raised)?;
        settings = self.engine.iter().map(ExternalEngine::new).fold(settings, Settings::engine);
        settings =
            self.book.iter().map(|book| Arc::clone(&book.get().0)).fold(settings, Settings::book);
        if self.repeats > 0 {
            settings = settings.repeats(self.repeats, self.repeat_seed);
        }
        let rating = match &self.rating {
            None if self.model.is_some() || self.pool.is_some() => {
                return Err(refusal("a model or a pool needs a rating"));
            }
            None => return Ok(settings),
            Some(Rating::Fixed(rating)) => Some(*rating),
            Some(Rating::Named(name)) if name == "own" => None,
            Some(Rating::Named(name)) => {
                return Err(refusal(format!("a rating is a number or \"own\", not {name:?}")));
            }
        };
        let pool: Option<Pool> =
            self.pool.as_deref().map(str::parse).transpose().map_err(refusal)?;
        let chosen = self
            .model
            .as_ref()
            .map(Model::open)
            .transpose()
            .map_err(raised)?
            .or(pool.map(Model::embedded));
        Ok(settings.forecasting(Forecasting::new(chosen, rating)))
    }
}
