use std::path::PathBuf;

use anyhow::Result;
use plydepth::{Depth, Item, Reader, Record, Settings};
use plydepth_benches::sample::{Decision, analyse};
use plydepth_input::prelude::*;

#[derive(clap::Args)]
pub struct Arguments {
    /// Positions with `bm` or `am` operations
    #[arg(value_parser = plydepth_benches::from_root)]
    suite: PathBuf,
    #[arg(long, default_value = "12")]
    depth: Depth,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut suite = Vec::new();
    for item in Reader::open([&arguments.suite]) {
        match item? {
            Item::Position(position, tags) => suite.push(Decision { position, played: None, tags }),
            Item::Warning(warning) => eprintln!("{warning}"),
            _ => {}
        }
    }
    let settings = Settings::default().depth(arguments.depth);
    let (coarse, exact) =
        (analyse(&settings.clone().exact(false), &suite)?, analyse(&settings.exact(true), &suite)?);
    for (name, records) in [("default", &coarse), ("exact", &exact)] {
        let solved =
            suite.iter().zip(records).filter(|(decision, record)| solves(decision, record)).count();
        println!("{name}: {solved} of {} solved at depth {}", suite.len(), arguments.depth);
    }
    Ok(())
}

fn solves(decision: &Decision, record: &Record) -> bool {
    let lists_best = |operation| {
        let is_best = |text| {
            decision
                .position
                .read_move(text)
                .is_ok_and(|listed| Some(decision.position.uci(listed)) == record.best)
        };
        decision.tags.get(operation).map(|moves| moves.split_whitespace().any(is_best))
    };
    lists_best("bm").or(lists_best("am").map(|avoided| !avoided)).unwrap_or(false)
}
