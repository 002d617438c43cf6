use anyhow::{Result, bail};
use plydepth::Item;
use plydepth::internal::game_json;

use crate::console;
use crate::input::{InputArgs, say_counts};
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth games games.pgn --format jsonl
  plydepth games archive.zip --player Carlsen --since 2020 --format pgn -o carlsen.pgn")]
pub struct Args {
    #[arg(short, long, default_value = "jsonl")]
    format: Layout,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    Jsonl,
    /// Standard PGN in UTF-8, with the comments and variations
    Pgn,
}

pub fn run(args: &Args) -> Result<()> {
    let files = args.input.expanded()?;
    let mut output = args.output.open(&files)?;
    let mut reader = args.input.reader(&files);
    let outcome = reader.by_ref().try_for_each(|item| {
        match (item?, args.format) {
            (Item::Game(game), Layout::Jsonl) => game_json(&mut output, &game)?,
            (Item::Game(game), Layout::Pgn) => output.write_all(game.pgn().as_bytes())?,
            (Item::Warning(warning), _) => console::warn(&warning),
            (Item::Position(position, _), _) => {
                bail!(
                    "no game but the position {}; `analyze` reads lists of positions",
                    position.fen()
                );
            }
            _ => {}
        }
        Ok(())
    });
    say_counts(reader.counts());
    outcome?;
    Ok(output.flush()?)
}
