//! One position, searched by each contestant in turn so that all meet the same machine.

use std::sync::Arc;

use anyhow::Result;
use plydepth::uci::Client;
use plydepth::{Depth, ExternalEngine, Position};
use plydepth_benches::key::Ranking;
use plydepth_benches::quality::{Mark, marks};
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::{AllMoves, Precision, Request};

pub const NAMES: [&str; 4] =
    ["plydepth", "plydepth --exact", "peer, all moves", "peer, eight lines"];

/// For each of [`NAMES`], its mark at each depth from 1, with the cost of all depths up to it.
pub type Trial = [Vec<Mark>; 4];

pub struct Contestants {
    ours: AllMoves,
    peer: Client,
}

impl Contestants {
    pub fn new(network: &Arc<Network>, peer: &ExternalEngine) -> Result<Self> {
        Ok(Self {
            ours: AllMoves::new(network, InstructionSet::best())?,
            peer: Client::start(peer)?,
        })
    }

    /// `depths` are the last ones, in the order of [`NAMES`].
    pub fn trial(
        &mut self,
        position: &Position,
        judge: &Ranking,
        depths: [Depth; 4],
    ) -> Result<Trial> {
        let mut theirs = |depth, lines| -> Result<Vec<Mark>> {
            let rankings = self.peer.rankings_by_depth(position, depth, lines)?.into_iter();
            Ok(rankings
                .map(|one| Mark::new(&one.moves, judge, one.time.as_secs_f64(), one.nodes))
                .collect())
        };
        let (all_moves, eight_lines) = (theirs(depths[2], usize::MAX)?, theirs(depths[3], 8)?);
        // Our time includes clearing the hash table; the peer's does not.
        let mut ours = |depth, precision| {
            marks(&mut self.ours, position, judge, Request { precision, ..Request::exact(depth) })
        };
        Ok([
            ours(depths[0], Precision::Coarse),
            ours(depths[1], Precision::Exact),
            all_moves,
            eight_lines,
        ])
    }
}
