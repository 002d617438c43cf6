//! From games to the decisions in them.

use std::collections::HashMap;
use std::sync::Arc;

use plydepth_input::prelude::*;
use shakmaty::{Move, Position as _};

use super::entry::Entry;
use crate::source::games::Found;
use crate::{Book, Game, Item, Judged, Ply, Position, Record, Selection, Tags};

type Tasks = Box<dyn Iterator<Item = Task>>;

/// A position to analyse, and what is known of it.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// The position, with its history.
    pub position: Position,
    /// The move played from it.
    pub played: Option<Move>,
    /// The game's number and the ply.
    pub place: Option<(u64, Ply)>,
    /// The game's tags or the line's operations.
    pub tags: Tags,
    /// The seconds that the player has left.
    pub clock: Option<f64>,
    /// The seconds spent on the move played.
    pub thinking_time: Option<f64>,
    /// That move, by the game's comments.
    pub judged: Option<Judged>,
    /// Whether that move leaves the book for good.
    pub is_novelty: bool,
    pub is_game_partial: bool,
    /// As [`Entry::game_text`].
    pub game_text: Option<String>,
    /// An earlier analysis of it, which spares the search if that was the same.
    pub saved: Option<Box<Record>>,
}

impl Task {
    pub fn of(position: Position) -> Self {
        Self { position, ..Self::default() }
    }

    /// Whether a saved entry is of this position of this game.
    pub fn is_done_by(&self, Entry { record, game_text, .. }: &Entry) -> bool {
        // Older releases saved a game's text only on its way to PGN.
        let texts = self.game_text.as_ref().zip(game_text.as_ref());
        record.fen == self.position.fen()
            && record.played == self.played.map(|played| self.position.uci(played))
            && record.game.zip(record.ply) == self.place
            && record.tags == self.tags
            && texts.is_none_or(|(own, saved)| own == saved)
            && (record.thinking_time, record.novelty) == (self.thinking_time, self.is_novelty)
    }

    /// Adds what the game knows to a record of this task's position.
    pub fn completes(&self, record: Record) -> Record {
        let uci = |chess_move| self.position.uci(chess_move);
        Record {
            previous: self.position.last_move().map(uci),
            earlier: self.earlier(),
            clock: self.clock,
            repeated: self.position.earlier_occurrences() > 0,
            played: self.played.map(uci),
            thinking_time: self.thinking_time,
            judged: self.judged.clone(),
            novelty: self.is_novelty,
            partial_game: self.is_game_partial,
            game: self.place.map(|(game, _)| game),
            ply: self.place.map(|(_, ply)| ply),
            tags: self.tags.clone(),
            ..record
        }
    }

    /// As [`Record::earlier`].
    pub fn earlier(&self) -> Vec<String> {
        self.position.earlier_moves().map(|own| self.position.uci(own)).collect()
    }

    /// Whether there are two legal moves or more.
    pub fn has_choice(&self) -> bool {
        self.position.chess().legal_moves().len() > 1
    }
}

/// Turns what is read into tasks.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    /// Which positions.
    pub selection: Selection,
    /// For novelties.
    pub book: Option<Arc<Book>>,
    /// Whether each game is to be written out again.
    pub is_for_pgn: bool,
    /// The positions of lists so far.
    listed: u64,
}

impl Planner {
    pub fn new(selection: &Selection, book: Option<Arc<Book>>, is_for_pgn: bool) -> Self {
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
            records.into_iter().map(|record| (record.ply, Box::new(record))).collect();
        let times = game.thinking_times();
        let (mut position, mut reached) = (game.start().clone(), 0);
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
