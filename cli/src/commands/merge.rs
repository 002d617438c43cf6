use std::path::PathBuf;

use anyhow::Result;

use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:
  plydepth analyze games.pgn --format csv --shard 1/2 -o part-1.jsonl
  plydepth analyze games.pgn --format csv --shard 2/2 -o part-2.jsonl
  plydepth merge part-*.jsonl -o games.csv")]
pub struct Args {
    /// Every shard of one run, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    Ok(plydepth_runs::merge(&args.files, args.output.path(&args.files)?)?)
}
