//! Reading beside `pgn-extract`, and memory at ten times the games.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use plydepth::{Item, Reader};
use plydepth_benches::process::{Cost, Ours};

const COUNTS: [usize; 2] = [10_000, 100_000];

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files with 100,000 games or more
    #[arg(required = true, value_parser = plydepth_benches::from_root)]
    games: Vec<PathBuf>,
    #[arg(long, default_value = "/usr/games/pgn-extract")]
    pgn_extract: PathBuf,
    #[command(flatten)]
    ours: Ours,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for count in COUNTS {
        let file = folder.path().join(format!("{count}.pgn"));
        write_games(&arguments.games, count, &file)?;
        let ours = |flags: &[&str]| Cost::of(arguments.ours.command().args(flags).arg(&file));
        let games = ours(&["games"])?;
        let peer = Cost::of(Command::new(&arguments.pgn_extract).args(["-s", "-Wuci"]).arg(&file))?;
        let analyze =
            ours(&["analyze", "--depth=2", "--format=jsonl", "--sample-positions=0.002"])?;
        let ratio = peer.seconds / games.seconds;
        println!(
            "{count} games: games {games}; pgn-extract {peer}; {ratio:.1} times; analyze {analyze}"
        );
    }
    Ok(())
}

fn write_games(sources: &[PathBuf], count: usize, path: &Path) -> Result<()> {
    let mut file = std::io::BufWriter::new(std::fs::File::create(path)?);
    let mut reader = Reader::open(sources);
    let mut written = 0;
    while written < count
        && let Some(item) = reader.next()
    {
        if let Item::Game(game) = item? {
            file.write_all(game.pgn().as_bytes())?;
            written += 1;
        }
    }
    ensure!(written == count, "there are only {written} games");
    Ok(file.flush()?)
}
