use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use plydepth::Pool;
use plydepth::players::{FitOptions, HoldOut};

use crate::args::players::SamplingArgs;
use crate::args::search::BatchArgs;
use crate::args::source::SourceArgs;
use crate::args::{choice, request};
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth analyze club.pgn --no-review --plies 17- --format jsonl -o club.jsonl --resume
  plydepth fit club.jsonl -o club.json
  plydepth fit items.csv --unit 1 --responses responses.csv -o test.json")]
pub struct Args {
    /// The model, for --model
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What is kept out of the fit, to judge it on: a fifth of the games, or of the players as well
    #[arg(long, value_name = "PART", default_value = "games", value_parser = choice::<HoldOut>())]
    hold_out: HoldOut,
    /// Only the games of this pool of ratings
    #[arg(long, value_name = "POOL", value_parser = choice::<Pool>())]
    pool: Option<Pool>,
    /// Go on from this model, which counts as the moves that it was fitted to
    #[arg(long, value_name = "FILE", conflicts_with = "responses")]
    prior: Option<PathBuf>,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    search: BatchArgs,
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let mut request = request(&[&args.source, &args.search]);
    request.pool = args.pool;
    let mut options = FitOptions::default();
    options.hold_out = args.hold_out;
    options.sampling = args.sampling.sampling();
    options.prior.clone_from(&args.prior);
    let fit = request.open()?.fit(options, &args.output, &console.monitor)?;
    fit.positions.iter().for_each(|positions| console.say(positions));
    Ok(write!(console.stdout(), "{fit}")?)
}
