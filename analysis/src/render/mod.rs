//! Records as text, JSON lines and CSV.

mod game_text;
mod position_text;
mod spreadsheet;

use std::io::{self, Write};

use plydepth_input::Game;
pub use position_text::position_table;
use serde::Serialize;
pub use spreadsheet::{csv_row, spreadsheet_text};

use crate::Record;

/// How a [`Writer`] lays records out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line for each move, for people. Its layout may change.
    Text,
    /// A whole [`Record`] on each line.
    Jsonl,
    /// A row for each position, without the table.
    Csv,
}

/// Writes records as they come, each flushed whole.
///
/// ```
/// use plydepth::{Analyzer, Depth, Format, Position, Settings, Writer};
///
/// let record = Analyzer::new(Settings::default().depth(Depth::new(2)?))?.position(&Position::default())?;
/// let mut csv = Vec::new();
/// Writer::new(&mut csv, Format::Csv).write(&record)?;
/// assert!(csv.starts_with(b"game,ply,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W> {
    output: W,
    format: Format,
    is_first: bool,
    last_game: Option<u64>,
}

impl<W: Write> Writer<W> {
    /// Writes nothing yet.
    pub fn new(output: W, format: Format) -> Self {
        Self { output, format, is_first: true, last_game: None }
    }

    #[doc(hidden)]
    pub fn output(&mut self) -> &mut W {
        &mut self.output
    }

    /// Writes a record, after any heading that is due.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.is_first);
        let is_new_game = std::mem::replace(&mut self.last_game, record.game) != record.game;
        match self.format {
            Format::Jsonl => json_line(&mut self.output, record)?,
            Format::Csv => self.output.write_all(spreadsheet::rows(record, is_first).as_bytes())?,
            Format::Text => {
                if is_first || is_new_game {
                    writeln!(
                        self.output,
                        "{}{}",
                        if is_first { "" } else { "\n" },
                        game_text::heading(record)
                    )?;
                }
                writeln!(self.output, "{}", game_text::line(record))?;
            }
        }
        self.output.flush()
    }
}

pub fn json_line(output: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    output.write_all(&line)
}

/// Writes what was read of a game as a line of JSON.
///
/// # Errors
/// If the output fails.
pub fn game_json(output: &mut dyn Write, game: &Game) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        game: u64,
        tags: &'a plydepth_input::Tags,
        moves: Vec<String>,
    }
    json_line(output, &Line { game: game.number(), tags: game.tags(), moves: game.uci_moves() })
}

/// A user's text without the characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// Two decimals, and a dash for none.
fn decimal(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), |value| format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0))
}

fn percent(chance: Option<f64>) -> String {
    chance.map_or("-".to_owned(), |chance| format!("{:.0}%", 100.0 * chance))
}
