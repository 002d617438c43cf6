//! Tables that come from anywhere: a line of JSON each, or a long CSV.

use std::path::Path;

use plydepth_input::{Lines, Rows};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::long_csv;
use super::value_table::ValueTable;
use crate::Error;
use crate::error::{refusal, require};
use plydepth_core::formats::{check_version, json_fault};

/// What says which table a line is of, and so goes on to the results.
const NAMES: [&str; 4] = ["item", "fen", "game", "ply"];

/// Complexity is a sum over all pairs of options, so its time grows with their square.
const MOST_OPTIONS: usize = 10_000;

/// The tables of a file.
pub struct TableFile {
    name: String,
    /// A CSV has no lines left, since its rows may come in any order and so are read at once.
    lines: Option<Lines>,
    read: std::vec::IntoIter<ValueTable>,
    unit: f64,
}

impl TableFile {
    /// The value that counts as a pawn unless another is given.
    pub const CENTIPAWNS: f64 = 100.0;

    /// `unit` is the value that counts as one, as a pawn does in chess.
    pub fn open(path: &Path, unit: f64) -> Result<Self, Error> {
        require((1e-12..=1e12).contains(&unit), "the unit", "a number above 0")?;
        let lines = Lines::open(path)?;
        let name = lines.name().to_owned();
        let (read, lines) = match Rows::below_header(lines, &long_csv::COLUMNS)? {
            Ok((mut rows, header)) => (long_csv::read(&mut rows, &header)?, None),
            Err(lines) => (Vec::new(), Some(lines)),
        };
        Ok(Self { name, lines, read: read.into_iter(), unit })
    }

    /// How a model names tables that are not from an engine.
    pub fn method(unit: f64) -> String {
        format!("given tables of unit {unit}")
    }

    /// An error at a line of this file.
    pub fn fault(&self, line: u64, cause: &dyn std::fmt::Display) -> Error {
        Error::Table { file: self.name.clone(), line, cause: cause.to_string() }
    }

    pub fn next_table(&mut self) -> Result<Option<ValueTable>, Error> {
        let mut table = self.read.next();
        while table.is_none()
            && let Some(lines) = &mut self.lines
            && let Some(line) = lines.next_line()?
        {
            let parsed = (!line.trim().is_empty()).then(|| parse(&line, lines.number()));
            table = parsed.transpose().map_err(|cause| refusal(lines, cause))?;
        }
        if let Some(wide) = table.as_ref().filter(|table| table.rows.len() > MOST_OPTIONS) {
            return Err(self.fault(
                wide.line,
                &format!("the table has more than the limit of {MOST_OPTIONS} options"),
            ));
        }
        for value in table.iter_mut().flat_map(|table| &mut table.rows).flatten() {
            *value *= Self::CENTIPAWNS / self.unit;
        }
        Ok(table)
    }
}

/// A bare table, or a saved record.
fn parse(text: &str, line: u64) -> Result<ValueTable, String> {
    const EXPECTED: &str =
        r#"expected {"values":[[…],…]}, or CSV with the columns item, option, depth and value"#;
    #[derive(Deserialize)]
    struct Line {
        format_version: Option<u32>,
        values: Option<Vec<Vec<f64>>>,
        moves: Option<Vec<Row>>,
        #[serde(flatten)]
        names: Map<String, Value>,
    }
    #[derive(Deserialize)]
    struct Row {
        values: Vec<f64>,
    }
    let Line { format_version, values, moves, mut names } = serde_json::from_str(text)
        .map_err(|error| format!("{EXPECTED}: {}", json_fault(&error)))?;
    check_version(format_version.unwrap_or_default())?;
    names.retain(|name, _| NAMES.contains(&name.as_str()));
    let saved_rows = moves.map(|moves| moves.into_iter().map(|row| row.values).collect());
    Ok(ValueTable { names, options: None, rows: values.or(saved_rows).ok_or(EXPECTED)?, line })
}
