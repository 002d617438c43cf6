//! From games to the decisions in them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use plydepth_book::Book;
use plydepth_engine::Ply;
use plydepth_input::{Filter, Game, Item, Position, Tags, Warning, is_drawn};
use shakmaty::{Color, Move, Position as _};

type Tasks = Box<dyn Iterator<Item = Result<Task, Warning>>>;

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
    /// The seconds spent on the move played.
    pub thinking_time: Option<f64>,
    /// Whether that move leaves the book for good.
    pub is_novelty: bool,
    /// The whole game as PGN, with its first task, if the planner keeps text.
    pub game_text: Option<String>,
}

impl Task {
    /// Whether a saved record is of this very position of this very game.
    pub fn is_done_by(&self, record: &crate::Record) -> bool {
        record.fen == self.position.fen()
            && record.played == self.played.map(|played| self.position.uci(played))
            && record.game.zip(record.ply) == self.place
            && (&record.tags, &record.game_text) == (&self.tags, &self.game_text)
            && (record.thinking_time, record.novelty) == (self.thinking_time, self.is_novelty)
    }

    /// Whether there are two legal moves or more.
    pub fn has_choice(&self) -> bool {
        self.position.chess().legal_moves().len() > 1
    }
}

/// Which games are wanted, and which of their positions.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The reader applies it.
    pub games: Filter,
    /// Counted from 1.
    pub plies: Option<RangeInclusive<u32>>,
    /// Only the moves of the side that meets the conditions on players.
    pub own_moves: bool,
    /// Only the moves of players that no model is trained on.
    pub held_out_players: bool,
    /// The share of positions that is drawn.
    pub share: Option<f64>,
}

impl Selection {
    /// Whether the moves of this side are wanted.
    pub fn admits_side(&self, tags: &Tags, color: Color) -> bool {
        (!self.own_moves || self.games.admits_side(tags, color))
            && (!self.held_out_players || tags.is_held_out_player(color))
    }

    /// Whether a ply of a game is within the range and the sample.
    pub fn admits_ply(&self, game: u64, ply: u32) -> bool {
        self.plies.as_ref().is_none_or(|plies| plies.contains(&ply)) && self.draws(game, ply)
    }

    /// Whether a saved record meets every condition.
    pub fn admits(&self, record: &crate::Record) -> bool {
        record.game.zip(record.ply).is_none_or(|(game, ply)| {
            self.games.admits(game, &record.tags)
                && self.admits_side(&record.tags, record.mover())
                && self.admits_ply(game, ply.0)
        })
    }

    fn draws(&self, number: u64, ply: u32) -> bool {
        self.share.is_none_or(|share| is_drawn(share, [self.games.seed, number, ply.into()]))
    }
}

/// Turns what is read into tasks.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    /// Which positions.
    pub selection: Selection,
    /// For novelties.
    pub book: Option<Arc<Book>>,
    /// Whether each game is to be written out again, even one with no move.
    pub keeps_text: bool,
    /// The positions of lists so far.
    pub listed: u64,
}

impl Planner {
    /// The position before each move of a game. A game that only sets up a position gives that one.
    pub fn tasks(&mut self, item: Item) -> Tasks {
        match item {
            Item::Game(game) => self.tasks_of_game(game),
            Item::Position(position, tags) => {
                self.listed += 1;
                let task = Task { position, tags, ..Task::default() };
                Box::new(self.selection.draws(self.listed, 1).then_some(Ok(task)).into_iter())
            }
            Item::Warning(warning) => Box::new(std::iter::once(Err(warning))),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn tasks_of_game(&self, game: Game) -> Tasks {
        let stands_alone = self.keeps_text || game.tags().get("FEN").is_some();
        let plies = game.moves().len().max(stands_alone.into()) as u32;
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
        let mut game_text = self.keeps_text.then(|| game.pgn());
        let (mut position, mut reached) = (game.start().clone(), 0);
        Box::new(wanted.into_iter().map(move |ply| {
            let before = ply as usize - 1;
            for &chess_move in &game.moves()[std::mem::replace(&mut reached, before)..before] {
                position.play_legal(chess_move);
            }
            Ok(Task {
                position: position.clone(),
                played: game.moves().get(before).copied(),
                place: Some((game.number(), Ply(ply))),
                tags: game.tags().clone(),
                thinking_time: game.thinking_time(ply as usize),
                is_novelty: novelty == Some(ply as usize),
                game_text: game_text.take(),
            })
        }))
    }
}

/// Those of a [`Planner`] that wants everything.
pub fn tasks(item: Item) -> Tasks {
    Planner::default().tasks(item)
}
