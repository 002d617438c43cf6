//! Leaves out the positions that say little about a player, and counts them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;

use plydepth_input::prelude::*;
use serde::Serialize;
use shakmaty::{Color, Position as _};

use crate::{Error, Record, Tags};
use plydepth_core::forecast::Exclusions;
use plydepth_core::task::Task;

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
enum Screening {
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
    /// The search that made the first record.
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
        let mut first = self.method.borrow_mut();
        let method = record.search_method();
        let first = first.get_or_insert_with(|| method.clone());
        if *first != method {
            return Err(Error::MixedMethods(first.clone(), method));
        }
        if record.has_seen_the_move() {
            return Err(Error::SeenMoves(method));
        }
        let has_choice = record.context.played.is_some() && record.moves.len() > 1;
        let position = &record.position;
        let reason = self.reason_before_search(
            &record.context.tags,
            position.chess(),
            record.context.repeated,
            has_choice,
        );
        let reason = reason.unwrap_or_else(|| {
            if self.exclusions.is_open(record) { Screening::Kept } else { Screening::Decided }
        });
        self.count(reason);
        Ok(matches!(reason, Screening::Kept))
    }

    fn reason_before_search(
        &self,
        tags: &Tags,
        position: &shakmaty::Chess,
        is_repeated: bool,
        has_choice: bool,
    ) -> Option<Screening> {
        let tests = [
            (!(self.wants.0)(tags, position.turn()), Screening::Unwanted),
            (self.exclusions.is_opening(position), Screening::Opening),
            (is_repeated && !self.exclusions.keep_repetitions, Screening::Repetition),
            (!has_choice, Screening::NoChoice),
        ];
        tests.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }

    fn count(&self, reason: Screening) {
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
        if self.counts[Screening::Kept as usize].get() == 0 {
            return Err(Error::TooLittle(format!("no position is left. {counts}")));
        }
        Ok(counts)
    }
}

/// Numbers games from 0. Files of different runs repeat a game's number, but hardly its tags too.
#[derive(Default)]
pub struct GameNumbers(HashMap<(Option<u64>, u32), usize>);

impl GameNumbers {
    pub fn index(&mut self, record: &Record) -> usize {
        let next = self.0.len();
        *self.0.entry((record.context.game, record.context.tags.checksum())).or_insert(next)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
