//! Whole commands on one thread, on the same plain PGN files.

use std::hint::black_box;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use plydepth::{Book, Monitor, Position, Source};
use plydepth_benches::process::{Cost, Ours};
use plydepth_input::prelude::*;

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN files of real games
    #[arg(required = true, value_parser = plydepth_benches::from_root)]
    games: Vec<PathBuf>,
    #[arg(long, default_value = "/usr/games/polyglot")]
    polyglot: PathBuf,
    #[command(flatten)]
    ours: Ours,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [all, tenth, book, bin] =
        ["all.pgn", "tenth.pgn", "book", "bin"].map(|name| folder.path().join(name));
    // PolyGlot stops at the first fault, so both get the games as plydepth writes them.
    let mut texts = Vec::new();
    let mut positions = Vec::new();
    Source::open(&arguments.games)?.games(&Monitor::default(), |game| {
        let ply = (game.number() % 60) as usize;
        positions.extend(game.decisions().nth(ply).filter(|_| texts.len() % 7 == 0).map(|at| at.0));
        texts.extend(game.tags().get("FEN").is_none().then(|| game.pgn()));
        Ok(())
    })?;
    for (path, step) in [(&all, 1), (&tenth, 10)] {
        let mut file = std::io::BufWriter::new(std::fs::File::create(path)?);
        texts.iter().step_by(step).try_for_each(|text| file.write_all(text.as_bytes()))?;
    }
    let build = |games: &Path| {
        Cost::of(arguments.ours.command().args(["book", "build"]).arg(games).arg("-o").arg(&book))
    };
    let small = build(&tenth)?;
    let large = build(&all)?;
    let mut peer = std::process::Command::new(&arguments.polyglot);
    peer.args(["make-book", "-max-ply", "60", "-min-game", "1", "-pgn"])
        .arg(&all)
        .arg("-bin")
        .arg(&bin);
    let theirs = Cost::of(&mut peer)?;

    let games = texts.len() as f64;
    println!(
        "{games} games: plydepth {large}; polyglot {theirs}; {:.1} times",
        theirs.seconds / large.seconds
    );
    let allowed = 10.0 * (60.0 * games).ln() / (6.0 * games).ln();
    println!(
        "A tenth: {small}; growth {:.1} times, n log n {allowed:.1}",
        large.seconds / small.seconds
    );
    println!("File: {} MB", std::fs::metadata(&book)?.len() / 1_000_000);
    probe(&book, &positions)
}

fn probe(file: &Path, positions: &[Position]) -> Result<()> {
    let started = Instant::now();
    let book = Book::open(file)?;
    println!("Opening it, with the checksum: {:.0} ms", 1000.0 * started.elapsed().as_secs_f64());
    let time = |name: &str, ask: &dyn Fn(&Position) -> usize| {
        let started = Instant::now();
        let moves: usize = positions.iter().map(|position| black_box(ask(position))).sum();
        let each = 1e6 * started.elapsed().as_secs_f64() / positions.len() as f64;
        println!("{name}: {each:.1} µs for each of {} positions, {moves} moves", positions.len());
        ensure!(moves >= positions.len(), "the positions are not in the book");
        Ok(())
    };
    time("Moves and bonuses", &|position| {
        let (_, tallies): (Vec<_>, Vec<_>) =
            book.tallies(position, book.knowledge().ageing()).into_iter().unzip();
        plydepth_knowledge::Formula::default().bonuses(&tallies).len()
    })?;
    time("With notation and each factor's part", &|position| book.probe(position).len())
}
