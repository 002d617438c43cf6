//! Our puzzles before a deep peer, and our difficulties beside people's puzzle ratings.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plydepth::uci::Client;
use plydepth::{Depth, Item, Model, Pool, Position, Reader, Record, Settings, Tags};
use plydepth_benches::Peer;
use plydepth_benches::bootstrap;
use plydepth_benches::sample::{Decision, analyse};
use plydepth_input::prelude::*;
use plydepth_metrics::scoring::rank_correlation;

#[derive(clap::Args)]
pub struct Sample {
    /// A list of positions
    #[arg(value_parser = plydepth_benches::from_root)]
    file: PathBuf,
    #[arg(long, default_value_t = 100)]
    positions: usize,
}

impl Sample {
    fn draw(&self) -> Result<Vec<(Position, Tags)>> {
        let mut all = Vec::new();
        for item in Reader::open([&self.file]) {
            if let Item::Position(position, tags) = item? {
                all.push((position, tags));
            }
        }
        ensure!(all.len() >= self.positions, "there are only {} positions", all.len());
        fastrand::Rng::with_seed(1).shuffle(&mut all);
        all.truncate(self.positions);
        Ok(all)
    }
}

/// Of `plydepth puzzles --format epd`.
pub fn agreement(sample: &Sample, peer: &Peer, depth: u32) -> Result<()> {
    let (mut engine, mut agreed) = (Client::start(&peer.engine())?, 0);
    for (position, tags) in sample.draw()? {
        let last = engine.rankings_by_depth(&position, Depth::new(depth)?, 1)?.pop();
        let best =
            last.and_then(|last| last.moves.into_iter().next()).context("the peer gave no move")?;
        let theirs = position.read_move(&best.0)?;
        let ours = tags.get("bm").context("a position has no bm")?;
        if position.read_move(ours)? == theirs {
            agreed += 1;
        } else {
            println!("{}: ours {ours}, the peer's {}", position.fen(), position.san(theirs));
        }
    }
    println!("{} at depth {depth} agrees with {agreed} of {}", engine.name(), sample.positions);
    Ok(())
}

/// Of Lichess's CSV.
pub fn ratings(sample: &Sample) -> Result<()> {
    const MEASURES: [&str; 8] = [
        "complexity",
        "relative_depth",
        "difficulty",
        "discrimination",
        "aggregate_swing",
        "weighted_swing",
        "steady_difficulty",
        "best_swing",
    ];
    const RATING: u16 = 1700;
    let (mut decisions, mut ratings) = (Vec::new(), Vec::new());
    for (position, tags) in sample.draw()? {
        ratings.push(tags.get("Rating").context("no Rating")?.parse::<f64>()?);
        decisions.push(Decision { position, ..Decision::default() });
    }
    let records =
        analyse(&Settings::default().forecast(Model::embedded(Pool::Online), RATING), &decisions)?;
    let figures = |record: &Record| {
        let forecast = record.forecast.as_ref();
        let own = [
            ("chance of missing", forecast.map(|all| 1.0 - all.chance_of_best)),
            ("difficulty_rating", forecast.and_then(|all| all.difficulty_rating)),
        ];
        let row = serde_json::to_value(plydepth::render::Row::of(record)).unwrap_or_default();
        own.into_iter().chain(MEASURES.map(|name| (name, row[name].as_f64()))).collect::<Vec<_>>()
    };
    let all: Vec<_> = records.iter().map(figures).collect();
    for (place, (name, _)) in all[0].iter().enumerate() {
        let pairs =
            all.iter().zip(&ratings).filter_map(|(own, &rating)| Some((own[place].1?, rating)));
        let pairs: Vec<_> = pairs.collect();
        let correlation = bootstrap(&pairs, rank_correlation).context("it is constant")?;
        println!("{name}: {correlation:.2} on {} puzzles", pairs.len());
    }
    Ok(())
}
