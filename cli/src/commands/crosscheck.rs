use std::path::PathBuf;

use anyhow::Result;
use plydepth::compare::crosscheck;

use crate::args::output::ReportArgs;
use crate::args::request;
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
    let mut request = request(&[&args.search]);
    request.files.clone_from(&args.files);
    let job = request.open()?;
    let output = args.report.create(&job.inputs(), console)?;
    let report = crosscheck(job.source()?, job.settings(), args.limit, &console.monitor)?;
    Ok(output.finish_with(args.report.either(&report, &report))?)
}
