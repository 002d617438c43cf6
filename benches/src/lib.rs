//! What the benchmarks share: their positions, their peer, and results that outlast an interruption.
#![allow(missing_docs, clippy::missing_errors_doc, reason = "internal to the benchmarks")]

pub mod equal_quality;
pub mod judge;
pub mod ledger;
pub mod process;
pub mod sample;

pub use plydepth_trainer::{key, quality};

use std::path::{Path, PathBuf};
use std::time::Duration;

use plydepth::ExternalEngine;
use plydepth_metrics::scoring::{bootstrap_clusters, clusters, weighted_mean};
use plydepth_metrics::statistics::Estimate;

#[derive(clap::Args)]
pub struct Peer {
    /// The peer's program
    #[arg(long, default_value = "/usr/games/stockfish", value_parser = from_root)]
    pub peer: PathBuf,
}

impl Peer {
    /// Returns the peer, with a hash table of the size that ours grows to.
    pub fn engine(&self) -> ExternalEngine {
        ExternalEngine::new(&self.peer).option("Hash", "64").timeout(Duration::from_hours(1))
    }
}

/// Cargo runs a benchmark in its own folder, but people type paths from the workspace's root.
pub fn from_root(path: &str) -> Result<PathBuf, std::convert::Infallible> {
    Ok(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path))
}

/// Parses the arguments. It prints a hint and returns none when Cargo runs every benchmark, and so gives
/// this one no games.
pub fn arguments<Arguments: clap::Parser>() -> Option<Arguments> {
    let given: Vec<_> = std::env::args_os().filter(|argument| argument != "--bench").collect();
    if given.len() == 1 {
        println!("This benchmark needs real games: see docs/performance.md, or add `-- --help`.");
        return None;
    }
    Some(Arguments::parse_from(given))
}

/// A statistic of `items` with its bootstrap interval.
pub fn bootstrap<T: Copy>(
    items: &[T],
    statistic: impl Fn(&[T]) -> Option<f64>,
) -> Option<Estimate> {
    let drawn = |weights: &[f64]| -> Vec<T> {
        items.iter().zip(weights).flat_map(|(&item, &times)| vec![item; times as usize]).collect()
    };
    bootstrap_clusters(items.len(), |weights| vec![statistic(&drawn(weights))])[0]
}

/// The share of some events that happened, with an interval over the games that they come with.
pub fn share<Game: Ord>(events: &[(Game, bool)]) -> Option<Estimate> {
    let (count, games) = clusters(events.iter().map(|(game, _)| game));
    let values = || games.iter().zip(events).map(|(&game, &(_, event))| (game, f64::from(event)));
    let share = bootstrap_clusters(count, |weights| vec![weighted_mean(values(), weights)])[0]?;
    Some(share.as_share_of(events.len() as f64))
}

/// Returns the share in words, with its counts.
pub fn share_by_game<Game: Ord>(events: impl IntoIterator<Item = (Game, bool)>) -> String {
    let events: Vec<_> = events.into_iter().collect();
    let happened = events.iter().filter(|(_, event)| *event).count();
    let share = share(&events).map(|estimate| format!(", {estimate:.3}")).unwrap_or_default();
    format!("{happened} of {}{share}", events.len())
}
