//! The commands that engine authors expect beside the protocol's, with Stockfish's wording where
//! tools read it.

use std::fmt::Write as _;
use std::sync::Arc;

use plydepth_engine::Centipawns;
use plydepth_engine::nnue::kernel::Portable;
use plydepth_engine::nnue::{Evaluator, Network};
use plydepth_input::Position;
use plydepth_input::prelude::*;
use shakmaty::Position as _;

use crate::analysis::{Benchmark, perft_by_move};
use crate::{Depth, Error, Monitor, Settings};

pub fn perft(position: Position, depth: Depth, monitor: &Monitor) -> Result<String, Error> {
    let mut text = String::new();
    let mut total = 0;
    for (first, count) in perft_by_move(position, depth.get(), monitor.clone()) {
        let _ = writeln!(text, "{first}: {count}");
        total += count;
    }
    monitor.check()?;
    Ok(format!("{text}\nNodes searched: {total}"))
}

pub fn diagram(position: &Position) -> String {
    format!("{:?}\nFen: {}", position.chess().board(), position.fen())
}

pub fn evaluation(position: &Position, network: &Arc<Network>) -> String {
    let board = position.chess().into();
    let mut evaluator = Evaluator::new(Arc::clone(network), 0);
    let value = evaluator.reset(Portable, &board);
    let for_white = Centipawns(value * position.chess().turn().fold_wb(1, -1));
    let units = evaluator
        .stockfish_units(Portable, &board)
        .map(|units| format!("NNUE evaluation {units:+} (side to move, internal units)\n"));
    format!("{}NNUE evaluation {for_white} (white side)", units.unwrap_or_default())
}

pub fn bench(network: Arc<Network>, monitor: &Monitor) -> Result<String, Error> {
    let Benchmark { nodes, seconds, signature, .. } =
        Benchmark::run(&Settings::default().with_network(network), monitor)?;
    Ok(format!("signature {signature:08x}\n{nodes} nodes {:.0} nps", nodes as f64 / seconds))
}
