use anyhow::Result;
use plydepth::Depth;
use plydepth::puzzles::{PuzzleOptions, find};
use plydepth::render::PuzzleFormat;

use crate::args::choice;
use crate::args::output::OutputArgs;
use crate::args::players::ModelArgs;
use crate::args::search::BatchArgs;
use crate::args::source::SourceArgs;
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth puzzles games.pgn -o puzzles.pgn
  plydepth puzzles games.pgn --player Fischer --min-hazard 0.3 --format csv")]
pub struct Args {
    /// [default: that of the output's name, or pgn]
    #[arg(short, long, value_parser = choice::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
    #[command(flatten)]
    output: OutputArgs,
    /// The depth of the search that confirms a puzzle [default: 4 more than the first]
    #[arg(long, value_name = "D")]
    confirm_depth: Option<Depth>,
    /// The least hazard, from 0 to 1: how likely a natural move is to be a mistake
    #[arg(long, value_name = "X", value_parser = share)]
    min_hazard: Option<f64>,
    /// The greatest
    #[arg(long, value_name = "X", value_parser = share)]
    max_hazard: Option<f64>,
    /// The least steady difficulty, from 0 to 1
    #[arg(long, value_name = "X", value_parser = share)]
    min_difficulty: Option<f64>,
    /// The greatest
    #[arg(long, value_name = "X", value_parser = share)]
    max_difficulty: Option<f64>,
    /// The least puzzle rating: that of a player with an even chance to find the move in a game
    #[arg(long, value_name = "R")]
    min_puzzle_rating: Option<u16>,
    /// The greatest
    #[arg(long, value_name = "R")]
    max_puzzle_rating: Option<u16>,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    search: BatchArgs,
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (source, settings, mut options) =
        (args.source.source()?, args.search.settings()?, PuzzleOptions::default());
    (options.confirm_depth, options.model) = (args.confirm_depth, args.model.open()?);
    (options.min_hazard, options.max_hazard) = (args.min_hazard, args.max_hazard);
    (options.min_difficulty, options.max_difficulty) = (args.min_difficulty, args.max_difficulty);
    (options.min_puzzle_rating, options.max_puzzle_rating) =
        (args.min_puzzle_rating, args.max_puzzle_rating);
    let inputs = [&source.files(), &settings.files(), args.model.model.as_slice()].concat();
    let (mut output, format) = (
        args.output.create(&inputs, console)?.keep_if_unfinished(),
        args.output.format(args.format),
    );
    let (mut header, mut written) = (format.header(), 0);
    let candidates = find(&source, &settings, &options, &console.monitor, |puzzle| {
        written += 1;
        output.write(std::mem::take(&mut header) + &format.text(&puzzle))
    })?;
    let summary = format!("{written} puzzles from {candidates} candidates");
    if written == 0 {
        console.say(summary);
    } else {
        console.tell(summary);
    }
    Ok(output.finish_with(header)?)
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("give a number from 0 to 1")
}
