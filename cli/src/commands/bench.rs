use std::io::Write;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use plydepth::analysis::{Benchmark, kernels};
use plydepth::{Depth, Settings};

use crate::args::request;
use crate::args::search::NetArgs;
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plydepth bench\n  plydepth bench --kernel portable")]
pub struct Args {
    /// The tables' last column
    #[arg(short, long, value_name = "D", default_value_t = Settings::DEFAULT_DEPTH)]
    depth: Depth,
    /// The instruction set [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(kernels()))]
    kernel: Option<String>,
    #[command(flatten)]
    net: NetArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let mut settings = request(&[&args.net]).open()?.settings().clone().depth(args.depth);
    if let Some(kernel) = &args.kernel {
        settings = settings.kernel(kernel)?;
    }
    let Benchmark { kernel, net, depth, positions, nodes, seconds, signature, .. } =
        Benchmark::run(&settings, &console.monitor)?;
    let mut out = console.stdout();
    writeln!(out, "kernel: {kernel}\nnet: {net}\npositions: {positions}\ndepth: {depth}")?;
    writeln!(out, "nodes: {nodes}\nseconds: {seconds:.3}")?;
    Ok(writeln!(out, "nodes/second: {:.0}\nsignature: {signature:08x}", nodes as f64 / seconds)?)
}
