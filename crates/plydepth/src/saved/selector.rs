//! Takes the wanted games and positions out of saved analysis.

use plydepth_input::prelude::*;

use super::reader::Saved;
use crate::{Error, ExtendedBook, Item, Record, Selection};
use plydepth_core::record::{Entry, fragments, game_of, whole_game};

/// The entries of each game together. If not `is_wanted`, each comes alone, and without waiting for
/// the next.
pub fn by_game(
    entries: impl Iterator<Item = Result<Entry, Error>>,
    is_wanted: bool,
) -> impl Iterator<Item = Result<Vec<Entry>, Error>> {
    let mut entries = entries.peekable();
    std::iter::from_fn(move || {
        Some(entries.next()?.map(|first| {
            let mut game = vec![first];
            while is_wanted
                && let Some(Ok(next)) = entries.next_if(|next| {
                    next.as_ref().is_ok_and(|next| next.continues(&game[game.len() - 1]))
                })
            {
                game.push(next);
            }
            game
        }))
    })
}

/// The selected games and positions that the analysis was made from.
pub fn items(saved: Saved, selection: &Selection) -> impl Iterator<Item = Result<Item, Error>> {
    let item = |fragment: &[Entry]| match &fragment[0].record {
        record if record.context.game.is_none() => {
            Ok(Item::Position(record.position.clone(), record.context.tags.clone()))
        }
        _ => Ok(Item::Game(game_of(fragment)?.0)),
    };
    let mut selector = Selector::new(selection.clone());
    by_game(saved.renumbered(), true).flat_map(move |game| match game {
        Ok(game) if selector.admits_game(&game[0].record) => fragments(&game).map(item).collect(),
        Ok(_) => Vec::new(),
        Err(error) => vec![Err(error)],
    })
}

/// Applies a selection to saved records, as the reader and the planner do to games.
pub struct Selector {
    selection: Selection,
    /// The positions of lists so far, and those of them that met the conditions on games.
    listed: [u64; 2],
}

impl Selector {
    pub fn new(selection: Selection) -> Self {
        Self { selection, listed: [0; 2] }
    }

    pub fn admits_game(&mut self, record: &Record) -> bool {
        self.listed[0] += u64::from(record.context.game.is_none());
        self.selection
            .admits_game(record.context.game.unwrap_or(self.listed[0]), &record.context.tags)
    }

    pub fn admits(&mut self, record: &Record) -> bool {
        self.admits_game(record)
            && if let Some((game, ply)) = record.context.game.zip(record.context.ply) {
                self.selection.admits_side(&record.context.tags, record.mover())
                    && self.selection.admits_ply(game, ply.0)
            } else {
                self.listed[1] += 1;
                self.selection.draws(self.listed[1], 1)
            }
    }

    /// The selected entries of one game, with its text if some are left out, and its novelty.
    pub fn select(
        &mut self,
        mut game: Vec<Entry>,
        book: Option<&ExtendedBook>,
    ) -> Result<Vec<Entry>, Error> {
        let is_kept: Vec<bool> = game.iter().map(|entry| self.admits(&entry.record)).collect();
        let is_cut = is_kept.contains(&true) && is_kept.contains(&false);
        let mut text = game[0].game_text.clone();
        let mut novelty = None;
        if (is_cut || book.is_some())
            && let Some(whole) = whole_game(&game)?
        {
            text = text.or_else(|| is_cut.then(|| whole.pgn_as_read()));
            novelty = book.and_then(|book| book.novelty(&whole));
        }
        let mut is_kept = is_kept.into_iter();
        game.retain(|_| is_kept.next() == Some(true));
        for Entry { record, game_text, .. } in &mut game {
            *game_text = text.take();
            if book.is_some() {
                record.context.novelty =
                    novelty.is_some() && novelty == record.context.ply.map(|ply| ply.0 as usize);
            }
        }
        Ok(game)
    }
}
