use anyhow::Result;
use plydepth::render::{depth_line, position_table};

use crate::args::output::ReportArgs;
use crate::args::players::ForecastArgs;
use crate::args::position::FenArgs;
use crate::args::request;
use crate::args::search::{EngineArgs, RepeatArgs, SearchArgs, ThreadArgs};
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth position '4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16'
  plydepth position startpos --moves e4 e5 Nf3 --depth 16 --format json
  plydepth position '1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4' --rating 1600 --pool online --clock 30")]
pub struct Args {
    #[command(flatten)]
    position: FenArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    repeats: RepeatArgs,
    #[command(flatten)]
    forecast: ForecastArgs,
    /// The seconds that the player to move has left
    #[arg(long, value_name = "SECONDS", requires = "rating", value_parser = clock, help_heading = "Players")]
    clock: Option<f64>,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let position = args.position.position()?;
    let mut request =
        request(&[&args.threads, &args.search, &args.engine, &args.repeats, &args.forecast]);
    request.conditions.clock = args.clock;
    request.practical = true;
    let job = request.open()?;
    let output = args.report.create(&job.inputs(), console)?;
    let record =
        job.position(&position, &console.monitor, |so_far| console.tell(depth_line(so_far)))?;
    Ok(output.finish_with(args.report.either(position_table(&record), &record))?)
}

fn clock(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    seconds.ok_or("a clock is a number of seconds, such as 90")
}
