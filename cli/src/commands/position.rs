use anyhow::Result;
use plydepth::Analyzer;
use plydepth::internal::position_table;

use crate::options::{EngineArgs, FenArgs, SearchArgs, TextOrJson};
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth position '4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16'
  plydepth position startpos --moves e4 e5 Nf3 --depth 16 --format json")]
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
}

pub fn run(args: &Args) -> Result<()> {
    let position = args.position.position()?;
    let record = Analyzer::new(args.engine.apply(args.search.settings()?))?.position(&position)?;
    let text = args.format.either(&position_table(&record), &record)?;
    args.output.write_whole(&args.search.files(), &text)
}
