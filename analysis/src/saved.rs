//! Reads what `analyze --format jsonl` wrote.

use std::io::{self, BufRead};
use std::path::Path;

use plydepth_input::{Lines, Position};

use crate::{Error, Record};

/// The records of a file, each checked so that nothing downstream need doubt its shape.
pub struct Saved(Lines);

impl Saved {
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self(Lines::open(path)?))
    }

    /// From lines that are already open.
    pub fn new(lines: Lines) -> Self {
        Self(lines)
    }

    /// Whether a plain file, or plain standard input, starts like saved analysis. Nothing is consumed.
    pub fn is_in(path: &Path) -> bool {
        if path == Path::new("-") {
            return io::stdin().lock().fill_buf().is_ok_and(|start| start.starts_with(b"{\""));
        }
        let first =
            path.is_file().then(|| Lines::open(path).and_then(|mut lines| lines.next_line()));
        matches!(first, Some(Ok(Some(line))) if line.starts_with("{\"") && line.contains("\"format_version\""))
    }
}

impl Iterator for Saved {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.0.next_line().transpose()? {
                Err(error) => return Some(Err(error.into())),
                Ok(line) if line.trim().is_empty() => {}
                Ok(line) => return Some(read(&line).map_err(|cause| refusal(&self.0, cause))),
            }
        }
    }
}

/// An error at the line last read.
pub fn refusal(lines: &Lines, cause: String) -> Error {
    Error::Table { file: lines.name().to_owned(), line: lines.number().max(1), cause }
}

/// Without serde's line number, which is always 1.
pub fn json_fault(error: &serde_json::Error) -> String {
    error.to_string().replace("at line 1 column", "at column")
}

pub fn check_version(version: u32) -> Result<(), String> {
    if version > Record::FORMAT_VERSION {
        return Err(format!("format version {version} is newer than this release"));
    }
    Ok(())
}

fn read(line: &str) -> Result<Record, String> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    let record: Record = serde_json::from_str(line).map_err(|error| {
        let version = serde_json::from_str::<Versioned>(line).map_or(0, |own| own.format_version);
        let fault =
            || format!("not a whole record of `analyze --format jsonl`: {}", json_fault(&error));
        check_version(version).err().unwrap_or_else(fault)
    })?;
    check_version(record.format_version)?;
    Position::from_fen(&record.fen).map_err(|error| error.to_string())?;
    let is_sound = |row: &&crate::MoveRecord| {
        let is_value =
            |value: &crate::Centipawns| value.0.unsigned_abs() <= crate::Centipawns::MATE.0 as u32;
        row.values.len() == record.depth.get() as usize && row.values.iter().all(is_value)
    };
    if let Some(row) = record.moves.iter().find(|row| !is_sound(row)) {
        return Err(format!(
            "the move {:?} does not have {} values within ±32000",
            row.uci, record.depth
        ));
    }
    if record.played.is_some() && record.played_move().is_none() {
        return Err("the move played is not among the moves".to_owned());
    }
    Ok(record)
}
