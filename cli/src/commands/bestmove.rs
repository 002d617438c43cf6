use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use plydepth::internal::book::{AUTOMATIC_BONUS, Books, OpeningBook};
use plydepth::internal::choose;
use plydepth::internal::engine::search::{Limits, Player, Time};
use plydepth::{Book, Depth};

use crate::options::{FenArgs, NetArgs, TextOrJson};
use crate::output::OutputArgs;

const DEFAULT_DEPTH: Depth = Depth::clamped(16);
const HASH_BYTES: usize = 16 << 20;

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
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    net: NetArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let position = args.position.position()?;
    let books = Books {
        opening: args.opening_book.as_deref().map(OpeningBook::open).transpose()?,
        extended: args.book.as_ref().map(Book::open).transpose()?,
        automatic: args.automatic,
    };
    let is_limited = args.nodes.is_some() || args.movetime.is_some();
    let limits = Limits {
        depth: args.depth.or((!is_limited).then_some(DEFAULT_DEPTH)),
        nodes: args.nodes,
        time: args.movetime.map(|time| Time::Fixed(Duration::from_millis(time.into()))),
        ..Limits::default()
    };
    let mut player = Player::new(&args.net.settings()?.loaded_network(), HASH_BYTES, 1)?;
    let choice = choose(&mut player, &books, &position, &limits, args.seed)
        .with_context(|| format!("there is no legal move in {}", position.fen()))?;
    let inputs = [args.book.clone(), args.opening_book.clone(), args.net.file()];
    let inputs: Vec<PathBuf> = inputs.into_iter().flatten().collect();
    args.output.write_whole(&inputs, &args.format.either(&format!("{choice}\n"), &choice)?)
}
