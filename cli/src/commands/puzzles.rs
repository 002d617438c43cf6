use anyhow::Result;
use plydepth::Depth;
use plydepth_puzzles::{Candidate, Confirmation, Format, Puzzle};

use crate::console::{self, Progress};
use crate::corpus::CorpusArgs;
use crate::output::OutputArgs;
use crate::players::ModelArgs;

/// The confirming search is so much deeper than the first, unless its depth is given.
const EXTRA_DEPTH: u32 = 4;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth puzzles games.pgn -o puzzles.pgn
  plydepth puzzles games.pgn --player Fischer --min-difficulty 0.3 --format csv")]
pub struct Args {
    #[arg(short, long, default_value = "pgn")]
    format: Layout,
    #[command(flatten)]
    output: OutputArgs,
    /// The depth of the search that confirms a puzzle [default: 4 more than the first]
    #[arg(long, value_name = "D")]
    confirm_depth: Option<Depth>,
    /// The least steady difficulty, from 0 to 1
    #[arg(long, value_name = "X", value_parser = difficulty)]
    min_difficulty: Option<f64>,
    /// The greatest
    #[arg(long, value_name = "X", value_parser = difficulty)]
    max_difficulty: Option<f64>,
    /// The least puzzle rating: that of a player with an even chance to find the move in a game
    #[arg(long, value_name = "R")]
    min_puzzle_rating: Option<u16>,
    /// The greatest
    #[arg(long, value_name = "R")]
    max_puzzle_rating: Option<u16>,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    /// With the solutions as moves
    Pgn,
    Epd,
    Csv,
}

pub fn run(args: &Args) -> Result<()> {
    let corpus = &args.corpus;
    let mut output = args.output.open(&[&corpus.files()?, args.model.model.as_slice()].concat())?;
    let (model, filter, mut candidates, mut depth) =
        (args.model.open()?, corpus.input.filter(), Vec::new(), corpus.search.depth);
    corpus.each(corpus.settings()?, None, &plydepth::internal::Task::has_choice, |record| {
        let is_wanted =
            |candidate: &Candidate| candidate.concerns(|side| filter.is_named(&record.tags, side));
        candidates.extend(Candidate::of(&record).filter(is_wanted));
        depth = record.depth;
        Ok(())
    })?;

    let depth = args.confirm_depth.unwrap_or(Depth::clamped(depth.get() + EXTRA_DEPTH));
    let format = match args.format {
        Layout::Pgn => Format::Pgn,
        Layout::Epd => Format::Epd,
        Layout::Csv => Format::Csv,
    };
    let (progress, considered, mut written) = (Progress::new("candidates"), candidates.len(), 0);
    progress.set_total(considered);
    output.write_all(format.header().as_bytes())?;
    Confirmation { settings: corpus.settings()?.depth(depth), model }.run(
        candidates,
        |puzzle| {
            progress.advance(1);
            if let Some(puzzle) = puzzle.filter(|puzzle| args.admits(puzzle)) {
                written += 1;
                progress.around(|| {
                    output
                        .write_all(puzzle.written(format).as_bytes())
                        .and_then(|()| output.flush())
                })?;
            }
            anyhow::Ok(())
        },
    )?;
    progress.finish();
    let say = if written == 0 { console::say } else { console::tell };
    say(&format!("{written} puzzles from {considered} candidates"));
    Ok(output.flush()?)
}

impl Args {
    fn admits(&self, puzzle: &Puzzle) -> bool {
        let is_within = |value: Option<f64>, [least, most]: [Option<f64>; 2]| {
            least.is_none_or(|least| value.is_some_and(|own| own >= least))
                && most.is_none_or(|most| value.is_some_and(|own| own <= most))
        };
        let ratings =
            [self.min_puzzle_rating, self.max_puzzle_rating].map(|limit| limit.map(f64::from));
        is_within(Some(puzzle.difficulty), [self.min_difficulty, self.max_difficulty])
            && is_within(puzzle.rating, ratings)
    }
}

fn difficulty(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("a steady difficulty is from 0 to 1")
}
