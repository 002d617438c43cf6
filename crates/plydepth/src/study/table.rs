//! A table of results.

use plydepth_metrics::statistics::Estimate;

/// Each column holds one kind.
#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Count(usize),
    /// With the decimals that people are shown.
    Number(Option<f64>, usize),
    Estimate(Option<Estimate>, usize),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// Named columns of text, counts and estimates. It displays as aligned text, and serialises to a
/// list of objects with the columns of its CSV.
#[derive(Clone, Debug)]
pub struct StudyTable {
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Vec<Vec<Value>>,
}

impl StudyTable {
    pub(crate) fn new(
        columns: &[impl AsRef<str>],
        rows: impl IntoIterator<Item = Vec<Value>>,
    ) -> Self {
        let columns = columns.iter().map(|name| name.as_ref().to_owned()).collect();
        Self { columns, rows: rows.into_iter().collect() }
    }
}
