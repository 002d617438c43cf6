//! Where a table comes from.

use super::values::{EngineName, Table, TableRow};
use crate::Error;
use crate::record::Record;
use crate::task::Task;

/// Hears the table so far after each depth.
pub type DepthSink<'a> = Option<&'a mut dyn FnMut(&Table)>;

/// Something that gives tables: our own search, another engine, or saved analysis.
pub trait TableSource {
    /// Returns the engine that its tables are by.
    fn engine(&self) -> EngineName;

    /// Gives the table of the task's position. A `seed` disturbs the order of moves, if the source can.
    fn table(
        &mut self,
        task: &Task,
        seed: Option<u64>,
        on_depth: DepthSink,
    ) -> Result<Table, Error>;

    /// Lets one table take so many threads, if the source can use them. No value changes.
    fn set_threads(&mut self, _threads: usize) {}
}

/// The table that a saved record holds.
pub struct SavedTable<'a> {
    pub record: &'a Record,
    pub with_replies: bool,
}

impl TableSource for SavedTable<'_> {
    fn engine(&self) -> EngineName {
        let provenance = &self.record.provenance;
        EngineName { name: provenance.engine.clone(), net: provenance.net.clone() }
    }

    fn table(&mut self, task: &Task, _: Option<u64>, _: DepthSink) -> Result<Table, Error> {
        let rows = self.record.moves.iter().map(|row| TableRow {
            chess_move: row.chess_move,
            values: row.values.clone(),
            coarse: row.coarse.clone(),
            replies: if self.with_replies { row.replies.clone() } else { Vec::new() },
        });
        Ok(Table {
            depths: self.record.depth.get(),
            depth_asked: self.record.depth_asked,
            nodes: self.record.nodes,
            rows: rows.collect(),
            best_line: self.record.best_line.clone(),
            ..Table::new(&self.engine(), &task.position)
        })
    }
}
