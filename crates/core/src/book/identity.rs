//! Tells when two games are copies of one.

use plydepth_input::prelude::*;
use plydepth_input::surname;
use sha2::{Digest, Sha256};
use shakmaty::Color;

use super::coding;
use super::coding::move_code;
use crate::{Date, Game};

/// The same players may repeat a game shorter than this within a year, so its day and round count too.
const REPEATABLE_PLIES: usize = 40;

/// What copies of a game from different databases share. Books store it, so it must never change.
pub fn identity(game: &Game) -> u64 {
    let tags = game.tags();
    let mut hash = Sha256::new();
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
