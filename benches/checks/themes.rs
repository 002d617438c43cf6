//! Our themes beside those of lichess.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use plydepth::{Item, Reader};
use plydepth_core::motif::{Theme, themes};
use plydepth_input::is_held_out;
use plydepth_input::prelude::*;

#[derive(clap::Args)]
pub struct Arguments {
    /// Lichess's puzzles, with the columns Id, FEN, Solution and Themes
    #[arg(value_parser = plydepth_benches::from_root)]
    puzzles: PathBuf,
}

#[derive(Default)]
struct Counts {
    ours: u32,
    theirs: u32,
    both: u32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut counts = BTreeMap::<Theme, Counts>::new();
    let mut puzzles = 0;
    for item in Reader::open([&arguments.puzzles]) {
        let Item::Position(start, tags) = item? else { continue };
        let column = |name| tags.get(name).with_context(|| format!("there is no column {name}"));
        if !is_held_out(column("Id")?) {
            continue;
        }
        puzzles += 1;
        let mut solution = Vec::new();
        for word in column("Solution")?.split(' ') {
            solution.push(start.after(&solution).read_move(word)?);
        }
        let ours = themes(start.chess(), &solution);
        for theme in column("Themes")?.split(' ').filter_map(|name| name.parse().ok()) {
            let counts = counts.entry(theme).or_default();
            counts.theirs += 1;
            counts.both += u32::from(ours.contains(&theme));
        }
        for theme in ours {
            counts.entry(theme).or_default().ours += 1;
        }
    }
    println!("{puzzles} held-out puzzles\n| Theme | Puzzles | Precision | Recall | F1 |");
    for (theme, Counts { ours, theirs, both }) in counts {
        let share = |of: u32| f64::from(both) / f64::from(of);
        let precision = share(ours);
        let recall = share(theirs);
        println!(
            "| {theme} | {theirs} | {precision:.2} | {recall:.2} | {:.2} |",
            2.0 * share(ours + theirs)
        );
    }
    Ok(())
}
