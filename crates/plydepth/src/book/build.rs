//! Builds a book from a source, and joins books.

use std::path::PathBuf;

use plydepth_input::prelude::*;
use serde::Deserialize;

use crate::error::require;
use crate::{Book, Date, Error, Item, Monitor, Source};
use plydepth_core::book::BookBuilder;

/// What goes into a book.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The last move number that is kept; 30 by default.
    pub moves: u32,
    /// Ages count from this date, and later games are ignored; by default, from the latest games.
    pub as_of: Option<Date>,
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self { moves: 30, as_of: None }
    }
}

/// Mines the selected games into an extended book.
///
/// # Errors
/// If the source cannot be read, or has no move for a book.
pub fn build(source: &Source, options: &BuildOptions, monitor: &Monitor) -> Result<Book, Error> {
    let source = &source.prepare(monitor)?;
    let mut builder = BookBuilder::new(options.moves);
    source.items(monitor, |item| {
        if let Item::Game(game) = item {
            builder.add(&game, |side| source.selection.admits_side(game.tags(), side));
        }
        Ok(true)
    })?;
    let book = Book::from(builder.finish(options.as_of));
    if book.knowledge().decisions() == 0 {
        return Err(Error::TooLittle(format!("{}: no game has a move for a book", source.name())));
    }
    monitor.check().map(|()| book)
}

/// Joins books into the one that all their games would give. A game that is in several counts once.
///
/// # Errors
/// If one cannot be opened, or they cover different numbers of moves, which would skew the counts.
pub fn merge(files: &[PathBuf], as_of: Option<Date>, monitor: &Monitor) -> Result<Book, Error> {
    require(!files.is_empty(), "the books to merge", "one or more")?;
    let mut builder = BookBuilder::new(0);
    monitor.stage("books", Some(files.len()));
    for (place, file) in files.iter().enumerate() {
        let book = Book::open(file)?;
        if place == 0 {
            builder = BookBuilder::new(book.moves());
        } else if book.moves() != builder.moves {
            return Err(Error::BookLength {
                file: file.clone(),
                found: book.moves(),
                expected: builder.moves,
            });
        }
        builder.merge(&book);
        monitor.step();
        monitor.check()?;
    }
    Ok(builder.finish(as_of).into())
}
