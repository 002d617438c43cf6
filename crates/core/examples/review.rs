//! Reviews a game with the core alone, which runs wherever Rust does: `review DEPTH < game.pgn`.
//!
//! It prints the lines of `plydepth analyze --format jsonl`, and then the data of that game's page.

use std::error::Error;
use std::fmt::Write;
use std::io::Read;
use std::sync::Arc;

use plydepth_core::Reader;
use plydepth_core::analysis::{AnalysisOptions, Pipeline, Planner};
use plydepth_core::host::Observer;
use plydepth_core::record::Entry;
use plydepth_core::review::GameReview;
use plydepth_core::view::GameView;

fn main() -> Result<(), Box<dyn Error>> {
    let depth = std::env::args().nth(1).ok_or("give a depth")?;
    print!("{}", review(std::io::stdin(), &depth)?);
    Ok(())
}

/// Returns the lines of output for the first game of `pgn`.
pub(crate) fn review(
    pgn: impl Read + Send + 'static,
    depth: &str,
) -> Result<String, Box<dyn Error>> {
    let mut options = AnalysisOptions::default();
    options.search.depth = Some(depth.parse()?);
    let observer =
        Observer { signals: Arc::default(), on_caveat: Arc::new(|caveat| eprintln!("{caveat}")) };
    let mut pipeline = Pipeline::new(&options, &observer)?;

    let game = Reader::from_bytes("standard input", pgn)?.next().ok_or("give a game")??;
    let mut output = String::new();
    let mut entries = Vec::new();
    for task in Planner::default().tasks(game) {
        let record = pipeline.analyse(&task, None)?;
        let entry = Entry { game_text: task.game_text, ..record.into() };
        writeln!(output, "{}", serde_json::to_string(&entry)?)?;
        entries.push(entry);
    }
    if entries.is_empty() {
        return Err("the game cannot be read".into());
    }
    let review = GameReview::of(&entries).with_forecasts();
    writeln!(output, "{}", serde_json::to_string(&GameView::of(&review)?)?)?;
    Ok(output)
}
