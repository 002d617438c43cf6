//! Records in every format of `analyze`.
//!
//! Internal to plydepth, with no promise of stability.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

mod annotation;
mod judgement;
mod page;
mod summary;

use std::io;
use std::str::FromStr;

use plydepth::{Format, Record, Writer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Text,
    Jsonl,
    Csv,
    Pgn,
    Html,
}

impl Layout {
    pub const NAMES: [&str; 5] = ["text", "jsonl", "csv", "pgn", "html"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = [Self::Text, Self::Jsonl, Self::Csv, Self::Pgn, Self::Html];
        all.into_iter()
            .find(|layout| layout.name() == name)
            .ok_or(format!("there is no format {name:?}"))
    }
}

/// Gives the bytes that each record adds. A page and PGN come a game at a time.
pub struct Renderer {
    layout: Layout,
    lines: Writer<Vec<u8>>,
    game: Vec<Record>,
    has_begun: bool,
}

#[allow(clippy::missing_errors_doc, reason = "only records that no run writes fail")]
impl Renderer {
    pub fn new(layout: Layout) -> Self {
        let format = match layout {
            Layout::Text => Format::Text,
            Layout::Csv => Format::Csv,
            _ => Format::Jsonl,
        };
        Self { layout, lines: Writer::new(Vec::new(), format), game: Vec::new(), has_begun: false }
    }

    pub fn record(&mut self, record: &Record) -> io::Result<Vec<u8>> {
        if !matches!(self.layout, Layout::Pgn | Layout::Html) {
            self.lines.write(record)?;
            return Ok(std::mem::take(self.lines.output()));
        }
        let goes_on =
            record.game.is_some() && self.game.last().is_some_and(|last| last.game == record.game);
        let text = if goes_on { String::new() } else { self.end_game()? };
        self.game.push(record.clone());
        Ok(text.into_bytes())
    }

    pub fn finish(&mut self) -> io::Result<Vec<u8>> {
        let mut text = self.end_game()?;
        if self.layout == Layout::Html && self.has_begun {
            text += page::END;
        }
        Ok(text.into_bytes())
    }

    fn end_game(&mut self) -> io::Result<String> {
        let records = std::mem::take(&mut self.game);
        if records.is_empty() {
            return Ok(String::new());
        }
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match self.layout {
            Layout::Html if is_first => Ok(page::start(&records[0]) + &page::game(&records)?),
            Layout::Html => page::game(&records),
            _ => annotation::annotated(&records),
        }
    }
}
