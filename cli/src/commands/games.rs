use anyhow::Result;
use plydepth::render::game_json;

use crate::args::output::OutputArgs;
use crate::args::source::InputArgs;
use crate::args::{choice, request};
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth games games.pgn --format jsonl
  plydepth games archive.zip --player Carlsen --since 2020 --format pgn -o carlsen.pgn")]
pub struct Args {
    /// [default: that of the output's name, or jsonl]
    #[arg(short, long, value_parser = choice::<GameFormat>())]
    format: Option<GameFormat>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Default, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum GameFormat {
    #[default]
    Jsonl,
    Pgn,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let job = request(&[&args.input]).open()?;
    let format = args.output.format(args.format)?;
    let mut output = args.output.create(&job.inputs(), console)?;
    job.source()?.games(&console.monitor, |game| match format {
        GameFormat::Jsonl => output.write(game_json(&game)),
        GameFormat::Pgn => output.write(game.pgn()),
    })?;
    Ok(output.finish()?)
}
