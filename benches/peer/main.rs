//! Quality against time for our all-moves search and for Stockfish with a line for every move.
//! docs/performance.md explains the figures.

mod plot;
mod quality;
mod report;
mod trial;

use std::path::PathBuf;

use anyhow::Result;
use plydepth::internal::Benchmark;
use plydepth::{Depth, Settings};
use plydepth_benches::judge::Judge;
use plydepth_benches::ledger::Ledger;
use plydepth_benches::sample::Sample;
use plydepth_benches::{Peer, from_root};

use trial::{Contestants, Depths, Trial};

#[derive(clap::Parser)]
struct Arguments {
    #[command(flatten)]
    sample: Sample,
    #[command(flatten)]
    peer: Peer,
    #[arg(long, default_value_t = 500)]
    positions: usize,
    /// Our last depth with the default setting
    #[arg(long, default_value = "15")]
    depth: Depth,
    /// Our last depth with --exact
    #[arg(long, default_value = "12")]
    exact_depth: Depth,
    #[arg(long, default_value = "12")]
    peer_depth: Depth,
    #[arg(long, default_value = "18")]
    judge_depth: Depth,
    /// How many of the positions are also timed at depth 19
    #[arg(long, default_value_t = 4)]
    deep_positions: usize,
    /// Where the plot, the timings and the judge's verdicts go
    #[arg(long, default_value = "target/peer", value_parser = from_root)]
    folder: PathBuf,
    /// A network to use instead of the embedded one
    #[arg(long, value_parser = from_root)]
    net: Option<PathBuf>,
    /// Keep the timings of an interrupted run; each position's were still taken together
    #[arg(long)]
    resume: bool,
}

fn main() -> Result<()> {
    let Some(arguments) = plydepth_benches::arguments::<Arguments>() else { return Ok(()) };
    let Arguments { sample, peer, folder, .. } = &arguments;
    let tasks = sample.draw(arguments.positions)?;
    std::fs::create_dir_all(folder)?;
    if !arguments.resume {
        std::fs::write(folder.join("trials.jsonl"), "")?;
    }
    let settings = arguments.net.iter().try_fold(Settings::default(), Settings::network)?;
    let signature = Benchmark::run(&settings.clone().depth(Benchmark::DEPTH))?.signature;
    let mut ledger = Ledger::<Trial>::open(&folder.join("trials.jsonl"))?;
    let mut contestants = Contestants::new(settings.loaded_network(), &peer.engine())?;
    let mut try_all = |count: usize, depths: Depths| -> Result<Vec<Trial>> {
        let try_one = |(index, task): (usize, &plydepth::internal::Task)| {
            eprint!("timing {} of {count}  \r", index + 1);
            let key = format!("{signature:08x} {depths:?} {}", task.position.fen());
            ledger.get_or(key, || contestants.trial(task, depths))
        };
        tasks.iter().take(count).enumerate().map(try_one).collect()
    };
    let depths = Depths {
        default: arguments.depth,
        exact: arguments.exact_depth,
        peer: arguments.peer_depth,
    };
    let trials = try_all(tasks.len(), depths)?;
    let paper = Depth::new(19)?;
    let deep_trials =
        try_all(arguments.deep_positions, Depths { default: paper, exact: paper, peer: paper })?;

    let mut judge = Judge::new(&peer.engine(), arguments.judge_depth, &folder.join("judge.jsonl"))?;
    let curves = quality::curves(&mut judge, &tasks, &trials)?;
    println!(
        "{} positions, signature {signature:08x}, judge at depth {}",
        tasks.len(),
        arguments.judge_depth
    );
    report::print(&curves, &deep_trials);
    plot::draw(&curves, &folder.join("regret.svg"))
}
