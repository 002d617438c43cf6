use std::path::PathBuf;

use anyhow::{Result, ensure};
use plydepth::internal::tasks;
use plydepth::{Analyzer, Event, Format, Reader, Writer};

use crate::console::Progress;
use crate::options::{EngineArgs, SearchArgs, ThreadArgs};
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth analyze game.pgn
  plydepth analyze games.pgn.zst --depth 19 --format jsonl -o tables.jsonl")]
pub struct Args {
    /// PGN, EPD or FEN-list files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(short, long, default_value = "text")]
    format: Layout,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    Text,
    Jsonl,
    Csv,
}

pub fn run(args: &Args) -> Result<()> {
    let mut analyzer =
        Analyzer::new(args.engine.apply(args.threads.apply(args.search.settings()?)))?;
    let format = match args.format {
        Layout::Text => Format::Text,
        Layout::Jsonl => Format::Jsonl,
        Layout::Csv => Format::Csv,
    };
    let mut writer = Writer::new(args.output.open(&args.files)?, format);
    let progress = Progress::new("positions");
    count_in_background(&args.files, &progress);

    let (mut done, mut failed) = (0, 0);
    let outcome = analyzer.run(Reader::open(&args.files), |event| {
        match event {
            Event::Record(record) => {
                progress.around(|| writer.write(&record)).map_err(plydepth::Error::Output)?;
                progress.advance(1);
                done += 1;
            }
            Event::Warning(warning) => progress.warn(&warning),
            Event::Restarted(fault) => progress.warn(&format_args!("{fault}; restarting it")),
            Event::Failed(fault) => {
                progress.warn(&format_args!("{fault}; the position is left out"));
                failed += 1;
            }
            _ => {}
        }
        Ok::<(), plydepth::Error>(())
    });
    progress.finish();
    outcome?;
    ensure!(failed == 0, "the engine failed on {failed} of {} positions", failed + done);
    ensure!(done > 0, "{}: no game has a move to analyse", args.files[0].display());
    Ok(())
}

/// A second reading gives the bar its total. Pipes can only be read once, so they go without.
fn count_in_background(files: &[PathBuf], progress: &Progress) {
    if progress.is_shown() && files.iter().all(|file| file.as_os_str() != "-" && file.is_file()) {
        let (reader, progress) = (Reader::open(files), progress.clone());
        std::thread::spawn(move || {
            progress.set_total(reader.flatten().flat_map(tasks).flatten().count());
        });
    }
}
