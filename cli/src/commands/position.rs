use anyhow::{Result, ensure};
use plydepth::internal::position_table;

use crate::options::{EngineArgs, FenArgs, RepeatArgs, SearchArgs, TextOrJson};
use crate::output::OutputArgs;
use crate::players::ForecastArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth position '4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16'
  plydepth position startpos --moves e4 e5 Nf3 --depth 16 --format json
  plydepth position '1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4' --rating 1600 --repeats 5")]
pub struct Args {
    #[command(flatten)]
    position: FenArgs,
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    repeats: RepeatArgs,
    #[command(flatten)]
    forecast: ForecastArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let position = args.position.position()?;
    ensure!(!args.forecast.is_own(), "a position has no rating of its own; give --rating a number");
    let settings = args.repeats.apply(args.engine.apply(args.search.settings()?));
    let record = args.forecast.analyzer(settings)?.position(&position)?;
    let text = args.format.either(&position_table(&record), &record)?;
    args.output
        .write_whole(&[&args.search.files(), args.forecast.file().as_slice()].concat(), &text)
}
