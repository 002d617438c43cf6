use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plydepth::Reader;
use plydepth::internal::tasks;
use plydepth_compare::crosscheck::{self, Step};

use crate::console::{self, Progress};
use crate::options::{EngineArgs, SearchArgs, TextOrJson, ThreadArgs};
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  plydepth crosscheck game.pgn --engine stockfish --depth 10",
    mut_arg("engine", |engine| engine.required(true).help("The UCI engine to compare with"))
)]
pub struct Args {
    /// PGN, EPD or FEN-list files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Stop after so many positions
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    limit: usize,
    #[arg(short, long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let ours = args.threads.apply(args.search.settings()?);
    let mut output = args.output.open(&args.files)?;
    let mut chosen = Vec::new();
    for item in Reader::open(&args.files) {
        let found =
            tasks(item?).filter_map(|task| task.inspect_err(|warning| console::warn(warning)).ok());
        chosen.extend(found.filter(plydepth::internal::Task::has_choice));
        if chosen.len() > args.limit {
            chosen.truncate(args.limit);
            console::say(&format!(
                "comparing the first {} positions; --limit changes that",
                args.limit
            ));
            break;
        }
    }
    ensure!(!chosen.is_empty(), "{}: no position has a choice of moves", args.files[0].display());

    let progress = Progress::new("positions");
    progress.set_total(chosen.len());
    let report = crosscheck::run(&ours, &args.engine.apply(ours.clone()), chosen, |step| {
        progress.advance(1);
        if let Step::Failed(fault) = step {
            progress.warn(&format_args!("{fault}; restarting it and leaving the position out"));
        }
    })?;
    progress.finish();
    let report = report.context("the engine failed on every position")?;
    match args.format {
        TextOrJson::Text => write!(output, "{report}")?,
        TextOrJson::Json => writeln!(output, "{}", serde_json::to_string(&report)?)?,
    }
    Ok(output.flush()?)
}
