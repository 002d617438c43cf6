use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plydepth::internal::Planner;
use plydepth::{Book, Reader, Settings};
use plydepth_report::Layout;
use plydepth_runs::{Run, Shard};

use crate::console::Progress;
use crate::input::{InputArgs, PositionArgs, say_counts};
use crate::options::{EngineArgs, RepeatArgs, SearchArgs, ThreadArgs};
use crate::output::OutputArgs;
use crate::players::ForecastArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth analyze game.pgn
  plydepth analyze game.pgn --rating own --format html -o game.html
  plydepth analyze games.pgn.zst --min-rating 2600 --plies 17- --format jsonl -o tables.jsonl.zst --resume")]
pub struct Args {
    #[arg(short, long, default_value = "text", value_parser = PossibleValuesParser::new(Layout::NAMES).try_map(|name| name.parse::<Layout>()))]
    format: Layout,
    #[command(flatten)]
    output: OutputArgs,
    /// Go on from where an earlier run into the same file stopped
    #[arg(long, requires = "output")]
    resume: bool,
    /// Do only the Kth of N even parts, as JSON lines for `merge`
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Mark the moves of this extended book, and each game's novelty
    #[arg(long, value_name = "BOOK")]
    book: Option<PathBuf>,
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
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    positions: PositionArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let files = args.input.expanded()?;
    let others =
        [args.book.as_slice(), args.forecast.file().as_slice(), &args.search.files()].concat();
    let output = args.output.path(&[&files[..], &others].concat())?;
    let settings =
        args.engine.apply(args.threads.apply(args.repeats.apply(args.search.settings()?)));
    let book = args.book.as_ref().map(Book::open).transpose()?;
    let settings = book.into_iter().fold(settings, Settings::book);
    let planner =
        Planner { selection: args.positions.selection(&args.input), ..settings.planner() };
    let run = Run {
        inputs: &files,
        output,
        layout: args.format,
        resume: args.resume,
        shard: args.shard,
        choices: args.positions.choices(&args.input),
        is_wanted: &|_| true,
    };

    let mut analyzer = args.forecast.analyzer(settings)?;
    let progress = Progress::new("positions");
    if progress.is_shown() && files.iter().all(|file| file != Path::new("-") && file.is_file()) {
        count_in_background(args.input.reader(&files), planner.clone(), args.shard, &progress);
    }
    progress.stop_cleanly(output.is_some())?;
    let mut reader = args.input.reader(&files);
    let outcome = run.execute(&mut analyzer, (&mut reader, planner), &|step| progress.step(step));
    progress.finish();
    say_counts(reader.counts());
    let totals = outcome?;
    let (failed, all) = (totals.failed, totals.failed + totals.written);
    ensure!(failed == 0, "the engine failed on {failed} of {all} positions");
    ensure!(
        all > 0 || totals.was_idle || totals.was_finished,
        "{}: no game has a move to analyse",
        files[0].display()
    );
    Ok(())
}

/// A second reading gives the bar its total. Pipes can only be read once, so they go without.
fn count_in_background(
    reader: Reader,
    mut planner: Planner,
    shard: Option<Shard>,
    progress: &Progress,
) {
    let progress = progress.clone();
    std::thread::spawn(move || {
        let all = reader.flatten().flat_map(|item| planner.tasks(item)).flatten().count();
        progress.set_total(shard.map_or(all, |shard| shard.share_of(all)));
    });
}
