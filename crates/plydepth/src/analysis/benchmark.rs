//! The search's speed, and a signature that changes whenever any cell of a table does.

use std::time::Instant;

use plydepth_engine::nnue::kernel::InstructionSet;

use crate::{Analyzer, Depth, Error, Item, Monitor, Reader, Settings};

/// The instruction sets that this CPU can search with, slowest first. All give the same tables.
pub fn kernels() -> Vec<&'static str> {
    InstructionSet::available().into_iter().map(InstructionSet::name).collect()
}

/// The outcome of searching a fixed set of positions on one thread.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Benchmark {
    /// One of [`kernels`].
    pub kernel: &'static str,
    /// The start of the network's SHA-256.
    pub net: String,
    /// The tables' last column.
    pub depth: Depth,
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
    /// Commit messages state the signature of the default settings.
    ///
    /// # Errors
    /// If there is no memory for the search.
    pub fn run(settings: &Settings, monitor: &Monitor) -> Result<Self, Error> {
        let mut analyzer = Analyzer::with_monitor(settings.clone(), monitor)?;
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
            kernel: settings.instructions.name(),
            net: settings.loaded_network().short_hash().to_owned(),
            depth: settings.last_depth(),
            positions,
            nodes,
            seconds: started.elapsed().as_secs_f64(),
            signature: checksum.finalize(),
        })
    }
}
