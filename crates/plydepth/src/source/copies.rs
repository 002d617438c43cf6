//! When two games are one.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use plydepth_input::prelude::*;
use plydepth_input::surname;
use sha2::{Digest, Sha256};
use shakmaty::Color;

use crate::analysis::entry::{self, Entry};
use crate::book::coding::{self, move_code};
use crate::{Date, Error, Game, Monitor, Notice, Ply};

/// The same players may repeat a game shorter than this within a year, so its day and round count too.
const REPEATABLE_PLIES: usize = 40;

/// What copies of a game from different databases share. Books store it, so it must never change.
pub fn identity(game: &Game) -> u64 {
    let (tags, mut hash) = (game.tags(), Sha256::new());
    for color in Color::ALL {
        hash.update(surname(tags.player(color).unwrap_or_default()) + "\n");
    }
    let [year, month, day] = tags.date().map(Date::earliest).unwrap_or_default();
    hash.update(year.to_le_bytes());
    if game.moves().len() < REPEATABLE_PLIES {
        hash.update([month as u8, day as u8]);
        hash.update(tags.known("Round").unwrap_or_default().trim_start_matches('0'));
        hash.update(game.outcome().map_or("*", shakmaty::KnownOutcome::as_str));
    }
    hash.update(coding::key(game.start().chess()).to_le_bytes());
    let codes = game.moves().iter().flat_map(|&chess_move| move_code(chess_move).to_le_bytes());
    hash.update(codes.collect::<Vec<u8>>());
    hash.finalize().iter().take(8).fold(0, |identity, &byte| identity << 8 | u64::from(byte))
}

/// The same for the entries of one game. Where they do not tell its moves, only the same game of the same
/// run is known for a copy.
pub fn identity_of_saved(entries: &[Entry]) -> Result<u64, Error> {
    if let Some(game) = entry::whole_game(entries)? {
        return Ok(identity(&game));
    }
    let mut hasher = DefaultHasher::new();
    for Entry { record, .. } in [&entries[0], &entries[entries.len() - 1]] {
        let tags: Vec<_> = record.tags.iter().collect();
        let first_value = record.moves.first().map(|row| row.values[0].0);
        (record.game, &record.fen, &record.played, tags, first_value).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

/// The saved positions so far. Two runs may have analysed different plies of one game.
#[derive(Default)]
pub struct SavedCopies {
    seen: HashSet<(u64, Option<Ply>)>,
    copies: u64,
}

impl SavedCopies {
    /// Drops those entries of one game that have come before, and returns the game's identity. Listed
    /// positions have none.
    pub fn drop_from(&mut self, entries: &mut Vec<Entry>) -> Result<Option<u64>, Error> {
        if entries[0].record.game.is_none() {
            return Ok(None);
        }
        let identity = identity_of_saved(entries)?;
        let before = entries.len();
        entries.retain(|entry| self.seen.insert((identity, entry.record.ply)));
        self.copies += u64::from(entries.len() < before);
        Ok(Some(identity))
    }

    pub fn tell(&self, monitor: &Monitor) {
        if self.copies > 0 {
            monitor.notice(Notice::Copies(self.copies));
        }
    }
}
