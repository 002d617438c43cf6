use std::path::PathBuf;

use anyhow::Result;
use plydepth::Depth;
use plydepth::book::{AUTOMATIC_BONUS, PlayOptions};

use crate::args::output::ReportArgs;
use crate::args::position::FenArgs;
use crate::args::request;
use crate::args::search::NetArgs;
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth bestmove startpos --moves e4 c5 --book masters.book
  plydepth bestmove '1. d4 d5' --opening-book masters.bin --seed 7 --format json")]
pub struct Args {
    #[command(flatten)]
    position: FenArgs,
    /// An extended book, whose bonuses guide the search
    #[arg(long, value_name = "BOOK")]
    book: Option<PathBuf>,
    /// A Polyglot book, whose moves are played at once
    #[arg(long, value_name = "FILE")]
    opening_book: Option<PathBuf>,
    /// The least bonus that is played without search; above 50, none is
    #[arg(long, value_name = "CP", default_value_t = AUTOMATIC_BONUS, value_parser = clap::value_parser!(i32).range(1..))]
    automatic: i32,
    /// Decides which move of the opening book is drawn
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Search to this depth [default: 16, without another limit]
    #[arg(short, long, value_name = "D")]
    depth: Option<Depth>,
    /// Search so many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search for so many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    net: NetArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let position = args.position.position()?;
    let mut request = request(&[&args.net]);
    request.book.clone_from(&args.book);
    let job = request.open()?;
    let output =
        args.report.create(&[&job.inputs(), args.opening_book.as_slice()].concat(), console)?;
    let mut options = PlayOptions::default();
    options.depth = args.depth;
    options.nodes = args.nodes;
    options.movetime = args.movetime;
    options.seed = args.seed;
    let best = job.best_move(
        &position,
        args.opening_book.as_deref(),
        Some(args.automatic),
        &options,
        &console.monitor,
    )?;
    Ok(output.finish_with(args.report.either(format_args!("{best}\n"), &best))?)
}
