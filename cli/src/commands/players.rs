use anyhow::{Result, ensure};
use plydepth_study::{CAUTION, footnote, players};

use crate::console;
use crate::corpus::{ChoiceArgs, Purpose};
use crate::output::OutputArgs;
use crate::players::ModelArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth players tournament.pgn --min-choices 100
  plydepth players items.csv --unit 1 --responses responses.csv --model test.json --format csv

None of its figures is evidence of cheating.")]
pub struct Args {
    #[arg(short, long, default_value = "text")]
    format: Layout,
    #[command(flatten)]
    output: OutputArgs,
    /// Leave out players with fewer moves or answers
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_choices: usize,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    choices: ChoiceArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    Text,
    Csv,
    Jsonl,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = [&args.choices.files()?, args.model.model.as_slice()].concat();
    args.output.path(&inputs)?;
    let choices = args.choices.gather(Purpose::Judging(args.model.open()?), args.model.pool)?;
    let table = players(&choices, args.min_choices);
    ensure!(!table.is_empty(), "nobody has {} choices or more", args.min_choices);
    let text = match args.format {
        Layout::Text => {
            return args
                .output
                .write_whole(&inputs, &format!("{}\n{}", table.text(), footnote(&choices)));
        }
        Layout::Csv => table.csv(),
        Layout::Jsonl => table.json_lines(),
    };
    console::say(CAUTION);
    args.output.write_whole(&inputs, &text)
}
