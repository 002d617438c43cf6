//! Python's arguments as the library's types.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use plydepth::metrics::{DepthWeights, Parameters};
use plydepth::render::json_line;
use plydepth::{Depth, ExternalEngine, Model, Pool, Position, Settings, Source};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::errors::{raised, refusal, require_file};

#[pyclass(frozen)]
pub struct Book(Arc<plydepth::Book>);

#[pymethods]
impl Book {
    #[new]
    fn new(python: Python<'_>, path: PathBuf) -> PyResult<Self> {
        python.detach(|| {
            require_file(&path)?;
            Ok(Self(plydepth::Book::open(path).map_err(refusal)?.into()))
        })
    }

    fn probe(&self, place: Place) -> PyResult<String> {
        Ok(json_line(&self.0.probe(&place.position()?)))
    }
}

/// A FEN, moves from there, and whether it is Chess960 in any case.
#[derive(FromPyObject)]
pub struct Place(String, Vec<String>, bool);

impl Place {
    pub fn position(&self) -> PyResult<Position> {
        let mut position = match self.0.as_str() {
            "startpos" => Position::default(),
            fen if self.2 => Position::from_chess960_fen(fen).map_err(refusal)?,
            fen => Position::from_fen(fen).map_err(refusal)?,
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
pub struct Constants(Option<f64>, Option<f64>, Option<Weights>);

impl Constants {
    /// None if none is given.
    pub fn parameters(&self) -> PyResult<Option<Parameters>> {
        let weights = match &self.2 {
            None if self.0.or(self.1).is_none() => return Ok(None),
            None => DepthWeights::Linear,
            Some(Weights::Listed(listed)) => DepthWeights::Listed(listed.clone()),
            Some(Weights::Named(name)) => name.parse().map_err(refusal)?,
        };
        Parameters::new(self.0.unwrap_or(1.0), self.1.unwrap_or(1.0), weights)
            .map(Some)
            .map_err(refusal)
    }
}

#[derive(FromPyObject)]
enum Rating {
    Fixed(u16),
    Named(String),
}

/// A program, or none for plydepth's own engine; its options; and its timeout in seconds.
#[derive(FromPyObject)]
pub struct Engine(Option<PathBuf>, BTreeMap<String, String>, Option<f64>);

impl Engine {
    pub fn engine(&self) -> PyResult<ExternalEngine> {
        let engine = self.0.as_ref().map_or_else(ExternalEngine::builtin, ExternalEngine::new);
        let engine = self.1.iter().fold(engine, |engine, (name, value)| engine.option(name, value));
        let timeout = self.2.map(Duration::try_from_secs_f64).transpose().map_err(refusal)?;
        Ok(timeout.into_iter().fold(engine, ExternalEngine::timeout))
    }
}

/// All that any job may be given. `selection` and `options` are the JSON of the library's types.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
#[allow(clippy::struct_excessive_bools, reason = "each is a keyword")]
pub struct Arguments {
    pub files: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub place: Place,
    pub engines: Vec<Engine>,
    pub constants: Constants,
    language: String,
    strict: bool,
    selection: String,
    conditions: String,
    options: String,
    depth: Option<u32>,
    exact: bool,
    blind: bool,
    review: bool,
    practical: bool,
    threads: u16,
    repeats: u32,
    repeat_seed: u64,
    rating: Option<Rating>,
    pool: Option<String>,
    model: Option<PathBuf>,
    net: Option<PathBuf>,
    syzygy: Option<PathBuf>,
    max_nodes: Option<u64>,
    judge: Option<PathBuf>,
    judge_nodes: Option<u64>,
    book: Option<Py<Book>>,
}

fn parsed<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_value(serde_json::from_str(json).map_err(refusal)?).map_err(refusal)
}

impl Arguments {
    pub fn options<T: DeserializeOwned>(&self) -> PyResult<T> {
        parsed(&self.options)
    }

    pub fn source(&self) -> PyResult<Source> {
        let source = Source::open(&self.files).map_err(raised)?.strict(self.strict);
        Ok(source
            .language(self.language.parse().map_err(refusal)?)
            .select(parsed(&self.selection)?))
    }

    pub fn output(&self) -> PyResult<PathBuf> {
        self.output.clone().ok_or_else(|| refusal("the job needs an output"))
    }

    pub fn book(&self) -> PyResult<Arc<plydepth::Book>> {
        self.book
            .as_ref()
            .map(|book| Arc::clone(&book.get().0))
            .ok_or_else(|| refusal("the job needs a book"))
    }

    /// The one in a file, or else the embedded one of a pool.
    pub fn model(&self) -> PyResult<Option<Model>> {
        self.model.iter().try_for_each(|file| require_file(file))?;
        let unknown = |_| refusal("a pool is over-the-board, online or chess.com");
        let pool: Option<Pool> =
            self.pool.as_deref().map(str::parse).transpose().map_err(unknown)?;
        Ok(self
            .model
            .as_ref()
            .map(Model::open)
            .transpose()
            .map_err(raised)?
            .or(pool.map(Model::embedded)))
    }

    /// Every file that the job reads.
    pub fn inputs(&self, source: &Source, settings: &Settings) -> Vec<PathBuf> {
        [&source.files(), &settings.files(), self.model.as_slice()].concat()
    }

    /// Those of the search alone.
    pub fn settings(&self) -> PyResult<Settings> {
        self.net.iter().try_for_each(|file| require_file(file))?;
        let depth = self.depth.map(Depth::new).transpose().map_err(refusal)?;
        let mut settings =
            Settings::default().exact(self.exact).blind(self.blind).threads(self.threads.into());
        settings = depth.into_iter().fold(settings, Settings::depth);
        settings = self.constants.parameters()?.into_iter().fold(settings, Settings::parameters);
        settings = self.net.iter().try_fold(settings, Settings::network).map_err(raised)?;
        settings = self.syzygy.iter().try_fold(settings, Settings::syzygy).map_err(raised)?;
        settings = self.max_nodes.into_iter().fold(settings, Settings::max_nodes);
        if let Some(judge) = &self.judge {
            let nodes = self.judge_nodes.unwrap_or(Settings::DEFAULT_JUDGE_NODES);
            settings = settings.judge(ExternalEngine::new(judge), nodes);
        }
        settings = self
            .engines
            .first()
            .map(Engine::engine)
            .transpose()?
            .into_iter()
            .fold(settings, Settings::engine);
        Ok(if self.repeats > 0 {
            settings.repeats(self.repeats, self.repeat_seed)
        } else {
            settings
        })
    }

    /// With a book's marks and a forecast.
    pub fn analysis_settings(&self) -> PyResult<Settings> {
        let settings = self.book().into_iter().fold(self.settings()?, Settings::book);
        let settings = settings
            .conditions(parsed(&self.conditions)?)
            .review(self.review)
            .practical(self.practical);
        match (&self.rating, self.model()?) {
            (None, None) => Ok(settings),
            (None, Some(_)) => Err(refusal("a model or a pool needs a rating")),
            (Some(Rating::Fixed(rating)), model) => Ok(settings.forecast_rating(model, *rating)),
            (Some(Rating::Named(name)), model) if name == "own" => {
                Ok(settings.forecast_own_rating(model))
            }
            (Some(Rating::Named(name)), _) => {
                Err(refusal(format!("a rating is a number or \"own\", not {name:?}")))
            }
        }
    }
}
