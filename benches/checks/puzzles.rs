//! Our puzzles before a deep peer, and our difficulties beside people's puzzle ratings.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plydepth::internal::Task;
use plydepth::{Item, Model, Pool, Position, Reader, Record, Settings, Tags};
use plydepth_benches::Peer;
use plydepth_metrics::statistics::{bootstrap, rank_correlation};
use plydepth_uci::client::Engine;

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
    let (mut engine, mut agreed) = (Engine::start(&peer.engine())?, 0);
    for (position, tags) in sample.draw()? {
        engine.new_game()?;
        let theirs = engine.best_move(&position, &format!("depth {depth}"), None)?.best_move;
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

/// Of Lichess's CSV, whose first move is the opponent's.
pub fn ratings(sample: &Sample) -> Result<()> {
    const RATING: u16 = 1700;
    let (mut tasks, mut ratings) = (Vec::new(), Vec::new());
    for (mut position, tags) in sample.draw()? {
        position.play(
            tags.get("Moves").and_then(|moves| moves.split(' ').next()).context("no Moves")?,
        )?;
        ratings.push(tags.get("Rating").context("no Rating")?.parse::<f64>()?);
        tasks.push(Task { position, ..Task::default() });
    }
    let records = crate::analyse(
        &Settings::default().forecast(Model::embedded(Pool::Online), RATING),
        &tasks,
    )?;
    let figures = |record: &Record| {
        let forecast = record.forecast.as_ref();
        let own = [
            ("chance of missing", forecast.map(|all| 1.0 - all.chance_of_best)),
            ("difficulty_rating", forecast.and_then(|all| all.difficulty_rating)),
        ];
        own.into_iter().chain(record.named_measures()).collect::<Vec<_>>()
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
