//! Which positions say something about a player, and a count of those that do not.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;

use plydepth_input::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position as _};

use crate::analysis::task::Task;
use crate::{Error, Position, Record, Tags};

/// The positions that are left out, since they say little about a player. The defaults are the paper's.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Exclusions {
    /// The first so many moves of each side; 8.
    pub skip_moves: u32,
    /// Positions whose best move is worth more centipawns than this, either way; 300.
    pub max_advantage: u32,
    /// Whether positions that the game has been in before are kept.
    pub keep_repetitions: bool,
    /// Whether games of different speeds are counted together.
    pub pool_time_controls: bool,
}

impl Default for Exclusions {
    fn default() -> Self {
        Self {
            skip_moves: 8,
            max_advantage: 300,
            keep_repetitions: false,
            pool_time_controls: false,
        }
    }
}

impl Exclusions {
    /// Of a record that has a choice of moves.
    pub(crate) fn keeps(&self, record: &Record, position: &Position) -> bool {
        !self.is_opening(position.chess())
            && (self.keep_repetitions || !record.repeated)
            && self.is_open(record)
    }

    fn is_opening(&self, position: &shakmaty::Chess) -> bool {
        position.fullmoves().get() <= self.skip_moves
    }

    fn is_open(&self, record: &Record) -> bool {
        record.moves[0].value().0.unsigned_abs() <= self.max_advantage
    }
}

/// How many positions were left out for each reason, and last how many were kept.
#[derive(Clone, Debug, Serialize)]
pub struct PositionCounts(pub(crate) Vec<(String, usize)>);

impl fmt::Display for PositionCounts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = self.0.iter().filter(|&&(_, count)| count > 0);
        let parts: Vec<_> = some.map(|(name, count)| format!("{count} {name}")).collect();
        write!(
            formatter,
            "Positions: {}.",
            if parts.is_empty() { "none".to_owned() } else { parts.join("; ") }
        )
    }
}

/// A position counts under the first of these that applies.
#[derive(Clone, Copy)]
enum Reason {
    Unwanted,
    Opening,
    Repetition,
    NoChoice,
    Decided,
    Kept,
}

type Wants<'a> = dyn Fn(&Tags, Color) -> bool + 'a;

/// Applies the exclusions, and counts.
pub struct Screen<'a> {
    exclusions: Exclusions,
    /// Whose moves are wanted, and how to call the others.
    wants: (&'a Wants<'a>, &'static str),
    counts: [Cell<usize>; 6],
    /// Of the first record.
    method: RefCell<Option<String>>,
}

impl<'a> Screen<'a> {
    pub fn new(exclusions: Exclusions, wants: &'a Wants<'a>, unwanted: &'static str) -> Self {
        Self {
            exclusions,
            wants: (wants, unwanted),
            counts: Default::default(),
            method: None.into(),
        }
    }

    /// Whether it is worth searching. If so, its record is yet to be counted.
    pub fn may_admit(&self, task: &Task) -> bool {
        let is_repeated = task.position.earlier_occurrences() > 0;
        let has_choice = task.played.is_some() && task.has_choice();
        let reason =
            self.reason_before_search(&task.tags, task.position.chess(), is_repeated, has_choice);
        reason.inspect(|&reason| self.count(reason)).is_none()
    }

    pub fn admits(&self, record: &Record) -> Result<bool, Error> {
        let (mut first, method) = (self.method.borrow_mut(), record.search_method());
        let first = first.get_or_insert_with(|| method.clone());
        if *first != method {
            return Err(Error::MixedMethods(first.clone(), method));
        }
        if record.has_seen_the_move() {
            return Err(Error::SeenMoves(method));
        }
        let has_choice = record.played.is_some() && record.moves.len() > 1;
        let position = record.position().unwrap_or_default();
        let reason =
            self.reason_before_search(&record.tags, position.chess(), record.repeated, has_choice);
        let reason = reason.unwrap_or_else(|| {
            if self.exclusions.is_open(record) { Reason::Kept } else { Reason::Decided }
        });
        self.count(reason);
        Ok(matches!(reason, Reason::Kept))
    }

    fn reason_before_search(
        &self,
        tags: &Tags,
        position: &shakmaty::Chess,
        is_repeated: bool,
        has_choice: bool,
    ) -> Option<Reason> {
        let tests = [
            (!(self.wants.0)(tags, position.turn()), Reason::Unwanted),
            (self.exclusions.is_opening(position), Reason::Opening),
            (is_repeated && !self.exclusions.keep_repetitions, Reason::Repetition),
            (!has_choice, Reason::NoChoice),
        ];
        tests.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }

    fn count(&self, reason: Reason) {
        self.counts[reason as usize].update(|count| count + 1);
    }

    /// An error if none was kept.
    pub fn counts(&self) -> Result<PositionCounts, Error> {
        let Exclusions { skip_moves, max_advantage, .. } = self.exclusions;
        let names = [
            self.wants.1.to_owned(),
            format!("in the first {skip_moves} moves"),
            "repeated".to_owned(),
            "forced, or with no move played".to_owned(),
            format!("beyond ±{max_advantage} centipawns"),
            "kept".to_owned(),
        ];
        let counts =
            PositionCounts(names.into_iter().zip(self.counts.iter().map(Cell::get)).collect());
        if self.counts[Reason::Kept as usize].get() == 0 {
            return Err(Error::TooLittle(format!("no position is left. {counts}")));
        }
        Ok(counts)
    }
}

/// Numbers games from 0. Files of different runs repeat a game's number, but hardly its tags too.
#[derive(Default)]
pub struct Games(HashMap<(Option<u64>, u32), usize>);

impl Games {
    pub fn index(&mut self, record: &Record) -> usize {
        let mut tags = crc32fast::Hasher::new();
        record.tags.iter().for_each(|(_, value)| tags.update(value.as_bytes()));
        let next = self.0.len();
        *self.0.entry((record.game, tags.finalize())).or_insert(next)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
