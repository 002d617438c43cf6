//! Our puzzles before a deep peer.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plydepth::{Item, Position, Reader, Tags};
use plydepth_benches::judge::Judge;
use plydepth_benches::share_by_game;
use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::{INACCURACY, MISTAKE};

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

/// Checks the output of `plydepth puzzles --format epd` against the judge.
pub fn agreement(sample: &Sample, judge: &Judge) -> Result<()> {
    let mut moves = Vec::new();
    let mut kinds = Vec::new();
    for (number, (mut position, tags)) in sample.draw()?.into_iter().enumerate() {
        let line = tags.get("pv").context("a position has no pv")?;
        for answer in tags.get("bm").context("a position has no bm")?.split(' ') {
            moves.push((position.clone(), position.read_move(answer)?));
            kinds.push((number, "answers"));
        }
        for (ply, text) in line.split(' ').enumerate() {
            let step = position.read_move(text)?;
            if ply > 0 && ply % 2 == 0 {
                moves.push((position.clone(), step));
                kinds.push((number, "later moves"));
            }
            position.play_legal(step);
        }
    }
    let lost = judge.points_lost(&moves)?;
    for ((position, step), lost) in moves.iter().zip(&lost).filter(|&(_, &lost)| lost >= INACCURACY)
    {
        println!("{}: {} loses {lost:.0}", position.fen(), position.san(*step));
    }
    for wanted in ["answers", "later moves"] {
        for least in [INACCURACY, MISTAKE] {
            let of_kind = kinds.iter().zip(&lost).filter(|((_, kind), _)| *kind == wanted);
            let share = share_by_game(of_kind.map(|((number, _), &lost)| (number, lost >= least)));
            println!("{wanted} that lose {least} points or more: {share}");
        }
    }
    Ok(())
}
