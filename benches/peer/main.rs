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
use plydepth_engine::search::Precision;

use trial::{Contestant, Trial};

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
    /// The peer's last depth with eight lines
    #[arg(long, default_value = "10")]
    eight_lines_depth: Depth,
    /// Where the plot and the timings go
    #[arg(long, default_value = "target/peer", value_parser = from_root)]
    folder: PathBuf,
    /// Another network, which takes part beside the embedded one
    #[arg(long, value_parser = from_root)]
    net: Option<PathBuf>,
    /// Our last depth with that network
    #[arg(long, default_value = "14")]
    net_depth: Depth,
    /// Keep the timings of an interrupted run; each position's were still taken together
    #[arg(long)]
    resume: bool,
}

fn contestants(arguments: &Arguments, other: Option<Network>) -> Result<Vec<Contestant>> {
    let embedded = Network::embedded();
    let peer = arguments.peer.engine();
    let mut all = vec![
        Contestant::ours("plydepth", arguments.depth, &embedded, Precision::Coarse)?,
        Contestant::ours("plydepth --exact", arguments.exact_depth, &embedded, Precision::Exact)?,
        Contestant::peer("peer, all moves", arguments.peer_depth, &peer, usize::MAX)?,
        Contestant::peer("peer, eight lines", arguments.eight_lines_depth, &peer, 8)?,
    ];
    if let Some(other) = other {
        let depth = arguments.net_depth;
        all.push(Contestant::ours("plydepth --net", depth, &other.into(), Precision::Coarse)?);
    }
    Ok(all)
}

fn main() -> Result<()> {
    let Some(arguments) = plydepth_benches::arguments::<Arguments>() else { return Ok(()) };
    let Arguments { games, tuning, folder, net, .. } = &arguments;
    let key = from_root(if *tuning { "benches/keys/tuning.key" } else { "benches/keys/test.key" })?;
    let judged = key::judged(&key, games, !tuning)?;
    std::fs::create_dir_all(folder)?;
    if !arguments.resume {
        std::fs::write(folder.join("trials.jsonl"), "")?;
    }
    let signature = Benchmark::run(&Settings::default(), &Monitor::default())?.signature;
    let network =
        net.as_deref().map(Network::from_file).transpose().map_err(|cause| anyhow!(cause))?;
    let hash = network.as_ref().map(|network| network.short_hash().to_owned());
    let mut contestants = contestants(&arguments, network)?;

    let depths: Vec<_> = contestants.iter().map(|contestant| contestant.last_depth.get()).collect();
    let mut ledger = Ledger::<Trial>::open(&folder.join("trials.jsonl"))?;
    let mut trials = Vec::new();
    for (checksum, position, judge) in judged.iter().take(arguments.positions.unwrap_or(usize::MAX))
    {
        let name = format!("{signature:08x} {hash:?} {depths:?} {checksum:016x}");
        let trial = || contestants.iter_mut().map(|one| one.marks(position, judge)).collect();
        trials.push(ledger.get_or(name, trial)?);
        eprint!("timed {} positions\r", trials.len());
    }
    ensure!(!trials.is_empty(), "there is no position");
    println!("{} positions, signature {signature:08x}", trials.len());
    let curves = report::curves(&contestants, &trials);
    report::print(&curves);
    plot::draw(&curves, &folder.join("misorder.svg"))
}
