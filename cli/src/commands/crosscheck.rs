use std::path::PathBuf;

use anyhow::Result;
use plydepth::Source;
use plydepth::compare::crosscheck;

use crate::args::output::ReportArgs;
use crate::args::search::BatchArgs;
use crate::console::Console;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  plydepth crosscheck game.pgn --engine stockfish --depth 10",
    mut_arg("engine", |engine| engine.required(true).help("The UCI engine to compare with"))
)]
pub struct Args {
    /// Games, positions or saved analysis; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Stop after so many positions
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    limit: usize,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten, next_help_heading = "Searching")]
    search: BatchArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (source, settings) = (Source::open(&args.files)?, args.search.settings()?);
    let output = args.report.create(&[source.files(), settings.files()].concat(), console)?;
    let report = crosscheck(&source, &settings, args.limit, &console.monitor)?;
    Ok(output.finish_with(args.report.either(&report, &report))?)
}
