//! Makes a network. An example, so that `cargo install` finds one binary in the workspace.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Parser};
use plydepth_trainer::labelling::Games;
use plydepth_trainer::recipe::{BATCH, FOUR_KING_BUCKETS, Recipe};
use plydepth_trainer::store::{self, Split, TEST_PARTS};
use plydepth_trainer::training::Training;

const BATCHES_PER_CHECKPOINT: usize = 4000;

#[derive(Parser)]
enum Command {
    /// Label positions around real games, on all cores; parts that exist are kept
    Label(Label),
    /// Train a network on labelled positions; goes on from its checkpoint if there is one
    Train(Train),
}

#[derive(Args)]
struct Label {
    /// PGN files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// A UCI engine that queues commands during a search, as Stockfish does
    #[arg(long)]
    teacher: PathBuf,
    /// How many training parts; each takes a hundredth of the games
    #[arg(long)]
    parts: usize,
    /// The folder to fill
    #[arg(short, long)]
    output: PathBuf,
}

#[derive(Args)]
struct Train {
    /// The folder that `label` filled
    data: PathBuf,
    /// How many of its training parts to use
    #[arg(long)]
    parts: usize,
    /// Neurons for each side, a multiple of 64
    #[arg(long)]
    width: usize,
    /// Four sets of input weights, chosen by the king's square, instead of one
    #[arg(long)]
    king_buckets: bool,
    /// How many million samples to show, repeats included
    #[arg(long)]
    millions: usize,
    /// The network file to write
    #[arg(short, long)]
    output: PathBuf,
}

fn label(args: &Label) -> Result<()> {
    let games = Games::read(&args.games, |warning| eprintln!("warning: {warning}"))?;
    eprintln!("{} games to train on, {} held out", games.train.len(), games.test.len());
    Ok(games.label(&args.teacher, args.parts, &args.output, |part| {
        eprintln!("wrote {}", part.display());
    })?)
}

fn train(args: &Train) -> Result<()> {
    ensure!(args.width > 0 && args.width.is_multiple_of(64), "the width must be a multiple of 64");
    let recipe = Recipe {
        width: args.width,
        king_buckets: if args.king_buckets { FOUR_KING_BUCKETS } else { [0; 32] },
        batches: args.millions * 1_000_000 / BATCH,
    };
    let samples = store::load(&args.data, Split::Train, args.parts)?;
    let held_out = store::load(&args.data, Split::Test, TEST_PARTS)?;
    eprintln!("{} positions, {} held out", samples.len(), held_out.len());

    let mut training = Training::new(recipe, &samples);
    let checkpoint = args.output.with_added_extension("checkpoint");
    if let Ok(saved) = std::fs::read(&checkpoint) {
        ensure!(
            training.restore(&saved),
            "{} is from another recipe or other data",
            checkpoint.display()
        );
    }
    while training.batches_done() < recipe.batches {
        let loss = training.advance(BATCHES_PER_CHECKPOINT);
        store::write_file(&checkpoint, &training.checkpoint())?;
        let fit = training.fit(&held_out);
        eprintln!(
            "batch {} of {}: loss {loss:.6}, held out {:.6} (mean error {:.1} centipawns)",
            training.batches_done(),
            recipe.batches,
            fit.loss,
            fit.mean_centipawn_error
        );
    }
    Ok(store::write_file(&args.output, &training.weights().to_bytes())?)
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Label(args) => label(&args),
        Command::Train(args) => train(&args),
    }
}
