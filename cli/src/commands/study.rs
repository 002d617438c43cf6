use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use plydepth::internal::knowledge::write_atomically;
use plydepth::{Depth, Tags};
use plydepth_runs::{Journal, named};
use plydepth_study::{GroupRule, Grouping, Screen, Study};

use crate::corpus::{CorpusArgs, ExclusionArgs};
use crate::options::RepeatArgs;
use crate::output::check_target;

/// Where the analysis of games is kept, within the folder.
const JOURNAL: &str = "analysis.jsonl.zst";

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
    #[arg(long, value_name = "POINTS", default_value_t = 25)]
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
    exclusions: ExclusionArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (corpus, exclusions, inputs) =
        (&args.corpus, args.exclusions.exclusions(), args.corpus.files()?);
    fs::create_dir_all(&args.output).map_err(named(&args.output))?;
    let grouping = Grouping {
        rules: args.group.clone(),
        tolerance: args.tolerance,
        pools_time_controls: args.exclusions.pool_time_controls,
    };
    let wants = |tags: &Tags, mover| grouping.wants(tags, mover);
    let screen = Screen::new(exclusions, &wants, "in no group");
    let mut study =
        Study::new(&grouping, &screen, corpus.search.measures.parameters()?, args.cut_to_depth);

    let mut choices = corpus.positions.choices(&corpus.input);
    choices.extend([
        ("--group", format!("{:?}", args.group)),
        ("--tolerance", args.tolerance.to_string()),
        ("--skip-moves", exclusions.opening_moves.to_string()),
        ("--keep-repetitions", exclusions.keeps_repetitions.to_string()),
    ]);
    let path = args.output.join(JOURNAL);
    // If it is the input, it is saved analysis, and there is nothing to search.
    let journal = check_target(&path, &inputs).is_ok().then_some(Journal {
        path: &path,
        resume: args.resume,
        choices,
    });
    let settings = args.repeats.apply(corpus.settings()?);
    corpus
        .each(settings, journal, &|task| screen.may_admit(task), |record| Ok(study.add(record)?))?;

    let files = study.files()?;
    files.iter().try_for_each(|(name, _)| check_target(&args.output.join(name), &inputs))?;
    for (name, text) in files {
        write_atomically(&args.output.join(name), |file| file.write_all(text.as_bytes()))?;
    }
    let report = args.output.join("report.html");
    Ok(writeln!(
        io::stdout(),
        "{}\n{}\nThe report is {}",
        study.overview().text(),
        screen.summary(),
        report.display()
    )?)
}
