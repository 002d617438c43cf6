//! Popular moves that the search refutes.

use std::collections::{BinaryHeap, HashSet};

use plydepth_input::prelude::*;
use serde::{Deserialize, Serialize};

use crate::analysis::worker::Worker;
use crate::parallel::map_in_order;
use crate::{Book, BookMove, Centipawns, Error, Monitor, MoveRecord, Position, Settings};
use plydepth_core::book::key;
use plydepth_core::measures::search_and_measure;
use plydepth_core::table::TableSource;
use plydepth_core::task::Task;

/// What to look at, and what counts as refuted.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AuditOptions {
    /// The position to start from.
    #[serde(skip)]
    pub from: Position,
    /// The least games of a move that is checked or followed; 10 by default.
    pub min_games: u32,
    /// The number of positions to search, the most played first; 1,000 by default.
    pub positions: usize,
    /// The least shortfall, in centipawns; 100 by default.
    pub margin: i32,
}

impl Default for AuditOptions {
    fn default() -> Self {
        Self { from: Position::default(), min_games: 10, positions: 1000, margin: 100 }
    }
}

/// A book move that falls short of the best.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Refuted {
    /// The most played way to the position.
    pub line: String,
    /// The position.
    pub fen: String,
    /// The move.
    pub uci: String,
    /// The move in standard algebraic notation.
    pub san: String,
    /// The games in which it was played.
    pub games: u32,
    /// Its bonus in the book.
    pub bonus: i32,
    /// Its value to the search.
    pub value: Centipawns,
    /// The search's best move.
    pub best: String,
    /// The best move in standard algebraic notation.
    pub best_san: String,
    /// The best move's value.
    pub best_value: Centipawns,
}

/// A position with the moves that lead to it, and its popular moves.
struct BookNode {
    position: Position,
    line: String,
    popular: Vec<BookMove>,
}

/// Gives `sink` each popular move that the search refutes, and says how many positions it searched.
///
/// # Errors
/// If the search or `sink` fails.
pub fn audit(
    book: &Book,
    settings: &Settings,
    options: &AuditOptions,
    monitor: &Monitor,
    mut sink: impl FnMut(Refuted) -> Result<(), Error>,
) -> Result<usize, Error> {
    let nodes = options.walk(book, options.from.clone()).take(options.positions);
    let mut searched = 0;
    let mut workers =
        Worker::for_each_thread(&settings.clone().blind(false).review(true), monitor)?;
    let check = |worker: &mut Worker, node| options.check(worker.pipeline.source(), &node);
    monitor.stage("positions", None);
    map_in_order(&mut workers, nodes.map(Some), monitor, check, |found| {
        searched += 1;
        monitor.step();
        found?.into_iter().try_for_each(&mut sink)
    })?;
    Ok(searched)
}

impl AuditOptions {
    fn walk<'a>(&'a self, book: &'a Book, start: Position) -> impl Iterator<Item = BookNode> + 'a {
        let mut reached = vec![(start, String::new())];
        let mut queue = BinaryHeap::from([(u32::MAX, 0)]);
        let mut seen = HashSet::new();
        let nodes = std::iter::from_fn(move || {
            let (position, line) = std::mem::take(&mut reached[queue.pop()?.1]);
            let mut popular = book.probe(&position);
            let is_new = seen.insert(key(position.chess()));
            popular.retain(|known| is_new && known.games >= self.min_games);
            for known in &popular {
                let mut next = position.clone();
                next.play(&known.uci).ok()?;
                queue.push((known.games, reached.len()));
                let numbered = position.numbered(&known.san, line.is_empty());
                reached.push((next, format!("{line} {numbered}").trim_start().to_owned()));
            }
            Some(BookNode { position, line, popular })
        });
        nodes.filter(|node| !node.popular.is_empty())
    }

    fn check(&self, source: &mut impl TableSource, node: &BookNode) -> Result<Vec<Refuted>, Error> {
        let mut task = Task::of(node.position.clone());
        let table = search_and_measure(source, &task)?;
        let mut refuted = Vec::new();
        for known in &node.popular {
            let is_short = |value: &Centipawns| table.moves[0].value().0 - value.0 >= self.margin;
            let row = table.moves.iter().find(|row| row.uci == known.uci);
            let Some(estimate) = row.map(MoveRecord::value).filter(is_short) else { continue };
            task.played = node.position.read_move(&known.uci).ok();
            let in_full = source.table(&task, None, None)?.played_value.unwrap_or(estimate);
            refuted.extend(Some(in_full).filter(is_short).map(|value| Refuted {
                line: node.line.clone(),
                fen: table.fen(),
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
