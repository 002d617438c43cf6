//! One position, searched by each contestant in turn so that all meet the same machine.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use plydepth::internal::Task;
use plydepth::{Centipawns, Depth, ExternalEngine};
use plydepth_engine::Root;
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::{AllMoves, Precision, Request};
use plydepth_uci::client::Engine;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug)]
pub struct Depths {
    pub default: Depth,
    pub exact: Depth,
    pub peer: Depth,
}

/// A finished depth, and the cost of all depths up to it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub seconds: f64,
    pub nodes: u64,
    /// Best first.
    pub moves: Vec<(String, Centipawns)>,
}

pub const NAMES: [&str; 3] = ["plydepth", "plydepth --exact", "Stockfish"];

/// Each contestant's columns, in the order of [`NAMES`].
pub type Trial = [Vec<Column>; 3];

pub struct Contestants {
    ours: AllMoves,
    peer: Engine,
}

impl Contestants {
    pub fn new(network: Arc<Network>, peer: &ExternalEngine) -> Result<Self> {
        Ok(Self {
            ours: AllMoves::new(network, InstructionSet::best())?,
            peer: Engine::start(peer)?,
        })
    }

    pub fn trial(&mut self, task: &Task, depths: Depths) -> Result<Trial> {
        let default = self.own_columns(task, depths.default, Precision::Coarse);
        let exact = self.own_columns(task, depths.exact, Precision::Exact);
        let table = self.peer.table(&task.position, depths.peer)?;
        let peer = table.columns.iter().zip(table.costs).map(|(cells, (time, nodes))| Column {
            seconds: time.as_secs_f64(),
            nodes,
            moves: cells
                .iter()
                .map(|cell| (task.position.uci(cell.chess_move), cell.value))
                .collect(),
        });
        Ok([default, exact, peer.collect()])
    }

    /// Our time includes clearing the hash table; the peer's does not.
    fn own_columns(&mut self, task: &Task, depth: Depth, precision: Precision) -> Vec<Column> {
        let started = Instant::now();
        let root = Root::after(task.position.history());
        let played = task.played.and_then(|played| root.board().import(played));
        let mut columns = Vec::new();
        self.ours.search(
            &root,
            Request { precision, played, ..Request::exact(depth) },
            |cells, nodes| {
                let moves = cells.iter().map(|cell| {
                    (task.position.uci(root.board().export(cell.chess_move)), cell.value)
                });
                columns.push(Column {
                    moves: moves.collect(),
                    nodes,
                    seconds: started.elapsed().as_secs_f64(),
                });
            },
        );
        columns
    }
}
