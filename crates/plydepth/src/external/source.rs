//! Tables from another engine.

use super::client::Client;
use crate::{Depth, EngineError, Error, ExternalEngine, Monitor};
use plydepth_core::table::{DepthSink, EngineName, Table, TableSource};
use plydepth_core::task::Task;

/// One process of an external engine. After a failure, the next table starts it anew.
pub struct ExternalSource {
    program: ExternalEngine,
    name: String,
    depth: Depth,
    monitor: Monitor,
    running: Option<Client>,
}

impl ExternalSource {
    pub fn start(program: &ExternalEngine, depth: Depth, monitor: &Monitor) -> Result<Self, Error> {
        let client = Client::start_under(program, &monitor.signals);
        let client = monitor.check().and(client.map_err(Error::from))?;
        Ok(Self {
            program: program.clone(),
            name: client.name().to_owned(),
            depth,
            monitor: monitor.clone(),
            running: Some(client),
        })
    }

    /// Says why this engine's tables deserve less trust, if they do.
    pub fn caveat(&self) -> Option<String> {
        self.running.as_ref()?.grows_a_tree().then(|| {
            format!(
                "{} does not search depth by depth: its depth is a mean over a growing tree, so the columns and the measures do not mean what they do for other engines, and a search may not end",
                self.name
            )
        })
    }
}

impl TableSource for ExternalSource {
    fn engine(&self) -> EngineName {
        EngineName { name: self.name.clone(), net: None }
    }

    fn table(
        &mut self,
        task: &Task,
        _: Option<u64>,
        mut on_depth: DepthSink,
    ) -> Result<Table, plydepth_core::Error> {
        let failure = failure_at(task, &self.monitor);
        let start = || Client::start_under(&self.program, &self.monitor.signals);
        let mut client = self.running.take().map_or_else(start, Ok).map_err(failure)?;
        let found = client.table(&task.position, self.depth).map_err(failure)?;
        self.running = Some(client);
        let mut table = Table::new(&self.engine(), &task.position);
        for (column, &(_, nodes)) in found.columns.iter().zip(&found.costs) {
            table.push(
                column.iter().map(|cell| (cell.chess_move, cell.value, cell.is_filled)),
                nodes,
            );
            if let Some(on_depth) = &mut on_depth {
                on_depth(&table);
            }
        }
        Ok(Table { nodes: found.nodes, ..table })
    }
}

/// Adds the position to an engine's error. An engine that was stopped has not failed.
pub fn failure_at(task: &Task, monitor: &Monitor) -> impl Fn(EngineError) -> Error + Copy {
    |cause| {
        monitor.check().err().unwrap_or_else(|| Error::EngineAt { fen: task.position.fen(), cause })
    }
}
