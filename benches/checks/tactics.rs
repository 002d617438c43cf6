use std::path::PathBuf;

use anyhow::Result;
use plydepth::internal::{Task, tasks};
use plydepth::{Depth, Reader, Record, Settings};

use crate::analyse;
use crate::coarse::late_finds;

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
        suite.extend(
            tasks(item?).filter_map(|task| task.inspect_err(|warning| eprintln!("{warning}")).ok()),
        );
    }
    let settings = Settings::default().depth(arguments.depth);
    let (coarse, exact) =
        (analyse(&settings.clone().exact(false), &suite)?, analyse(&settings.exact(true), &suite)?);
    for (name, records) in [("default", &coarse), ("exact", &exact)] {
        let solved =
            suite.iter().zip(records).filter(|(task, record)| solves(task, record)).count();
        println!("{name}: {solved} of {} solved at depth {}", suite.len(), arguments.depth);
    }
    let (surfaced, all) = late_finds(&exact, &coarse);
    println!("{surfaced} of the exact tables' {all} late finds surface in the default ones");
    Ok(())
}

fn solves(task: &Task, record: &Record) -> bool {
    let lists_best = |operation| {
        let is_best = |text| {
            task.position
                .read_move(text)
                .is_ok_and(|listed| Some(task.position.uci(listed)) == record.best)
        };
        task.tags.get(operation).map(|moves| moves.split_whitespace().any(is_best))
    };
    lists_best("bm").or(lists_best("am").map(|avoided| !avoided)).unwrap_or(false)
}
