//! Measures tables that come from anywhere, a line of JSON each.

use std::io::Write;
use std::path::Path;

use plydepth_input::Lines;
use plydepth_metrics::{Accumulator, Measures, Parameters};
use serde::{Deserialize, Serialize};

use crate::record::measures_or_nulls;
use crate::{Error, Record};

/// A bare table, or a saved record.
#[derive(Deserialize)]
struct Table {
    format_version: Option<u32>,
    values: Option<Vec<Vec<f64>>>,
    moves: Option<Vec<Row>>,
}

#[derive(Deserialize)]
struct Row {
    values: Vec<f64>,
}

#[derive(Serialize)]
struct Measured {
    #[serde(flatten, serialize_with = "measures_or_nulls")]
    measures: Option<Measures>,
    swing: Vec<f64>,
}

/// Writes a line of measures for each table in `file`.
///
/// # Errors
/// At the first line that is no table, if there is no table at all, or if writing fails.
pub fn measure_tables(
    file: &Path,
    parameters: &Parameters,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let mut lines = Lines::open(file)?;
    let refusal = |lines: &Lines, cause| Error::Table {
        file: lines.name().to_owned(),
        line: lines.number().max(1),
        cause,
    };
    let mut found_any = false;
    while let Some(line) = lines.next_line()? {
        if !line.trim().is_empty() {
            let measured = measure(&line, parameters).map_err(|cause| refusal(&lines, cause))?;
            crate::render::json_line(output, &measured)?;
            found_any = true;
        }
    }
    if found_any { Ok(()) } else { Err(refusal(&lines, "there is no table".to_owned())) }
}

fn measure(line: &str, parameters: &Parameters) -> Result<Measured, String> {
    const EXPECTED: &str = r#"expected {"values":[[…],…]}"#;
    let table: Table = serde_json::from_str(line).map_err(|error| {
        format!("{EXPECTED}: {}", error.to_string().replace("at line 1 column", "at column"))
    })?;
    if let Some(version) = table.format_version.filter(|&version| version > Record::FORMAT_VERSION)
    {
        return Err(format!("format version {version} is newer than this release"));
    }
    let saved_rows = table.moves.map(|moves| moves.into_iter().map(|row| row.values).collect());
    let rows = table.values.or(saved_rows).ok_or(EXPECTED)?;
    let accumulator =
        Accumulator::from_rows(&rows, parameters).map_err(|error| error.to_string())?;
    Ok(Measured { measures: accumulator.measures(), swing: accumulator.swings() })
}
