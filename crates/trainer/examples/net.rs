//! Makes a network. An example, so that `cargo install` finds one binary in the workspace.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};
use plydepth::render::json_line;
use plydepth::{Monitor, Selection, Settings, Source};
use plydepth_engine::intuition::Intuition;
use plydepth_engine::nnue::Weights;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::policy::Policy;
use plydepth_metrics::regression::Regression;
use plydepth_trainer::labelling::Games;
use plydepth_trainer::puzzle_rating::Examples;
use plydepth_trainer::recipe::{BATCH, Recipe};
use plydepth_trainer::store::{self, Split, TEST_PARTS};
use plydepth_trainer::teacher::Teacher;
use plydepth_trainer::training::Training;
use plydepth_trainer::{intuition, policy};

const BATCHES_PER_CHECKPOINT: usize = 4000;
const ROUNDS_PER_CHECKPOINT: usize = 10;
/// Of each file's held-out games, about so many judge the network of intuition.
const JUDGED_GAMES: usize = 800;

#[derive(Parser)]
enum Command {
    /// Label positions around real games, on all cores; parts that exist are kept
    Label(Label),
    /// Train a network on labelled positions, on all cores; goes on from its checkpoint if there is one
    Train(Train),
    /// Train the search's policy on the quiet moves of strong players
    Policy(Imitate),
    /// Train the network of intuition on rated games; goes on from its checkpoint if there is one
    Intuition(Intuit),
    /// Fit the rating of puzzles to lichess's, on all cores
    Puzzles(RatePuzzles),
}

#[derive(Args)]
struct RatePuzzles {
    /// A CSV of puzzles with their ids and ratings
    puzzles: PathBuf,
    /// The share of them to use
    #[arg(long, default_value_t = 1.0)]
    sample: f64,
    /// The file to write
    #[arg(short, long)]
    output: PathBuf,
}

#[derive(Args)]
struct Intuit {
    #[command(flatten)]
    imitate: Imitate,
    /// The first learning rate
    #[arg(long, default_value_t = 0.02)]
    rate: f32,
    /// Learn from only one game in so many
    #[arg(long, default_value = "1")]
    every: NonZeroUsize,
}

#[derive(Args)]
struct Imitate {
    /// PGN files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// How often to go through the games
    #[arg(long, default_value_t = 2)]
    passes: usize,
    /// The file to write
    #[arg(short, long)]
    output: PathBuf,
}

#[derive(Args)]
struct Label {
    /// PGN files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Stockfish 17.1's big network, as its `export_net` writes it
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
    /// Start from this network
    #[arg(long)]
    from: Option<PathBuf>,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// How many million samples to show, repeats included
    #[arg(long)]
    millions: usize,
    /// The network file to write
    #[arg(short, long)]
    output: PathBuf,
}

fn label(args: &Label) -> Result<()> {
    let teacher = Teacher::open(&args.teacher)?;
    let games = Games::read(&args.games, |warning| eprintln!("warning: {warning}"))?;
    eprintln!("{} games to train on, {} held out", games.train.len(), games.test.len());
    Ok(games.label(&teacher, args.parts, &args.output, |part| {
        eprintln!("wrote {}", part.display());
    })?)
}

fn train(args: &Train) -> Result<()> {
    let recipe = Recipe { batches: args.millions * 1_000_000 / BATCH, peak_rate: args.rate };
    let samples = store::load(&args.data, Split::Train, args.parts)?;
    let held_out = store::load(&args.data, Split::Test, TEST_PARTS)?;
    eprintln!("{} positions, {} held out", samples.len(), held_out.len());

    let mut training = Training::new(recipe, &samples);
    if let Some(file) = &args.from {
        let network = Weights::from_bytes(&std::fs::read(file)?)?;
        ensure!(training.start_from(&network), "{} is of another shape", file.display());
    }
    let checkpoint = args.output.with_added_extension("checkpoint");
    if let Ok(saved) = std::fs::read(&checkpoint) {
        ensure!(
            training.restore(&saved),
            "{} is from another recipe or other data",
            checkpoint.display()
        );
    }
    while training.batches_done() < recipe.batches {
        let loss = training.advance(BATCHES_PER_CHECKPOINT).loss;
        store::write_file(&checkpoint, &training.checkpoint())?;
        store::write_file(&args.output, &training.weights().to_bytes())?;
        let fit = training.fit(&held_out);
        eprintln!(
            "batch {} of {}: loss {loss:.6}, held out {:.6} (mean error {:.1} centipawns)",
            training.batches_done(),
            recipe.batches,
            fit.loss,
            fit.mean_centipawn_error
        );
    }
    Ok(())
}

fn imitate(args: &Imitate) -> Result<()> {
    let games = Games::read(&args.games, |warning| eprintln!("warning: {warning}"))?;
    let bytes = policy::train(&games.train, args.passes);
    store::write_file(&args.output, &bytes)?;
    let trained = Policy::from_bytes(&bytes).context("the engine cannot read the policy")?;
    eprintln!("{}", policy::fit(&trained, &games.test));
    Ok(())
}

fn intuit(args: &Intuit) -> Result<()> {
    let Imitate { games: files, passes, output } = &args.imitate;
    let games = intuition::Games::read(files, |warning| eprintln!("warning: {warning}"))?;
    let shown: Vec<_> = games.train.into_iter().step_by(args.every.get()).collect();
    let mut training = intuition::Training::new(&shown, *passes, args.rate);
    let checkpoint = output.with_added_extension("checkpoint");
    if let Ok(saved) = std::fs::read(&checkpoint) {
        ensure!(training.restore(&saved), "{} is of another training", checkpoint.display());
    }
    while let Some((moves, loss)) = training.round() {
        let (done, rounds) = training.progress();
        eprintln!("round {done} of {rounds}: log-loss {loss:.4} on {moves} moves");
        if done % ROUNDS_PER_CHECKPOINT == 0 || done == rounds {
            store::write_file(&checkpoint, &training.checkpoint())?;
        }
    }
    let bytes = training.to_bytes();
    store::write_file(output, &bytes)?;
    let mut trained =
        Intuition::new(&bytes, InstructionSet::best()).context("the engine cannot read it")?;
    for (file, test) in files.iter().zip(&games.test) {
        let judged = test.iter().step_by(test.len().div_ceil(JUDGED_GAMES).max(1));
        eprintln!("{}: {}", file.display(), intuition::fit(&mut trained, judged));
    }
    Ok(())
}

fn rate_puzzles(args: &RatePuzzles) -> Result<()> {
    let (mut selection, mut examples) = (Selection::default(), Examples::default());
    selection.sample_positions = Some(args.sample);
    let source = Source::open([&args.puzzles])?.select(selection);
    plydepth::puzzles::rate(&source, &Settings::default(), &Monitor::default(), |puzzle| {
        examples.add(puzzle);
        Ok(())
    })?;
    let regression =
        Regression::fit(&examples.train, &|| false).context("there is no rated puzzle")?;
    store::write_file(&args.output, json_line(&regression).as_bytes())?;
    eprintln!("{} puzzles, and {} held out", examples.train.len(), examples.test.len());
    if let [Some(correlation), Some(error)] = examples.judge(&regression)[..] {
        eprintln!("rank correlation {correlation:.3}, root mean square error {error:.0}");
    }
    Ok(())
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Label(args) => label(&args),
        Command::Train(args) => train(&args),
        Command::Policy(args) => imitate(&args),
        Command::Intuition(args) => intuit(&args),
        Command::Puzzles(args) => rate_puzzles(&args),
    }
}
