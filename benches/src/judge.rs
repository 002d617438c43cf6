//! What moves lose in the eyes of a deep peer.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use plydepth::{Depth, Position, Settings};
use plydepth_input::prelude::*;
use shakmaty::Move;

use crate::ledger::Ledger;
use crate::sample::{Decision, analyse};
use crate::{Peer, from_root};

/// So many moves are judged between two saves.
const BATCH: usize = 32;

#[derive(clap::Args)]
pub struct Judge {
    #[command(flatten)]
    peer: Peer,
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
    /// Keeps the peer's answers
    #[arg(long, default_value = "target/judged.jsonl", value_parser = from_root)]
    ledger: PathBuf,
}

impl Judge {
    /// Returns the points that each move loses, in the order of the moves.
    pub fn points_lost(&self, moves: &[(Position, Move)]) -> Result<Vec<f64>> {
        let key = |(position, played): &(Position, Move)| {
            format!("{} {} {}", position.fen(), position.san(*played), self.nodes)
        };
        let settings =
            Settings::default().depth(Depth::new(1)?).judge(self.peer.engine(), self.nodes);
        let mut ledger = Ledger::open(&self.ledger)?;
        let mut new: Vec<_> =
            moves.iter().filter(|pair| ledger.get(&key(pair)).is_none()).collect();
        let mut seen = HashSet::new();
        new.retain(|pair| seen.insert(key(pair)));
        for batch in new.chunks(BATCH) {
            let decision = |(position, played): &&(Position, Move)| Decision {
                position: position.clone(),
                played: Some(*played),
                ..Decision::default()
            };
            let records = analyse(&settings, &batch.iter().map(decision).collect::<Vec<_>>())?;
            for (pair, record) in batch.iter().zip(records) {
                ledger.put(
                    key(pair),
                    record.context.judged.context("the peer gave no value")?.points_lost,
                )?;
            }
        }
        moves.iter().map(|pair| ledger.get(&key(pair)).context("a move was not judged")).collect()
    }
}
