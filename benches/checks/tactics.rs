use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use plydepth::{Depth, Item, Reader, Record, Settings};
use plydepth_benches::sample::{Decision, analyse};
use plydepth_input::prelude::*;
use shakmaty::Position as _;

#[derive(clap::Args)]
pub struct Arguments {
    /// Positions with `bm` or `am` operations
    #[arg(value_parser = plydepth_benches::from_root)]
    suite: PathBuf,
    #[arg(long, default_value_t = Settings::DEFAULT_DEPTH)]
    depth: Depth,
    /// The suite is Lichess's puzzles, of which the hard sacrifices that no tuning saw are taken
    #[arg(long)]
    sacrifices: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (suite, solutions): (Vec<Decision>, Vec<Vec<String>>) = if arguments.sacrifices {
        let puzzles = plydepth_trainer::sacrifices::read(&arguments.suite, true)?.into_iter();
        puzzles
            .map(|(position, uci)| (Decision { position, ..Decision::default() }, vec![uci]))
            .unzip()
    } else {
        epd(&arguments.suite)?.into_iter().unzip()
    };
    for (name, exact) in [("default", false), ("exact", true)] {
        let records = analyse(&Settings::default().depth(arguments.depth).exact(exact), &suite)?;
        let is_right = |(record, right): &(&Record, &Vec<String>)| {
            record.best_move().is_some_and(|best| right.contains(&best.uci))
        };
        let solved = records.iter().zip(&solutions).filter(is_right).count();
        println!("{name}: {solved} of {} solved at depth {}", suite.len(), arguments.depth);
    }
    Ok(())
}

/// Each position with the moves that solve it.
fn epd(path: &Path) -> Result<Vec<(Decision, Vec<String>)>> {
    let mut suite = Vec::new();
    for item in Reader::open([path]) {
        match item? {
            Item::Position(position, tags) => {
                let (wanted, listed) = match tags.get("bm") {
                    Some(best) => (true, best),
                    None => (false, tags.get("am").context("a position has neither bm nor am")?),
                };
                let listed: Vec<_> = listed
                    .split_whitespace()
                    .filter_map(|text| position.read_move(text).ok())
                    .collect();
                let right = position.chess().legal_moves().into_iter();
                let right = right.filter(|candidate| listed.contains(candidate) == wanted);
                let right = right.map(|solution| position.uci(solution)).collect();
                suite.push((Decision { position, ..Decision::default() }, right));
            }
            Item::Warning(warning) => eprintln!("{warning}"),
            _ => {}
        }
    }
    Ok(suite)
}
