//! Quality against time for our all-moves search and for the peer, judged by a key.
//! docs/performance.md explains the figures.

mod plot;
mod report;
mod trial;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use plydepth::analysis::Benchmark;
use plydepth::{Depth, Monitor, Settings};
use plydepth_benches::ledger::Ledger;
use plydepth_benches::{Peer, from_root, key};
use plydepth_engine::nnue::Network;

use trial::{Contestants, Trial};

#[derive(clap::Parser)]
struct Arguments {
    /// The PGN files that the key was made from
    #[arg(required = true, value_parser = from_root)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    peer: Peer,
    /// Use the key of training games, as any tuning must
    #[arg(long)]
    tuning: bool,
    /// Use only the first so many of the key's positions
    #[arg(long)]
    positions: Option<usize>,
    /// Our last depth with the default setting
    #[arg(long, default_value = "16")]
    depth: Depth,
    /// Our last depth with --exact
    #[arg(long, default_value = "14")]
    exact_depth: Depth,
    /// The peer's last depth with a line for every move
    #[arg(long, default_value = "12")]
    peer_depth: Depth,
    /// Its last depth with eight lines
    #[arg(long, default_value = "10")]
    eight_lines_depth: Depth,
    /// Where the plot and the timings go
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
    let Arguments { games, peer, tuning, folder, net, .. } = &arguments;
    let key = from_root(if *tuning { "benches/keys/tuning.key" } else { "benches/keys/test.key" })?;
    let judged = key::judged(&key, games, !tuning)?;
    std::fs::create_dir_all(folder)?;
    if !arguments.resume {
        std::fs::write(folder.join("trials.jsonl"), "")?;
    }
    let settings = net.iter().try_fold(Settings::default(), Settings::network)?;
    let signature = Benchmark::run(&settings, &Monitor::default())?.signature;
    let network =
        net.as_deref().map(Network::from_file).transpose().map_err(|cause| anyhow!(cause))?;
    let mut contestants =
        Contestants::new(&network.map_or_else(Network::embedded, Into::into), &peer.engine())?;

    let depths =
        [arguments.depth, arguments.exact_depth, arguments.peer_depth, arguments.eight_lines_depth];
    let (mut ledger, mut trials) =
        (Ledger::<Trial>::open(&folder.join("trials.jsonl"))?, Vec::new());
    for (checksum, position, judge) in judged.iter().take(arguments.positions.unwrap_or(usize::MAX))
    {
        let name = format!("{signature:08x} {:?} {checksum:016x}", depths.map(Depth::get));
        trials.push(ledger.get_or(name, || contestants.trial(position, judge, depths))?);
        eprint!("timed {} positions\r", trials.len());
    }
    ensure!(!trials.is_empty(), "there is no position");
    println!("{} positions, signature {signature:08x}", trials.len());
    let curves = report::curves(&trials);
    report::print(&curves);
    plot::draw(&curves, &folder.join("misorder.svg"))
}
