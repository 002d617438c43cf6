//! A position that is to be analysed.

use plydepth_input::prelude::*;
use shakmaty::{CastlingMode, Move, Position as _};

use crate::record::{Entry, GameContext, Judged, Record};
use crate::{Ply, Position, Tags};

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
    /// What that move lost, by the game's comments.
    pub judged: Option<Judged>,
    /// Whether that move leaves the book for good.
    pub is_novelty: bool,
    pub is_game_partial: bool,
    /// This becomes [`Entry::game_text`].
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
        // A game's text is saved only where its records do not tell all of it, or for PGN.
        let texts = self.game_text.as_ref().zip(game_text.as_ref());
        let saved = &record.context;
        record.fen() == self.position.fen()
            && saved.played == self.played
            && saved.place() == self.place
            && saved.tags == self.tags
            && texts.is_none_or(|(text, saved_text)| text == saved_text)
            && saved.thinking_time == self.thinking_time
            && saved.novelty == self.is_novelty
    }

    /// Returns what the record of this position keeps of its game.
    pub fn context(&self) -> GameContext {
        let mode = CastlingMode::from_chess960(self.position.is_chess960());
        let uci = |chess_move: Move| chess_move.to_uci(mode);
        GameContext {
            previous: self.position.last_move().map(uci),
            earlier: self.position.earlier_moves().map(uci).collect(),
            clock: self.clock,
            repeated: self.position.earlier_occurrences() > 0,
            played: self.played,
            thinking_time: self.thinking_time,
            judged: self.judged.clone(),
            novelty: self.is_novelty,
            partial_game: self.is_game_partial,
            game: self.place.map(|(game, _)| game),
            ply: self.place.map(|(_, ply)| ply),
            tags: self.tags.clone(),
        }
    }

    /// Whether there are two legal moves or more.
    pub fn has_choice(&self) -> bool {
        self.position.chess().legal_moves().len() > 1
    }
}
