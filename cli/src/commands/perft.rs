use std::io::{self, Write};

use anyhow::Result;
use plydepth::Position;
use plydepth::analysis::perft;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  plydepth perft startpos 6")]
pub struct Args {
    /// The position in quotes, or startpos
    fen: String,
    /// In plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let fen = if args.fen == "startpos" { &Position::default().fen() } else { &args.fen };
    let mut total = u64::from(args.depth == 0);
    for (uci, count) in perft(fen, args.depth)?.filter(|_| args.depth > 0) {
        writeln!(io::stdout(), "{uci}: {count}")?;
        total += count;
    }
    Ok(writeln!(io::stdout(), "{total}")?)
}
