use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use plydepth::Pool;
use plydepth::internal::knowledge::write_atomically;
use plydepth_study::HoldOut;

use crate::corpus::{ChoiceArgs, Purpose};
use crate::output::check_target;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth analyze club.pgn --blind --plies 17- --format jsonl -o club.jsonl --resume
  plydepth fit club.jsonl -o club.json
  plydepth fit items.csv --unit 1 --responses responses.csv -o test.json")]
pub struct Args {
    /// The model, for --model
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What is kept out of the fit, to judge it on
    #[arg(long, value_name = "PART", default_value = "games")]
    hold_out: Part,
    /// Only the games of this pool of ratings: over-the-board or online
    #[arg(long, value_name = "POOL")]
    pool: Option<Pool>,
    #[command(flatten)]
    choices: ChoiceArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    Nothing,
    /// A fifth of the games, or of a test's items
    Games,
    /// A fifth of the players as well
    Players,
}

pub fn run(args: &Args) -> Result<()> {
    check_target(&args.output, &args.choices.files()?)?;
    let hold_out = match args.hold_out {
        Part::Nothing => HoldOut::Nothing,
        Part::Games => HoldOut::Games,
        Part::Players => HoldOut::Players,
    };
    let fit = plydepth_study::fit(
        &args.choices.gather(Purpose::Fitting(hold_out), args.pool)?,
        hold_out,
    )?;
    write_atomically(&args.output, |file| file.write_all(fit.model.text().as_bytes()))?;
    Ok(write!(io::stdout(), "{fit}")?)
}
