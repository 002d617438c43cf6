//! From games to episodes: each side of a game is one.

use std::path::PathBuf;

use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Glyph, Line};
use plydepth_knowledge::{Builder, Decision, Episode};
use serde::Deserialize;
use shakmaty::{ByColor, Chess, Color, Position};

use super::coding::{self, move_code};
use crate::error::require;
use crate::source::copies::identity;
use crate::{Book, Date, Error, Game, Item, Monitor, Source};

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
    let book = builder.finish(options.as_of);
    if book.knowledge().decisions() == 0 {
        return Err(Error::TooLittle(format!("{}: no game has a move for a book", source.name())));
    }
    monitor.check().map(|()| book)
}

/// With both sides' moves, up to a move number.
pub(crate) fn of_games<'a>(games: impl Iterator<Item = &'a Game>, moves: u32) -> Book {
    let mut builder = BookBuilder::new(moves);
    games.for_each(|game| builder.add(game, |_| true));
    builder.finish(None)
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
        builder.builder.merge(book.knowledge());
        monitor.step();
        monitor.check()?;
    }
    Ok(builder.finish(as_of))
}

struct BookBuilder {
    builder: Builder,
    moves: u32,
    /// Those of the game being added.
    decisions: ByColor<Vec<Decision>>,
}

impl BookBuilder {
    /// For positions up to this move number.
    fn new(moves: u32) -> Self {
        let mut builder = Builder::default();
        builder.set_label(moves.into());
        Self { builder, moves, decisions: ByColor::default() }
    }

    /// Adds the moves of the sides that `is_wanted`.
    fn add(&mut self, game: &Game, is_wanted: impl Fn(Color) -> bool) {
        self.walk(game.start().chess().clone(), game.line(), false);
        let (identity, tags) = (identity(game), game.tags());
        let (date, result) = (tags.date().map(Date::in_years), game.outcome());
        for color in Color::ALL {
            let points = |winner: Option<Color>| winner.map_or(0.5, |won| f64::from(won == color));
            let episode = Episode::new(identity << 1 | color as u64)
                .date(date)
                .strength(tags.rating(color).map(f64::from))
                .outcome(result.map(|result| points(result.winner())));
            let decisions = self.decisions[color].drain(..);
            self.builder.add(episode, decisions.filter(|_| is_wanted(color)));
        }
    }

    fn finish(self, as_of: Option<Date>) -> Book {
        Book::new(self.builder.finish(as_of.map(Date::end_in_years)))
    }

    /// The reader limits how deep variations nest, and so this recursion.
    fn walk(&mut self, mut position: Chess, line: &Line, is_variation: bool) {
        let mut key = coding::key(&position);
        for (&chess_move, played) in line.moves.iter().zip(1..) {
            if position.fullmoves().get() > self.moves {
                return;
            }
            let mut decision = Decision::new(key, move_code(chess_move)).suggested(is_variation);
            for annotation in line.after(played) {
                match annotation {
                    Annotation::Variation(other) => self.walk(position.clone(), other, true),
                    Annotation::Glyph(glyph) if let Some(verdict) = verdict(*glyph) => {
                        decision = decision.mark(verdict);
                    }
                    _ => {}
                }
            }
            self.decisions[position.turn()].push(decision);
            key = coding::play(&mut position, key, chess_move);
        }
    }
}

fn verdict(glyph: Glyph) -> Option<f64> {
    Some(match glyph {
        Glyph::BRILLIANT => 1.0,
        Glyph::GOOD => 0.75,
        Glyph::INTERESTING => 0.25,
        Glyph::DUBIOUS => -0.4,
        Glyph::MISTAKE => -0.75,
        Glyph::BLUNDER => -1.0,
        _ => return None,
    })
}
