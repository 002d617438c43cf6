//! Popular moves that the search refutes.

use std::collections::{BinaryHeap, HashSet};
use std::fmt;

use plydepth_book::{Book, BookMove, key};
use plydepth_engine::Centipawns;
use plydepth_input::Position;
use serde::Serialize;

use crate::ordered::map_in_order;
use crate::source::Source;
use crate::task::Task;
use crate::{Error, Settings};

/// What to look at, and what counts as refuted.
pub struct Audit {
    /// The least games of a move that is checked or followed.
    pub least_games: u32,
    /// How many positions, the most played first.
    pub positions: usize,
    /// The least shortfall, in centipawns.
    pub margin: i32,
}

/// A book move that falls short of the best.
#[derive(Debug, Serialize)]
pub struct Refuted {
    /// The most played way to the position.
    line: String,
    fen: String,
    uci: String,
    san: String,
    games: u32,
    bonus: i32,
    value: Centipawns,
    best: String,
    best_san: String,
    best_value: Centipawns,
}

/// A position with the moves that lead to it, and its popular moves.
struct Stop {
    position: Position,
    line: String,
    popular: Vec<BookMove>,
}

impl Audit {
    /// Gives `sink` the refuted moves of each position, which are mostly none.
    ///
    /// # Errors
    /// If the search cannot start, or `sink` fails.
    pub fn run<E: From<Error>>(
        &self,
        book: &Book,
        start: Position,
        settings: &Settings,
        mut sink: impl FnMut(Vec<Refuted>) -> Result<(), E>,
    ) -> Result<(), E> {
        let stops = self.walk(book, start).take(self.positions);
        let check = |source: &mut Source, stop| self.check(source, &stop);
        map_in_order(&mut Source::for_each_thread(settings)?, stops, check, |found| sink(found?))
    }

    fn walk<'a>(&'a self, book: &'a Book, start: Position) -> impl Iterator<Item = Stop> + 'a {
        let mut reached = vec![(start, String::new())];
        let (mut queue, mut seen) = (BinaryHeap::from([(u32::MAX, 0)]), HashSet::new());
        let stops = std::iter::from_fn(move || {
            let (position, line) = std::mem::take(&mut reached[queue.pop()?.1]);
            let mut popular = book.probe(&position);
            let is_new = seen.insert(key(position.chess()));
            popular.retain(|known| is_new && known.games >= self.least_games);
            for known in &popular {
                let mut next = position.clone();
                next.play(&known.uci).ok()?;
                queue.push((known.games, reached.len()));
                let numbered = position.numbered(&known.san, line.is_empty());
                reached.push((next, format!("{line} {numbered}").trim_start().to_owned()));
            }
            Some(Stop { position, line, popular })
        });
        stops.filter(|stop| !stop.popular.is_empty())
    }

    fn check(&self, source: &mut Source, stop: &Stop) -> Result<Vec<Refuted>, Error> {
        let mut task = Task { position: stop.position.clone(), ..Task::default() };
        let (table, mut refuted) = (source.analyse(&task)?, Vec::new());
        for known in &stop.popular {
            let is_short = |table: &crate::Record| {
                let row = table.moves.iter().find(|row| row.uci == known.uci)?;
                (table.moves[0].value().0 - row.value().0 >= self.margin).then(|| row.value())
            };
            if is_short(&table).is_none() {
                continue;
            }
            // Its value may have been an estimate, which that of a played move never is.
            task.played = stop.position.read_move(&known.uci).ok();
            let table = source.analyse(&task)?;
            refuted.extend(is_short(&table).map(|value| Refuted {
                line: stop.line.clone(),
                fen: table.fen.clone(),
                uci: known.uci.clone(),
                san: known.san.clone(),
                games: known.games,
                bonus: known.bonus,
                value,
                best: table.moves[0].uci.clone(),
                best_san: table.moves[0].san.clone(),
                best_value: table.moves[0].value(),
            }));
        }
        Ok(refuted)
    }
}

impl fmt::Display for Refuted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, fen, san, games, bonus, value, best_san, best_value, .. } = self;
        write!(
            formatter,
            "{san} ({games} games, bonus {bonus:+}) is worth {value}, and {best_san} {best_value}, "
        )?;
        if line.is_empty() {
            write!(formatter, "in {fen}")
        } else {
            write!(formatter, "after {line}")
        }
    }
}
