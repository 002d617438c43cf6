//! From games to the decisions in them.

use plydepth_input::prelude::*;
use shakmaty::Position as _;
use std::collections::HashMap;

use crate::book::ExtendedBook;
use crate::record::{Judged, Record};
use crate::task::Task;
use crate::{Game, Item, Ply, Selection};

type Tasks = Box<dyn Iterator<Item = Task>>;

/// Turns what is read into tasks.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    /// The positions that are wanted.
    pub selection: Selection,
    /// The book that tells each game's novelty.
    pub book: Option<ExtendedBook>,
    /// Whether each game is to be written out again.
    pub is_for_pgn: bool,
    /// The positions of lists so far.
    listed: u64,
}

impl Planner {
    pub fn new(selection: &Selection, book: Option<ExtendedBook>, is_for_pgn: bool) -> Self {
        Self { selection: selection.clone(), book, is_for_pgn, listed: 0 }
    }

    /// The position before each move of a game. A game with no move gives its start.
    pub fn tasks(&mut self, found: impl Into<Found>) -> Tasks {
        let Found { item, mut records } = found.into();
        match item {
            Item::Game(game) => self.tasks_of_game(game, records),
            Item::Position(position, tags) => {
                self.listed += 1;
                let task =
                    Task { position, tags, saved: records.pop().map(Box::new), ..Task::default() };
                Box::new(self.selection.draws(self.listed, 1).then_some(task).into_iter())
            }
            _ => Box::new(std::iter::empty()),
        }
    }

    fn tasks_of_game(&self, game: Game, records: Vec<Record>) -> Tasks {
        let plies = game.moves().len().max(1) as u32;
        let first_mover = game.start().chess().turn();
        let sides =
            [!first_mover, first_mover].map(|side| self.selection.admits_side(game.tags(), side));
        let is_wanted =
            |&ply: &u32| sides[ply as usize % 2] && self.selection.admits_ply(game.number(), ply);
        let wanted: Vec<u32> = (1..=plies).filter(is_wanted).collect();
        if wanted.is_empty() {
            return Box::new(std::iter::empty());
        }
        let novelty = self.book.as_ref().and_then(|book| book.novelty(&game));
        let records_tell_all = wanted.len() == plies as usize
            && game.line().annotations.is_empty()
            && game.outcome() == game.tags().result();
        let mut game_text = (self.is_for_pgn || !records_tell_all).then(|| game.pgn_as_read());
        let mut saved: HashMap<_, _> =
            records.into_iter().map(|record| (record.context.ply, Box::new(record))).collect();
        let times = game.thinking_times();
        let mut position = game.start().clone();
        let mut reached = 0;
        Box::new(wanted.into_iter().map(move |ply| {
            let before = ply as usize - 1;
            for &chess_move in &game.moves()[std::mem::replace(&mut reached, before)..before] {
                position.play_legal(chess_move);
            }
            Task {
                position: position.clone(),
                played: game.moves().get(before).copied(),
                place: Some((game.number(), Ply(ply))),
                tags: game.tags().clone(),
                clock: game.clock_before(before),
                thinking_time: times.get(before).copied().flatten(),
                judged: Judged::by_comments(&game, before),
                is_novelty: novelty == Some(ply as usize),
                is_game_partial: game.is_partial(),
                game_text: game_text.take(),
                saved: saved.remove(&Some(Ply(ply))),
            }
        }))
    }
}

/// A game or a position that was read.
pub struct Found {
    pub item: Item,
    /// The records that were saved of this game or position.
    pub records: Vec<Record>,
}

impl From<Item> for Found {
    fn from(item: Item) -> Self {
        Self { item, records: Vec::new() }
    }
}
