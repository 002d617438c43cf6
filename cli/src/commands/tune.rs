use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use plydepth::Depth;
use plydepth::tune::TuneOptions;

use crate::args::request;
use crate::args::search::{NetArgs, ThreadArgs};
use crate::args::source::SourceArgs;
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Example:
  plydepth tune masters.pgn.zst --min-rating 2500 -o masters.nnue
  plydepth bestmove startpos --net masters.nnue")]
pub struct Args {
    /// The tuned network, for --net
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many positions to tune on; a quarter as many are held out
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// The depth of the search that is to predict the moves
    #[arg(short, long, value_name = "D", default_value = "1")]
    depth: Depth,
    /// How often the positions are searched and the weights fitted
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Games against the untuned network, to measure strength; 0 for none
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: usize,
    /// Nodes for each move of those games
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    net: NetArgs,
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let job = request(&[&args.source, &args.threads, &args.net]).open()?;
    let mut options = TuneOptions::default();
    options.positions = args.positions as usize;
    options.depth = args.depth;
    options.rounds = args.rounds;
    let tuned = job.tune(&options, &args.output, &console.monitor)?;
    write!(console.stdout(), "{}", tuned.report)?;
    if let Some(score) = tuned.play(args.games, args.nodes, &console.monitor)? {
        write!(
            console.stdout(),
            "\nThe tuned network is first, at {} nodes a move.\n{score}",
            args.nodes
        )?;
    }
    Ok(())
}
