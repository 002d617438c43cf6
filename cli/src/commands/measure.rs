use std::path::PathBuf;

use anyhow::Result;
use plydepth::render::json_line;
use plydepth::request::Rating;

use crate::args::output::OutputArgs;
use crate::args::request;
use crate::args::search::{MeasureArgs, UnitArgs};
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"values":[[10,-40],[0,25]]}' | plydepth measure -
  plydepth measure tables.jsonl --scale 0.5
  plydepth measure items.csv --unit 1 --model test.json --rating 1600"#)]
pub struct Args {
    /// JSON lines of {"values":[[…],…]} with a row for each option, saved analysis, or CSV of item,
    /// option, depth and value; - is standard input
    file: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    measures: MeasureArgs,
    #[command(flatten)]
    unit: UnitArgs,
    /// A model from `fit --responses`, for each item's response curve
    #[arg(long, value_name = "FILE", requires = "rating")]
    model: Option<PathBuf>,
    /// The rating whose choices that model is to forecast
    #[arg(long, value_name = "R", requires = "model")]
    rating: Option<u16>,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let mut request = request(&[&args.measures]);
    request.files = vec![args.file.clone()];
    request.model.clone_from(&args.model);
    request.rating = args.rating.map(Rating::Fixed);
    let job = request.open()?;
    let mut output = args.output.create(&job.inputs(), console)?;
    job.measure(args.unit.unit, &console.monitor, |measured| output.write(json_line(&measured)))?;
    Ok(output.finish()?)
}
