use std::io::{self, Write};

use anyhow::Result;
use plydepth::Depth;
use plydepth::internal::Benchmark;
use plydepth::internal::engine::nnue::kernel::InstructionSet;

use crate::options::NetArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plydepth bench\n  plydepth bench --kernel portable")]
pub struct Args {
    /// The tables' last column
    #[arg(short, long, value_name = "D", default_value_t = Benchmark::DEPTH)]
    depth: Depth,
    /// portable, avx2 or avx512 [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME", value_parser = kernel)]
    kernel: Option<InstructionSet>,
    #[command(flatten)]
    net: NetArgs,
}

fn kernel(name: &str) -> Result<InstructionSet, String> {
    let available = InstructionSet::available();
    let names: Vec<&str> = available.iter().map(|set| set.name()).collect();
    available
        .into_iter()
        .find(|set| set.name() == name)
        .ok_or(format!("this CPU runs {}", names.join(", ")))
}

pub fn run(args: &Args) -> Result<()> {
    let kernel = args.kernel.unwrap_or_else(InstructionSet::best);
    let settings = args.net.settings()?.depth(args.depth).instructions(kernel);
    let Benchmark { positions, nodes, seconds, signature } = Benchmark::run(&settings)?;
    let mut out = io::stdout();
    writeln!(out, "kernel: {}\nnet: {}", kernel.name(), settings.loaded_network().short_hash())?;
    writeln!(
        out,
        "positions: {positions}\ndepth: {}\nnodes: {nodes}\nseconds: {seconds:.3}",
        args.depth
    )?;
    Ok(writeln!(out, "nodes/second: {:.0}\nsignature: {signature:08x}", nodes as f64 / seconds)?)
}
