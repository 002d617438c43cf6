//! Our puzzles before a deep peer.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plydepth::uci::Client;
use plydepth::{Depth, Item, Position, Reader, Tags};
use plydepth_benches::Peer;
use plydepth_input::prelude::*;

#[derive(clap::Args)]
pub struct Sample {
    /// A list of positions
    #[arg(value_parser = plydepth_benches::from_root)]
    file: PathBuf,
    #[arg(long, default_value_t = 100)]
    positions: usize,
}

impl Sample {
    fn draw(&self) -> Result<Vec<(Position, Tags)>> {
        let mut all = Vec::new();
        for item in Reader::open([&self.file]) {
            if let Item::Position(position, tags) = item? {
                all.push((position, tags));
            }
        }
        ensure!(all.len() >= self.positions, "there are only {} positions", all.len());
        fastrand::Rng::with_seed(1).shuffle(&mut all);
        all.truncate(self.positions);
        Ok(all)
    }
}

/// Of `plydepth puzzles --format epd`.
pub fn agreement(sample: &Sample, peer: &Peer, depth: u32) -> Result<()> {
    let (mut engine, mut agreed) = (Client::start(&peer.engine())?, 0);
    for (position, tags) in sample.draw()? {
        let last = engine.rankings_by_depth(&position, Depth::new(depth)?, 1)?.pop();
        let best =
            last.and_then(|last| last.moves.into_iter().next()).context("the peer gave no move")?;
        let theirs = position.read_move(&best.0)?;
        let ours = tags.get("bm").context("a position has no bm")?;
        if ours.split(' ').any(|own| position.read_move(own).is_ok_and(|own| own == theirs)) {
            agreed += 1;
        } else {
            println!("{}: ours {ours}, the peer's {}", position.fen(), position.san(theirs));
        }
    }
    println!("{} at depth {depth} agrees with {agreed} of {}", engine.name(), sample.positions);
    Ok(())
}
