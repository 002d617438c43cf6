//! Python's arguments as the library's types.

use std::path::PathBuf;
use std::sync::Arc;

use plydepth::Position;
use plydepth::render::json_line;
use plydepth::request::{Job, Request};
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
        let Self(text, moves, is_chess960) = self;
        let start = if *is_chess960 { Position::from_chess960_fen(text) } else { text.parse() };
        let mut position = start.map_err(refusal)?;
        moves.iter().try_for_each(|text| position.play(text)).map_err(refusal)?;
        Ok(position)
    }
}

/// All that a job is given. Paths do not go through JSON here, since one may not be text.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Arguments {
    /// The JSON of a [`Request`], without its files and its book.
    request: String,
    /// The JSON of the job's own options.
    options: String,
    pub files: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub place: Place,
    book: Option<Py<Book>>,
}

/// Going through a value keeps line numbers, which would mean nothing, out of the messages.
pub fn parsed<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_value(serde_json::from_str(json).map_err(refusal)?).map_err(refusal)
}

impl Arguments {
    pub fn options<T: DeserializeOwned>(&self) -> PyResult<T> {
        parsed(&self.options)
    }

    pub fn output(&self) -> PyResult<PathBuf> {
        self.output.clone().ok_or_else(|| refusal("the job needs an output"))
    }

    pub fn open(&self) -> PyResult<Job> {
        let mut request: Request = parsed(&self.request)?;
        request.files.clone_from(&self.files);
        request.net.iter().chain(&request.model).try_for_each(|file| require_file(file))?;
        let book = self.book.as_ref().map(|book| Arc::clone(&book.get().0));
        Ok(request.open().map_err(raised)?.with_book(book))
    }
}
