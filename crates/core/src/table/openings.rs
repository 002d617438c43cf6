//! The tables of opening positions, which come again in game after game.

use std::collections::HashMap;

use plydepth_input::prelude::*;
use shakmaty::{Chess, Move, Position as _};

use super::source::{DepthSink, TableSource};
use super::values::{EngineName, Table};
use crate::Error;
use crate::task::Task;

/// Later positions seldom repeat.
const LAST_MOVE_NUMBER: u32 = 10;
/// Each takes about 10 KB.
const MOST_TABLES: usize = 1000;

/// Everything that a search depends on: the position, how it was reached since the last capture or
/// pawn move, and the move played.
#[derive(PartialEq, Eq, Hash)]
struct Key(String, Chess, Vec<Move>, Option<Move>);

impl Key {
    /// Returns the key of a task, if it is of a game's opening.
    fn of(task: &Task) -> Option<Self> {
        let position = &task.position;
        let is_early = position.chess().fullmoves().get() <= LAST_MOVE_NUMBER;
        let (base, moves) = position.history();
        (is_early && task.place.is_some() && !position.is_chess960())
            .then(|| Self(position.fen(), base.clone(), moves.to_vec(), task.played))
    }
}

/// Remembers the tables that a source gives of openings. A search gives the same every time, so
/// remembering them changes no result.
pub struct OpeningCache {
    source: Box<dyn TableSource + Send>,
    /// Each table is kept with whether it has been asked for again.
    tables: HashMap<Key, (Table, bool)>,
}

impl OpeningCache {
    pub fn new(source: Box<dyn TableSource + Send>) -> Self {
        Self { source, tables: HashMap::new() }
    }
}

impl TableSource for OpeningCache {
    fn engine(&self) -> EngineName {
        self.source.engine()
    }

    fn table(
        &mut self,
        task: &Task,
        seed: Option<u64>,
        on_depth: DepthSink,
    ) -> Result<Table, Error> {
        let Some(key) = Key::of(task).filter(|_| seed.is_none() && on_depth.is_none()) else {
            return self.source.table(task, seed, on_depth);
        };
        if let Some((table, has_come_again)) = self.tables.get_mut(&key) {
            *has_come_again = true;
            return Ok(table.clone());
        }
        let table = self.source.table(task, None, None)?;
        if self.tables.len() >= MOST_TABLES {
            // The tables go that have not come again since room was last made.
            self.tables.retain(|_, (_, has_come_again)| std::mem::take(has_come_again));
        }
        self.tables.insert(key, (table.clone(), false));
        Ok(table)
    }

    fn set_threads(&mut self, threads: usize) {
        self.source.set_threads(threads);
    }
}
