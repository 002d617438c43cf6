use anyhow::{Context, Result};
use plydepth::metrics::Parameters;
use plydepth::{Depth, Record, Settings};
use plydepth_benches::sample::Sample;
use plydepth_metrics::statistics::{bootstrap, rank_correlation};

use crate::analyse;

/// A best move is a late find if it once lost this much at a depth where values can be coarse.
const LOOKED_HOPELESS: f64 = 0.5;
const FIRST_COLUMN: usize = 4;
/// It has surfaced in another table if it ends with no more loss than this.
const SURFACED: f64 = 0.1;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sample: Sample,
    #[arg(long, default_value_t = 500)]
    positions: usize,
    #[arg(long, default_value_t = Settings::DEFAULT_DEPTH)]
    depth: Depth,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let tasks = arguments.sample.draw(arguments.positions)?;
    let settings = Settings::default().depth(arguments.depth);
    let exact = analyse(&settings.clone().exact(true), &tasks)?;
    let reordered =
        analyse(&settings.clone().exact(true).order_seed(arguments.sample.seed), &tasks)?;
    let coarse = analyse(&settings.exact(false), &tasks)?;

    let difficulty = |record: &Record| record.measures.map_or(0.0, |measures| measures.difficulty);
    let agreement = |other: &[Record], positions: &[usize]| {
        rank_correlation(
            &positions
                .iter()
                .map(|&at| (difficulty(&exact[at]), difficulty(&other[at])))
                .collect::<Vec<_>>(),
        )
    };
    let positions: Vec<usize> = (0..tasks.len()).collect();
    let nodes = |records: &[Record]| records.iter().map(|record| record.nodes as f64).sum::<f64>();
    for (name, other) in [("exact in another order", &reordered), ("coarse", &coarse)] {
        let (surfaced, late_finds) = late_finds(&exact, other);
        println!(
            "{name}: difficulty's rank correlation with exact {:.3}, {:.2} of its nodes, {surfaced} of its {late_finds} late finds",
            agreement(other, &positions).context("difficulty never varies")?,
            nodes(other) / nodes(&exact),
        );
    }
    let lead = bootstrap(&positions, |draw| {
        Some(agreement(&coarse, draw)? - agreement(&reordered, draw)?)
    });
    println!("coarse less reordered: {:.3?}", lead.context("difficulty never varies")?);
    let rows = || coarse.iter().flat_map(|record| &record.moves);
    let coarse_at_last = rows().filter(|row| row.coarse.contains(&arguments.depth)).count();
    println!(
        "coarse cells in the last column: {:.0}%",
        100.0 * coarse_at_last as f64 / rows().count() as f64
    );
    Ok(())
}

/// How many of the late finds in `exact` surface in `other`, and how many there are.
pub fn late_finds(exact: &[Record], other: &[Record]) -> (usize, usize) {
    let is_late = |record: &Record| {
        let mut columns = FIRST_COLUMN..record.depth.get() as usize;
        columns.any(|column| {
            record.loss_at(&record.moves[0], column, &Parameters::default()) >= LOOKED_HOPELESS
        })
    };
    let late: Vec<_> = exact.iter().zip(other).filter(|(exact, _)| is_late(exact)).collect();
    let surfaces = |(exact, other): &&(&Record, &Record)| {
        other.moves.iter().any(|row| row.uci == exact.moves[0].uci && row.loss <= SURFACED)
    };
    (late.iter().filter(surfaces).count(), late.len())
}
