//! Turns games into episodes: each side of a game is one.

use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Glyph, Line};
use plydepth_knowledge::{Builder, Decision, Episode};
use shakmaty::{ByColor, Chess, Color, Position};

use super::coding;
use super::coding::move_code;
use super::extended::ExtendedBook;
use super::identity::identity;
use crate::{Date, Game};

/// Builds a book of both sides' moves, up to a move number.
pub fn of_games<'a>(games: impl Iterator<Item = &'a Game>, moves: u32) -> ExtendedBook {
    let mut builder = BookBuilder::new(moves);
    games.for_each(|game| builder.add(game, |_| true));
    builder.finish(None)
}

pub struct BookBuilder {
    builder: Builder,
    pub moves: u32,
    /// The decisions of the game that is being added.
    decisions: ByColor<Vec<Decision>>,
}

impl BookBuilder {
    /// Starts a book of the positions up to this move number.
    pub fn new(moves: u32) -> Self {
        let mut builder = Builder::default();
        builder.set_label(moves.into());
        Self { builder, moves, decisions: ByColor::default() }
    }

    /// Adds the moves of the sides that `is_wanted`.
    pub fn add(&mut self, game: &Game, is_wanted: impl Fn(Color) -> bool) {
        self.walk(game.start().chess().clone(), game.line(), false);
        let identity = identity(game);
        let tags = game.tags();
        let date = tags.date().map(Date::in_years);
        let result = game.outcome();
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

    /// Adds the games of another book. A game that is there already counts once.
    pub fn merge(&mut self, book: &ExtendedBook) {
        self.builder.merge(book.knowledge());
    }

    pub fn finish(self, as_of: Option<Date>) -> ExtendedBook {
        ExtendedBook::new(self.builder.finish(as_of.map(Date::end_in_years)))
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
