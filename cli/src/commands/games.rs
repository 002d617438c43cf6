use std::path::PathBuf;

use anyhow::{Result, bail};
use plydepth::internal::game_json;
use plydepth::{Item, Reader};

use crate::console;
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  plydepth games games.pgn --format jsonl")]
pub struct Args {
    /// PGN files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(short, long, default_value = "jsonl", value_parser = ["jsonl"])]
    format: String,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let mut output = args.output.open(&args.files)?;
    for item in Reader::open(&args.files) {
        match item? {
            Item::Game(game) => game_json(&mut output, &game)?,
            Item::Warning(warning) => console::warn(&warning),
            Item::Position(position, _) => {
                bail!(
                    "no game but the position {}; `analyze` reads lists of positions",
                    position.fen()
                );
            }
            _ => {}
        }
    }
    Ok(output.flush()?)
}
