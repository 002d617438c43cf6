//! Deep Blue's three steps: the opening book, an automatic move, or a search with bonuses.

use std::sync::Arc;

use plydepth_input::prelude::*;
use shakmaty::Move;

use super::polyglot::OpeningBook;
use crate::{Book, Position};
use plydepth_core::book::{AUTOMATIC_BONUS, key};

/// The books that the engine plays with; by default none.
#[derive(Debug)]
#[non_exhaustive]
pub struct Books {
    /// Its moves are played at once.
    pub opening: Option<OpeningBook>,
    /// Its bonuses guide the search.
    pub extended: Option<Arc<Book>>,
    /// The least bonus that is played without search.
    pub automatic: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// This move of the opening book was drawn, with this chance.
    Opening(Move, f64),
    /// This move is played without search, for its bonus.
    Automatic(Move, i32),
    /// The largest bonus first; none out of book.
    Search(Vec<(Move, i32)>),
}

impl Default for Books {
    fn default() -> Self {
        Self { opening: None, extended: None, automatic: AUTOMATIC_BONUS }
    }
}

impl Books {
    /// Says how to choose among the moves that `is_allowed`. The same seed gives the same move in the same
    /// position.
    pub(crate) fn advise(
        &self,
        position: &Position,
        seed: u64,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Advice {
        let chess = position.chess();
        let mut bonuses =
            self.extended.as_ref().map_or(Vec::new(), |book| book.move_bonuses(chess));
        bonuses.retain(|&(chess_move, _)| is_allowed(chess_move));
        // A move played without search could repeat the position into a draw.
        if position.earlier_occurrences() > 0 {
            return Advice::Search(bonuses);
        }
        let mut weighted = self.opening.as_ref().map_or(Vec::new(), |book| book.moves(chess));
        weighted.retain(|&(chess_move, _)| is_allowed(chess_move));
        match (draw(&weighted, seed ^ key(chess)), bonuses.first()) {
            (Some(drawn), _) => drawn,
            (None, Some(&(first, bonus))) if bonus >= self.automatic => {
                Advice::Automatic(first, bonus)
            }
            _ => Advice::Search(bonuses),
        }
    }
}

fn draw(weighted: &[(Move, u16)], seed: u64) -> Option<Advice> {
    let total: u64 = weighted.iter().map(|&(_, weight)| u64::from(weight)).sum();
    let mut lot = fastrand::Rng::with_seed(seed).u64(..total.max(1));
    weighted.iter().find_map(|&(chess_move, weight)| {
        let is_drawn = lot < weight.into();
        lot = lot.saturating_sub(weight.into());
        is_drawn.then(|| Advice::Opening(chess_move, f64::from(weight) / total as f64))
    })
}
