use std::path::PathBuf;

use anyhow::Result;
use plydepth::internal::measure_tables;

use crate::options::MeasureArgs;
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"values":[[10,-40],[0,25]]}' | plydepth measure -
  plydepth measure tables.jsonl --scale 0.5"#)]
pub struct Args {
    /// JSON lines: {"values":[[…],…]} with a row for each option, or saved analysis; - is standard input
    file: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    measures: MeasureArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let mut output = args.output.open(std::slice::from_ref(&args.file))?;
    measure_tables(&args.file, &args.measures.parameters()?, &mut output)?;
    Ok(output.flush()?)
}
