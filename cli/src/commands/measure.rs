use std::path::PathBuf;

use anyhow::Result;
use plydepth::Model;
use plydepth::internal::{Measuring, Tables};

use crate::console;
use crate::options::{MeasureArgs, UnitArgs};
use crate::output::OutputArgs;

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

pub fn run(args: &Args) -> Result<()> {
    let inputs: Vec<PathBuf> = args.model.iter().chain([&args.file]).cloned().collect();
    let (mut output, unit) = (args.output.open(&inputs)?, args.unit.unit);
    let forecast = args.model.as_ref().map(Model::open).transpose()?.zip(args.rating);
    if let Some((model, rating)) = &forecast {
        let caveats = [model.caveat_for(&Tables::method(unit)), model.caveat_at(*rating)];
        caveats.iter().flatten().for_each(|caveat| console::warn(caveat));
    }
    let measuring = Measuring { parameters: args.measures.parameters()?, forecast };
    measuring.run(Tables::open(&args.file, unit)?, &mut output)?;
    Ok(output.flush()?)
}
