//! What the move played lost in the eyes of another engine, since no table can judge its own forecasts.

use plydepth_input::prelude::*;
use shakmaty::{Move, Position as _};

use crate::external::Client;
use crate::{Centipawns, EngineError, Error, ExternalEngine, Judged, Monitor, Position};

/// An engine that searches the positions before and after the move.
pub struct Judge {
    engine: ExternalEngine,
    nodes: u64,
    /// The engine's name and its nodes.
    pub description: String,
    /// After a fault there is no process, until one is needed again.
    running: Option<Client>,
}

impl Judge {
    pub fn start(
        (engine, nodes): &(ExternalEngine, u64),
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let client = Client::start_under(engine, &monitor.signals);
        let client = monitor.check().and(client.map_err(Error::from))?;
        let description = format!("{} at {nodes} nodes", client.name());
        Ok(Self { engine: engine.clone(), nodes: *nodes, description, running: Some(client) })
    }

    pub fn judge(
        &mut self,
        position: &Position,
        played: Move,
        monitor: &Monitor,
    ) -> Result<Judged, EngineError> {
        let start = || Client::start_under(&self.engine, &monitor.signals);
        let mut client = self.running.take().map_or_else(start, Ok)?;
        client.new_game()?;
        let (best, before) = client.best_value(position, self.nodes)?;
        let next = position.after(&[played]);
        let after = if best == played {
            before.0.into()
        } else if next.chess().legal_moves().is_empty() {
            if next.chess().is_check() { Centipawns::MATE.0.into() } else { 0.0 }
        } else {
            -f64::from(client.best_value(&next, self.nodes)?.1.0)
        };
        let judged = Judged::new(client.name(), before.0.into(), after);
        self.running = Some(client);
        Ok(judged)
    }
}
