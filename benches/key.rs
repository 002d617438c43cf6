//! Makes a judge's key, or goes on with one that was interrupted.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use plydepth_benches::{Peer, from_root, key};
use plydepth_uci::client::Engine;

const NODES: u64 = 2_000_000;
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
    #[arg(short, long, value_parser = from_root)]
    output: PathBuf,
}

fn main() -> Result<()> {
    let Some(arguments) = plydepth_benches::arguments::<Arguments>() else { return Ok(()) };
    let mut judge = Engine::start(&arguments.judge.engine())?;
    let mut file = File::options().create(true).append(true).open(&arguments.output)?;
    if file.metadata()?.len() == 0 {
        writeln!(file, "# plydepth key 1: {}, {LINES} lines, {NODES} nodes", judge.name())?;
    }
    let known = key::read(&arguments.output)?;
    let positions = key::candidates(&arguments.games, !arguments.tuning)?;
    for (checksum, position) in positions.iter().take(arguments.positions) {
        if !known.contains_key(checksum) {
            let ranking = judge.ranking(position, NODES, LINES)?.into_iter();
            let ranking = ranking.map(|(ranked, value)| (position.uci(ranked), value)).collect();
            file.write_all(key::line(*checksum, &ranking).as_bytes())?;
        }
    }
    Ok(())
}
