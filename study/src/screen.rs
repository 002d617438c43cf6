//! Which positions say something about a player, and a count of those that do not.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use plydepth::internal::Task;
use plydepth::{Record, Tags};
use shakmaty::{Color, Position as _};

use crate::Error;
use crate::table::{Table, Value};

#[derive(Clone, Copy, Debug)]
pub struct Exclusions {
    pub opening_moves: u32,
    pub keeps_repetitions: bool,
    /// In centipawns, either way.
    pub largest_advantage: u32,
}

/// A position counts under the first of these that applies.
#[derive(Clone, Copy)]
enum Fate {
    Unwanted,
    Opening,
    Repetition,
    NoChoice,
    Decided,
    Kept,
}

type Wants<'a> = dyn Fn(&Tags, Color) -> bool + 'a;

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
        let fate = self.unsearched_fate(&task.tags, task.position.chess(), is_repeated, has_choice);
        fate.inspect(|&fate| self.count(fate)).is_none()
    }

    pub fn admits(&self, record: &Record) -> Result<bool, Error> {
        let (mut first, method) = (self.method.borrow_mut(), record.search_method());
        let first = first.get_or_insert_with(|| method.clone());
        if *first != method {
            return Err(Error::MixedMethods(first.clone(), method));
        }
        let has_choice = record.played.is_some() && record.moves.len() > 1;
        let position = record.position().unwrap_or_default();
        let fate =
            self.unsearched_fate(&record.tags, position.chess(), record.repeated, has_choice);
        let fate = fate.unwrap_or_else(|| {
            let is_open =
                record.moves[0].value().0.unsigned_abs() <= self.exclusions.largest_advantage;
            if is_open { Fate::Kept } else { Fate::Decided }
        });
        self.count(fate);
        Ok(matches!(fate, Fate::Kept))
    }

    fn unsearched_fate(
        &self,
        tags: &Tags,
        position: &shakmaty::Chess,
        is_repeated: bool,
        has_choice: bool,
    ) -> Option<Fate> {
        let tests = [
            (!(self.wants.0)(tags, position.turn()), Fate::Unwanted),
            (position.fullmoves().get() <= self.exclusions.opening_moves, Fate::Opening),
            (is_repeated && !self.exclusions.keeps_repetitions, Fate::Repetition),
            (!has_choice, Fate::NoChoice),
        ];
        tests.into_iter().find_map(|(applies, fate)| applies.then_some(fate))
    }

    fn count(&self, fate: Fate) {
        self.counts[fate as usize].update(|count| count + 1);
    }

    fn fates(&self) -> impl Iterator<Item = (String, usize)> {
        let Exclusions { opening_moves, largest_advantage, .. } = self.exclusions;
        let names = [
            self.wants.1.to_owned(),
            format!("in the first {opening_moves} moves"),
            "repeated".to_owned(),
            "forced, or with no move played".to_owned(),
            format!("beyond ±{largest_advantage} centipawns"),
            "kept".to_owned(),
        ];
        names.into_iter().zip(self.counts.iter().map(Cell::get))
    }

    pub fn summary(&self) -> String {
        let fates = self.fates().filter(|&(_, count)| count > 0);
        let parts: Vec<_> = fates.map(|(name, count)| format!("{count} {name}")).collect();
        format!(
            "Positions: {}.",
            if parts.is_empty() { "none".to_owned() } else { parts.join("; ") }
        )
    }

    pub fn require_any(&self) -> Result<(), Error> {
        let is_any = self.counts[Fate::Kept as usize].get() > 0;
        is_any
            .then_some(())
            .ok_or_else(|| Error::TooLittle(format!("no position is left. {}", self.summary())))
    }

    pub(crate) fn table(&self) -> Table {
        let row = |(name, count)| vec![Value::Text(name), Value::Count(count)];
        Table::new(&["positions", "count"], self.fates().map(row))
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
