use anyhow::Result;
use plydepth::internal::position_table;
use plydepth::{Analyzer, Position};

use crate::options::{self, EngineArgs, SearchArgs, TextOrJson};
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth position '4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16'
  plydepth position startpos --moves e4 e5 Nf3 --depth 16 --format json")]
pub struct Args {
    /// The position in quotes, or startpos
    fen: String,
    /// Play these moves first, in SAN or UCI notation; repetitions count them
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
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
    let mut position = Position::from_fen(&options::fen(&args.fen))?;
    for text in args.moves.iter().flat_map(|moves| moves.split_whitespace()) {
        position.play(text)?;
    }
    let mut output = args.output.open(&[])?;
    let record = Analyzer::new(args.engine.apply(args.search.settings()?))?.position(&position)?;
    match args.format {
        TextOrJson::Text => write!(output, "{}", position_table(&record))?,
        TextOrJson::Json => writeln!(output, "{}", serde_json::to_string(&record)?)?,
    }
    Ok(output.flush()?)
}
