//! The tables of opening positions, which come again in game after game.

use std::collections::HashMap;

use plydepth_input::prelude::*;
use shakmaty::{Chess, Move, Position as _};

use super::searcher::Searched;
use super::task::Task;

/// Later positions seldom repeat.
const LAST_MOVE_NUMBER: u32 = 10;
/// Each takes about 10 KB.
const MOST_TABLES: usize = 1000;

/// Everything that a search depends on: the position, how it was reached since the last capture or
/// pawn move, and the move played.
#[derive(PartialEq, Eq, Hash)]
pub struct Key(String, Chess, Vec<Move>, Option<Move>);

impl Key {
    /// None unless the task is of a game's opening.
    pub fn of(task: &Task) -> Option<Self> {
        let position = &task.position;
        let is_early = position.chess().fullmoves().get() <= LAST_MOVE_NUMBER;
        let (base, moves) = position.history();
        (is_early && task.place.is_some() && !position.is_chess960())
            .then(|| Self(position.fen(), base.clone(), moves.to_vec(), task.played))
    }
}

/// One thread's tables. A search gives the same every time, so keeping them changes no result.
#[derive(Default)]
pub struct Openings(HashMap<Key, (Searched, bool)>);

impl Openings {
    pub fn get(&mut self, key: &Key, task: &Task) -> Option<Searched> {
        let (searched, has_come_again) = self.0.get_mut(key)?;
        *has_come_again = true;
        Some(Searched { record: task.completes(searched.record.clone()), ..*searched })
    }

    /// When there is no room, the tables go that have not come again since the last such time.
    pub fn insert(&mut self, key: Key, searched: &Searched) {
        if self.0.len() >= MOST_TABLES {
            self.0.retain(|_, (_, has_come_again)| std::mem::take(has_come_again));
        }
        self.0.insert(key, (searched.clone(), false));
    }
}
