//! Tables from plydepth's own search.

use plydepth_engine::Root;
use plydepth_engine::search::{AllMoves, Cell, Request};
use plydepth_input::prelude::*;
use shakmaty::Move;

use super::options::SearchOptions;
use super::source::{DepthSink, TableSource};
use super::values::{EngineName, Table};
use crate::Error;
use crate::host::Observer;
use crate::task::Task;

/// This many plies show most tactics, and are few enough to keep for every move.
const REPLIES: usize = 7;

/// One thread's search.
pub struct OwnSearch {
    search: AllMoves,
    options: SearchOptions,
    observer: Observer,
    is_for_review: bool,
}

impl OwnSearch {
    pub fn new(options: &SearchOptions, observer: &Observer) -> Result<Self, Error> {
        Ok(Self {
            search: options.all_moves(&options.loaded_network(), observer)?,
            options: options.clone(),
            observer: observer.clone(),
            is_for_review: false,
        })
    }

    /// A review needs each move's replies, and the full value of the move played.
    pub fn for_review(self, is_for_review: bool) -> Self {
        Self { is_for_review, ..self }
    }

    /// Returns the line that the last search expects, starting with a move.
    fn line(&self, root: &Root, first: Move) -> Vec<Move> {
        let board = root.board();
        board.export_line(board.import(first).into_iter().flat_map(|first| self.search.line(first)))
    }
}

impl TableSource for OwnSearch {
    fn engine(&self) -> EngineName {
        EngineName {
            name: concat!("plydepth ", env!("CARGO_PKG_VERSION")).to_owned(),
            net: Some(self.options.loaded_network().short_hash().to_owned()),
        }
    }

    fn table(
        &mut self,
        task: &Task,
        seed: Option<u64>,
        mut on_depth: DepthSink,
    ) -> Result<Table, Error> {
        let root = Root::after(task.position.history());
        let board = root.board();
        let request = Request {
            depth: self.options.last_depth(),
            precision: self.options.precision,
            spares_decided: self.options.spares_decided,
            order_seed: seed,
            history_seed: seed,
            most_nodes: self.options.most_nodes(),
        };
        let mut table = Table::new(&self.engine(), &task.position);
        let nodes = self.search.search(&root, request, |column, nodes| {
            let exported =
                |cell: &Cell| (board.export(cell.chess_move), cell.value, cell.is_coarse);
            table.push(column.iter().map(exported), nodes);
            if let Some(on_depth) = &mut on_depth {
                on_depth(&table);
            }
        });
        table.nodes = nodes;
        table.depth_asked = Some(request.depth).filter(|asked| table.depths < asked.get());
        if let Some(best) = table.rows.first() {
            table.best_line = self.line(&root, best.chess_move);
        }
        if self.is_for_review {
            for row in &mut table.rows {
                row.replies =
                    self.line(&root, row.chess_move).into_iter().skip(1).take(REPLIES).collect();
            }
            if let Some(played) = task.played.and_then(|played| board.import(played))
                && seed.is_none()
            {
                table.played_value = self.search.value_in_full(&root, played);
            }
        }
        self.observer.check()?;
        self.options.check_tablebases(&self.observer)?;
        if self.search.was_stopped() {
            let fen = task.position.fen();
            (self.observer.on_caveat)(format!(
                "{fen}: the limit on nodes was reached after depth {}",
                table.depths
            ));
        }
        Ok(table)
    }

    fn set_threads(&mut self, threads: usize) {
        self.search.set_threads(threads);
    }
}
