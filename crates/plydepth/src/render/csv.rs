//! Flat rows, and CSV that a spreadsheet opens without running anything.

use std::fmt::Write;

use plydepth_render::spreadsheet::spreadsheet_text;
use plydepth_render::text::theme_names;
use serde::{Serialize, Serializer};

use crate::review::Theme;
pub use plydepth_render::spreadsheet::csv_line;

/// A result as named plain values: the columns of its CSV. It serialises to an object of them.
#[derive(Clone, Debug)]
pub struct Row(Vec<(&'static str, Option<Cell>)>);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Whole(i64),
    Number(f64),
    Truth(bool),
    /// CSV parts them by blanks.
    Themes(Vec<Theme>),
}

pub fn text(text: Option<impl Into<String>>) -> Option<Cell> {
    text.map(|text| Cell::Text(text.into()))
}

/// Only a damaged record has a number beyond 64 bits, and its cell is left empty.
pub fn whole(number: Option<impl TryInto<i64>>) -> Option<Cell> {
    number?.try_into().ok().map(Cell::Whole)
}

pub fn number(number: Option<f64>) -> Option<Cell> {
    number.map(Cell::Number)
}

impl Row {
    pub(super) fn new(cells: impl IntoIterator<Item = (&'static str, Option<Cell>)>) -> Self {
        Self(cells.into_iter().collect())
    }

    pub(super) fn csv(&self, with_header: bool) -> String {
        let header = with_header.then(|| self.0.iter().map(|&(name, _)| name));
        csv_lines(header, [self.0.iter().map(|(_, cell)| cell)])
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, cell)| (name, cell)))
    }
}

/// Returns a line for the header, if there is one, and for each row.
pub fn csv_lines<'a>(
    header: Option<impl Iterator<Item = &'static str>>,
    rows: impl IntoIterator<Item: IntoIterator<Item = &'a Option<Cell>>>,
) -> String {
    const IN_MEMORY: &str = "memory takes it";
    let start = header.map(csv_line).unwrap_or_default();
    let mut csv = csv::Writer::from_writer(start.into_bytes());
    let mut field = String::new();
    for row in rows {
        for cell in row {
            field.clear();
            let written = match cell {
                None => Ok(()),
                Some(Cell::Text(text)) => field.write_str(&spreadsheet_text(text)),
                Some(Cell::Whole(number)) => write!(field, "{number}"),
                Some(Cell::Number(number)) => write!(field, "{number}"),
                Some(Cell::Truth(truth)) => write!(field, "{truth}"),
                Some(Cell::Themes(themes)) => field.write_str(&theme_names(themes)),
            };
            written.expect(IN_MEMORY);
            csv.write_field(&field).expect(IN_MEMORY);
        }
        csv.write_record(None::<&str>).expect("every row has the same columns");
    }
    String::from_utf8(csv.into_inner().expect(IN_MEMORY)).expect("the cells are text")
}
