use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use plydepth::Depth;
use plydepth::run::study_to;
use plydepth::study::{GroupRule, StudyOptions};

use crate::args::players::ExclusionArgs;
use crate::args::request;
use crate::args::search::{BatchArgs, JudgeArgs, RepeatArgs};
use crate::args::source::SourceArgs;
use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth study games.pgn -o study --resume
  plydepth study study/analysis.jsonl.zst --scale 0.5 -o other-scale
  plydepth study games.pgn --group 2700 --group 'player:Deep Blue' -o computers")]
pub struct Args {
    /// The folder for the tables, the figures and report.html
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A rating, player:NAME, event:TEXT or tag:NAME=VALUE; or rating, player, event or tag:NAME
    /// for a group of each. May be repeated
    #[arg(long, value_name = "GROUP", default_value = "rating")]
    group: Vec<GroupRule>,
    /// How far both players may be from a rating milepost
    #[arg(long, value_name = "POINTS", default_value_t = StudyOptions::default().tolerance)]
    tolerance: u16,
    /// Use only the first D depths of deeper tables
    #[arg(long, value_name = "D")]
    cut_to_depth: Option<Depth>,
    /// Go on with the search of an earlier study in the same folder
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    repeats: RepeatArgs,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    exclusions: ExclusionArgs,
    #[command(flatten)]
    search: BatchArgs,
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let job = request(&[&args.source, &args.search, &args.repeats, &args.judge]).open()?;
    let mut options = StudyOptions::default();
    options.groups.clone_from(&args.group);
    options.tolerance = args.tolerance;
    options.cut_to_depth = args.cut_to_depth;
    options.exclusions = args.exclusions.exclusions();
    let study = study_to(
        job.source()?,
        job.settings(),
        &options,
        &args.output,
        args.resume,
        &console.monitor,
    )?;
    Ok(writeln!(
        console.stdout(),
        "{study}The report is {}",
        args.output.join("report.html").display()
    )?)
}
