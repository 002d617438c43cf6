//! Prints the bench signature at the depth that is given, with the fastest kernel. It needs only the
//! engine, which has no C in it, so it is easy to build for other processors and for WebAssembly.

use plydepth_engine::Depth;
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::{AllMoves, Precision, Request, benchmark};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let depth: Depth = std::env::args().nth(1).ok_or("usage: signature DEPTH")?.parse()?;
    let instructions = InstructionSet::best();
    let mut search = AllMoves::new(&Network::embedded(), instructions)?;
    let request = Request { precision: Precision::Coarse, ..Request::exact(depth) };
    let started = std::time::Instant::now();
    let totals = benchmark::run(&mut search, request);
    println!("kernel: {}", instructions.name());
    println!("nodes/second: {:.0}", totals.nodes as f64 / started.elapsed().as_secs_f64());
    println!("signature: {:08x}", totals.signature);
    Ok(())
}
