use anyhow::Result;
use plydepth::players::RateOptions;
use plydepth::render::CAUTION;

use crate::args::output::OutputArgs;
use crate::args::players::{ModelArgs, SamplingArgs};
use crate::args::search::BatchArgs;
use crate::args::source::SourceArgs;
use crate::args::{choice, request};
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth players tournament.pgn --min-choices 100
  plydepth players items.csv --unit 1 --responses responses.csv --model test.json --format csv

None of its figures is evidence of cheating.")]
pub struct Args {
    /// [default: that of the output's name, or text]
    #[arg(short, long, value_parser = choice::<TableFormat>())]
    format: Option<TableFormat>,
    #[command(flatten)]
    output: OutputArgs,
    /// Leave out players with fewer moves or answers
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_choices: usize,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    sampling: SamplingArgs,
    #[command(flatten)]
    search: BatchArgs,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Default, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum TableFormat {
    #[default]
    Text,
    Csv,
    Jsonl,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let job = request(&[&args.source, &args.search, &args.model]).open()?;
    let mut options = RateOptions::default();
    options.min_choices = args.min_choices;
    options.sampling = args.sampling.sampling();
    let inputs = [&job.inputs(), options.sampling.responses.as_slice()];
    let format = args.output.format(args.format)?;
    let output = args.output.create(&inputs.concat(), console)?;
    let ratings = job.rate_players(options, &console.monitor)?;
    ratings.positions.iter().for_each(|positions| console.say(positions));
    let text = match format {
        TableFormat::Text => return Ok(output.finish_with(ratings.to_string())?),
        TableFormat::Csv => ratings.players.csv(),
        TableFormat::Jsonl => ratings.players.json_lines(),
    };
    console.say(CAUTION);
    Ok(output.finish_with(text)?)
}
