//! A record with what is saved beside it, and the game that such entries make up.

use std::io::Cursor;

use plydepth_input::Line;
use plydepth_input::prelude::*;

use super::analysed::Record;
use crate::{Error, Game, InputError, Item, Reader};

/// A record with what is saved beside it. It serialises to one line of JSON-lines output.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The position.
    pub record: Record,
    /// A game's first entry has the game as PGN if the records alone do not tell all of it, because it has
    /// comments or some of its positions were left out.
    pub game_text: Option<String>,
    /// Its place in a run that is divided into shards.
    pub shard: Option<ShardMark>,
}

/// An entry's place in a run that is divided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardMark {
    /// The shard's number, from 1.
    pub part: u32,
    pub parts: u32,
    /// The position's place among all of the run, from 1.
    pub position: u64,
    /// What merging is to write.
    pub format: String,
    /// A shard's last entry says how many positions the run has, and their checksum.
    pub run: Option<(u64, u32)>,
}

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Self { record, game_text: None, shard: None }
    }
}

impl Entry {
    /// Whether it is a later position of the same game as `earlier`.
    pub fn continues(&self, earlier: &Self) -> bool {
        let next = &self.record.context;
        let earlier = &earlier.record.context;
        next.game.is_some()
            && next.game == earlier.game
            && next.ply > earlier.ply
            && next.tags == earlier.tags
    }
}

/// The entries of one game, divided wherever moves are missing that no text supplies.
pub fn fragments(game: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    let has_text = game.first().is_some_and(|first| first.game_text.is_some());
    game.chunk_by(move |last, next| {
        let leads_on = |played| last.record.position.after(&[played]).fen() == next.record.fen();
        has_text || last.record.context.played.is_some_and(leads_on)
    })
}

/// The game of one of [`fragments`], and how many plies before its start are missing.
pub fn game_of(fragment: &[Entry]) -> Result<(Game, usize), Error> {
    let Entry { record: first, game_text, .. } = &fragment[0];
    let number = first.context.game.unwrap_or(1);
    if let Some(text) = game_text {
        let game = read_game(text)?;
        return Ok((
            Game::new(number, game.tags().clone(), game.start().clone(), game.line().clone()),
            0,
        ));
    }
    let moves = fragment.iter().filter_map(|entry| entry.record.context.played).collect();
    let line = Line { moves, ..Line::default() };
    let missing = first.context.ply.map_or(0, |ply| ply.0.saturating_sub(1) as usize);
    Ok((Game::new(number, first.context.tags.clone(), first.position.clone(), line), missing))
}

/// The game that some entries are of, unless they lack its start or some of its moves.
pub fn whole_game(entries: &[Entry]) -> Result<Option<Game>, Error> {
    if fragments(entries).count() > 1 {
        return Ok(None);
    }
    game_of(entries).map(|(game, missing)| (missing == 0).then_some(game))
}

pub fn read_game(text: &str) -> Result<Game, Error> {
    const NAME: &str = "the game_text of saved analysis";
    let mut items = Reader::from_bytes(NAME, Cursor::new(text.to_owned()))?;
    let game =
        items.find_map(|item| if let Ok(Item::Game(game)) = item { Some(game) } else { None });
    Ok(game.ok_or_else(|| InputError::NothingUsable { file: NAME.to_owned() })?)
}
