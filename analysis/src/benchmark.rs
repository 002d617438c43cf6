//! The search's speed, and a signature that changes whenever any cell of a table does.

use std::time::Instant;

use plydepth_engine::Depth;
use plydepth_input::{Item, Reader};

use crate::{Analyzer, Error, Settings};

/// The outcome of searching a fixed set of positions on one thread.
pub struct Benchmark {
    /// How many.
    pub positions: usize,
    /// In all.
    pub nodes: u64,
    /// The time that they took, measures included.
    pub seconds: f64,
    /// A checksum of every move, value and node count.
    pub signature: u32,
}

impl Benchmark {
    /// The depth of the signatures in commit messages.
    pub const DEPTH: Depth = Depth::clamped(12);

    /// # Errors
    /// If there is no memory for the search.
    pub fn run(settings: &Settings) -> Result<Self, Error> {
        let mut analyzer = Analyzer::new(settings.clone())?;
        let (mut checksum, mut positions, mut nodes) = (crc32fast::Hasher::new(), 0, 0);
        let started = Instant::now();
        for item in Reader::from_bytes("benchmark", include_bytes!("benchmark.epd").as_slice())? {
            let Item::Position(position, _) = item? else { continue };
            let record = analyzer.position(&position)?;
            checksum.update(&record.nodes.to_le_bytes());
            for row in &record.moves {
                checksum.update(row.uci.as_bytes());
                row.values.iter().for_each(|value| checksum.update(&value.0.to_le_bytes()));
            }
            positions += 1;
            nodes += record.nodes;
        }
        Ok(Self {
            positions,
            nodes,
            seconds: started.elapsed().as_secs_f64(),
            signature: checksum.finalize(),
        })
    }
}
