use std::io::{self, Write};

use anyhow::Result;
use plydepth::Position;
use plydepth::internal::engine::Board;
use plydepth::internal::engine::board::perft;

use crate::options;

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
    let position = Position::from_fen_for_perft(&options::fen(&args.fen))?;
    let board = Board::from(position.chess());
    let Some(rest) = args.depth.checked_sub(1) else {
        return Ok(writeln!(io::stdout(), "1")?);
    };
    let mut total = 0;
    for chess_move in board.legal_moves() {
        let count = perft(&board.after(chess_move), rest);
        writeln!(io::stdout(), "{}: {count}", position.uci(board.export(chess_move)))?;
        total += count;
    }
    Ok(writeln!(io::stdout(), "{total}")?)
}
