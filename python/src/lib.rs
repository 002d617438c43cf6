//! `plydepth._native`. Results cross as JSON, so that they have the fields of the command's output.
#![allow(clippy::needless_pass_by_value, reason = "pyo3 converts arguments into owned values")]

mod errors;
mod options;
mod stream;

use std::path::PathBuf;

use errors::{InputError, raised};
use options::{Constants, Place};
use plydepth::internal::{Measuring, Table};
use pyo3::prelude::*;

fn refusal(cause: impl ToString) -> PyErr {
    InputError::new_err(cause.to_string())
}

#[pyfunction]
fn measure(python: Python<'_>, rows: Vec<Vec<f64>>, constants: Constants) -> PyResult<String> {
    let measuring = Measuring { parameters: constants.parameters()?, forecast: None };
    let table = Table { names: serde_json::Map::new(), options: None, rows, line: 1 };
    python.detach(|| {
        serde_json::to_string(&measuring.measure(&table).map_err(refusal)?).map_err(refusal)
    })
}

#[pyclass(frozen)]
struct Book(std::sync::Arc<plydepth::Book>);

#[pymethods]
impl Book {
    #[new]
    fn new(python: Python<'_>, path: PathBuf) -> PyResult<Self> {
        python.detach(|| {
            errors::require_file(&path)?;
            Ok(Self(plydepth::Book::open(path).map_err(refusal)?.into()))
        })
    }

    fn probe(&self, place: Place) -> PyResult<String> {
        serde_json::to_string(&self.0.probe(&place.position()?)).map_err(refusal)
    }
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let python = module.py();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("InputError", python.get_type::<InputError>())?;
    module.add("EngineError", python.get_type::<errors::EngineError>())?;
    module.add_function(wrap_pyfunction!(measure, module)?)?;
    module.add_class::<Book>()?;
    module.add_class::<stream::Stream>()
}
