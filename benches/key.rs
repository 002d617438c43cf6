//! Makes a judge's key, on all cores, or goes on with one that was interrupted.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use plydepth::uci::Client;
use plydepth_benches::{Peer, from_root, key};
use rayon::prelude::*;

const LINES: usize = 8;

#[derive(clap::Parser)]
struct Arguments {
    /// PGN files of real games
    #[arg(required = true, value_parser = from_root)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    judge: Peer,
    /// Draw from the games that networks are trained on, instead of the test games
    #[arg(long)]
    tuning: bool,
    #[arg(long)]
    positions: usize,
    /// How many nodes to search in each position
    #[arg(long, default_value_t = 2_000_000)]
    nodes: u64,
    #[arg(short, long, value_parser = from_root)]
    output: PathBuf,
}

fn main() -> Result<()> {
    let Some(arguments) = plydepth_benches::arguments::<Arguments>() else { return Ok(()) };
    let name = Client::start(&arguments.judge.engine())?.name().to_owned();
    let mut file = File::options().create(true).append(true).open(&arguments.output)?;
    if file.metadata()?.len() == 0 {
        writeln!(file, "# plydepth key 1: {name}, {LINES} lines, {} nodes", arguments.nodes)?;
    }
    let known = key::read(&arguments.output)?;
    let positions = key::candidates(&arguments.games, !arguments.tuning)?;
    let missing =
        positions.iter().take(arguments.positions).filter(|(sum, _)| !known.contains_key(sum));
    let missing = Mutex::new(missing);
    let file = &file;
    let next = || missing.lock().unwrap_or_else(PoisonError::into_inner).next();
    (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
        let mut judge = Client::start(&arguments.judge.engine())?;
        while let Some((checksum, position)) = next() {
            let ranking = judge.ranking(position, arguments.nodes, LINES)?.moves;
            { file }.write_all(key::line(*checksum, &ranking).as_bytes())?;
        }
        Ok(())
    })
}
