//! Tables that come from anywhere: a line of JSON each, or a long CSV.

mod long;
mod measuring;

use std::path::Path;

pub use measuring::Measuring;
use plydepth_input::{Lines, Rows};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Error;
use crate::saved::{check_version, json_fault, refusal};

/// What says which table a line is of, and so goes on to the results.
const NAMES: [&str; 4] = ["item", "fen", "game", "ply"];

/// One decision.
#[derive(Clone, Debug)]
pub struct Table {
    /// Whichever of `item`, `fen`, `game` and `ply` it has.
    pub names: Map<String, Value>,
    /// The options' names, if they have any.
    pub options: Option<Vec<String>>,
    /// For each option, a value in hundredths at each depth.
    pub rows: Vec<Vec<f64>>,
    /// Where it starts in its file.
    pub line: u64,
}

/// The tables of a file.
pub struct Tables {
    lines: Lines,
    /// Those of a CSV, whose rows may come in any order and so are read at once.
    read: Option<std::vec::IntoIter<Table>>,
    unit: f64,
}

impl Tables {
    /// The value that counts as a pawn unless another is given.
    pub const CENTIPAWNS: f64 = 100.0;

    /// `unit` is the value that counts as one, as a pawn does in chess.
    ///
    /// # Errors
    /// If the file cannot be read, or is a CSV with a fault.
    pub fn open(path: &Path, unit: f64) -> Result<Self, Error> {
        Ok(match Rows::below_header(Lines::open(path)?, &long::COLUMNS)? {
            Ok((mut rows, header)) => {
                let read = Some(long::read(&mut rows, &header)?.into_iter());
                Self { lines: rows.lines, read, unit }
            }
            Err(lines) => Self { lines, read: None, unit },
        })
    }

    /// How a model names tables that are not from an engine.
    pub fn method(unit: f64) -> String {
        format!("given tables of unit {unit}")
    }

    /// An error at a line of this file.
    pub fn fault(&self, line: u64, cause: &dyn std::fmt::Display) -> Error {
        Error::Table { file: self.lines.name().to_owned(), line, cause: cause.to_string() }
    }

    /// # Errors
    /// If the next line is no table.
    pub fn next_table(&mut self) -> Result<Option<Table>, Error> {
        let mut table = self.read.as_mut().and_then(Iterator::next);
        while table.is_none()
            && let Some(line) = self.lines.next_line()?
        {
            let parsed = (!line.trim().is_empty()).then(|| parse(&line, self.lines.number()));
            table = parsed.transpose().map_err(|cause| refusal(&self.lines, cause))?;
        }
        for value in table.iter_mut().flat_map(|table| &mut table.rows).flatten() {
            *value *= Self::CENTIPAWNS / self.unit;
        }
        Ok(table)
    }
}

/// A bare table, or a saved record.
fn parse(text: &str, line: u64) -> Result<Table, String> {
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
    Ok(Table { names, options: None, rows: values.or(saved_rows).ok_or(EXPECTED)?, line })
}
