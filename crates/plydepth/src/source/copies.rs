//! Finds the copies of games among saved analysis.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::{Error, Monitor, Notice, Ply};
use plydepth_core::book::identity;
use plydepth_core::record::{Entry, whole_game};

/// Returns the identity of the game that some entries are of. Where they do not tell its moves, only the same game of the same
/// run is known for a copy.
pub fn identity_of_saved(entries: &[Entry]) -> Result<u64, Error> {
    if let Some(game) = whole_game(entries)? {
        return Ok(identity(&game));
    }
    let mut hasher = DefaultHasher::new();
    for Entry { record, .. } in [&entries[0], &entries[entries.len() - 1]] {
        let tags: Vec<_> = record.context.tags.iter().collect();
        let first_value = record.moves.first().map(|row| row.values[0].0);
        (record.context.game, record.fen(), record.context.played, tags, first_value)
            .hash(&mut hasher);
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
        if entries[0].record.context.game.is_none() {
            return Ok(None);
        }
        let identity = identity_of_saved(entries)?;
        let before = entries.len();
        entries.retain(|entry| self.seen.insert((identity, entry.record.context.ply)));
        self.copies += u64::from(entries.len() < before);
        Ok(Some(identity))
    }

    pub fn tell(&self, monitor: &Monitor) {
        if self.copies > 0 {
            monitor.notice(Notice::Copies(self.copies));
        }
    }
}
