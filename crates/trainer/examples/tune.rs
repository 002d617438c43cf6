//! Tunes the search's parameters on a judge's key. docs/search.md gives the command.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use plydepth_engine::Depth;
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::search::AllMoves;
use plydepth_trainer::tuner::{Tuner, current_values};
use plydepth_trainer::{key, sacrifices, write_file};

#[derive(Parser)]
struct Arguments {
    /// The PGN files that the key was made from
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long, default_value = "benches/keys/tuning.key")]
    key: PathBuf,
    /// Lichess's puzzles, with the columns FEN, Solution, Rating and Themes
    #[arg(long)]
    puzzles: PathBuf,
    /// A network to use instead of the embedded one
    #[arg(long)]
    net: Option<PathBuf>,
    #[arg(long, default_value = "10")]
    depth: Depth,
    /// The mean nodes that a position may take
    #[arg(long, default_value_t = 60_000.0)]
    budget: f64,
    /// How often to go through the key
    #[arg(long, default_value_t = 0)]
    passes: u32,
    /// The learning rate of the first pass, which then falls
    #[arg(long, default_value_t = 0.002)]
    rate: f64,
    /// The values to start from, if it exists, and to write after each pass
    #[arg(long)]
    values: PathBuf,
    /// In the end, measure the values with these changes: NAME=VALUE,…, or none; may be repeated
    #[arg(long)]
    measure: Vec<String>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let network = arguments
        .net
        .as_deref()
        .map(Network::from_file)
        .transpose()
        .map_err(|cause| anyhow!(cause))?;
    let mut tuner = Tuner {
        search: AllMoves::new(
            &network.map_or_else(Network::embedded, Arc::new),
            InstructionSet::best(),
        )?,
        judged: key::judged(&arguments.key, &arguments.games, false)?,
        puzzles: sacrifices::read(&arguments.puzzles, false)?,
        depth: arguments.depth,
        values: current_values(),
    };
    ensure!(!tuner.puzzles.is_empty(), "there is no hard sacrifice among the puzzles");
    let read = |tuner: &mut Tuner, text: &str| {
        tuner.read(text).map_err(|line| anyhow!("{line:?} sets no parameter"))
    };
    if arguments.values.exists() {
        read(&mut tuner, &std::fs::read_to_string(&arguments.values)?)?;
    }
    let mut rng = fastrand::Rng::with_seed(key::checksum(&tuner.text()));
    for pass in 0..arguments.passes {
        let rate =
            arguments.rate * f64::from(arguments.passes - pass) / f64::from(arguments.passes);
        let [misorder, nodes, missed] = tuner.pass(arguments.budget, rate, &mut rng);
        write_file(&arguments.values, tuner.text().as_bytes())?;
        println!("pass {}: misorder {misorder:.2}, {nodes:.0} nodes, {missed:.3} missed", pass + 1);
    }
    let values = tuner.values.clone();
    for changes in &arguments.measure {
        tuner.values.clone_from(&values);
        read(&mut tuner, &changes.replace("none", "").replace(',', "\n"))?;
        println!("{changes}");
        let marks = tuner.measure();
        let solved = tuner.solved();
        for ((mark, solved), depth) in marks.into_iter().zip(solved).zip(1..).skip(5) {
            let time = 1000.0 * mark.seconds / mark.positions;
            let nodes = mark.nodes / mark.positions;
            println!(
                "  depth {depth}: {time:.1} ms, {nodes:.0} nodes, misorder {:.2}, regret {:.2}, {solved:.3} solved",
                mark.misorder(),
                mark.regret()
            );
        }
    }
    Ok(())
}
