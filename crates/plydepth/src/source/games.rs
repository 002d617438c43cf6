//! The games of a source, with what has been saved of their analysis.

use std::collections::HashSet;

use plydepth_input::prelude::*;

use crate::saved::Saved;
use crate::saved::{Selector, by_game};
use crate::{Counts, Error, InputError, Item, Monitor, Notice, Reader, Selection};
use plydepth_core::analysis::Found;
use plydepth_core::book::identity;
use plydepth_core::record::{Entry, whole_game};

/// Gives the games of saved analysis first, and then the others.
pub struct Games {
    saved: Option<Box<dyn Iterator<Item = Result<Vec<Entry>, Error>> + Send>>,
    selector: Selector,
    last_saved_game: u64,
    has_given_saved: bool,
    reader: Option<Reader>,
    /// The games so far; none if copies are given too.
    identities: Option<HashSet<u64>>,
    copies: u64,
    /// Saved games of which too little is there to tell their moves.
    fragments: u64,
    monitor: Monitor,
}

impl Games {
    /// Beside saved analysis copies are always skipped, since it is usually of the same games.
    pub fn new(
        saved: Option<Saved>,
        reader: Option<Reader>,
        selection: &Selection,
        skips_copies: bool,
        monitor: &Monitor,
    ) -> Self {
        Self {
            identities: (skips_copies || saved.is_some()).then(HashSet::new),
            saved: saved.map(|saved| Box::new(by_game(saved.renumbered(), true)) as _),
            selector: Selector::new(selection.clone()),
            last_saved_game: 0,
            has_given_saved: false,
            reader,
            copies: 0,
            fragments: 0,
            monitor: monitor.clone(),
        }
    }

    pub fn counts(&self) -> Counts {
        self.reader.as_ref().map(Reader::counts).unwrap_or_default()
    }

    fn next_saved(&mut self) -> Result<Option<Found>, Error> {
        while let Some(entries) = self.saved.as_mut().and_then(Iterator::next).transpose()? {
            let first = &entries[0].record;
            self.last_saved_game = first.context.game.unwrap_or(self.last_saved_game);
            if !self.selector.admits_game(first) {
                continue;
            }
            let item = if first.context.game.is_none() {
                Item::Position(first.position.clone(), first.context.tags.clone())
            } else if let Some(game) = whole_game(&entries)? {
                Item::Game(game)
            } else {
                self.fragments += 1;
                continue;
            };
            self.has_given_saved = true;
            return Ok(Some(Found {
                item,
                records: entries.into_iter().map(|entry| entry.record).collect(),
            }));
        }
        if let Some(reader) = self.saved.take().and(self.reader.as_mut()) {
            reader.number_after(self.last_saved_game);
        }
        Ok(None)
    }

    fn next_with_copies(&mut self) -> Result<Option<Found>, Error> {
        if let Some(found) = self.next_saved()? {
            return Ok(Some(found));
        }
        match self.reader.as_mut().and_then(Iterator::next).transpose() {
            Err(InputError::NothingSelected { .. }) if self.has_given_saved => Ok(None),
            item => Ok(item?.map(Found::from)),
        }
    }

    fn is_copy(&mut self, item: &Item) -> bool {
        let (Item::Game(game), Some(identities)) = (item, &mut self.identities) else {
            return false;
        };
        !identities.insert(identity(game))
    }

    fn tell_what_was_left_out(&mut self) {
        if self.copies > 0 {
            self.monitor.notice(Notice::Copies(std::mem::take(&mut self.copies)));
        }
        let fragments = Some(std::mem::take(&mut self.fragments)).filter(|&count| count > 0);
        self.monitor.caveats(fragments.map(|count| {
            format!("the saved analysis of {count} games lacks their moves, and is left out")
        }));
    }
}

impl Iterator for Games {
    type Item = Result<Found, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_with_copies() {
                Ok(Some(found)) if self.is_copy(&found.item) => self.copies += 1,
                Ok(None) => {
                    self.tell_what_was_left_out();
                    return None;
                }
                found => return found.transpose(),
            }
        }
    }
}
