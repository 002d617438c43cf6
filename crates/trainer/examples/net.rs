//! Makes a network. An example, so that `cargo install` finds one binary in the workspace.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Parser};
use plydepth::render::json_line;
use plydepth::{Monitor, Selection, Settings, Source};
use plydepth_engine::intuition::Intuition;
use plydepth_engine::nnue::Network;
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::policy::Policy;
use plydepth_metrics::regression::Regression;
use plydepth_trainer::distillation::{self, Distillation, Recipe};
use plydepth_trainer::games::SplitGames;
use plydepth_trainer::puzzle_rating::Examples;
use plydepth_trainer::{Error, intuition, players, policy, read_records, write_file};

const BATCHES_PER_CHECKPOINT: usize = 2500;
const SHARDS_FOR_PACKING: usize = 1000;
const ROUNDS_PER_CHECKPOINT: usize = 10;
/// About this many of each file's held-out games are used to judge the network of intuition.
const JUDGED_GAMES: usize = 800;

#[derive(Parser)]
enum Command {
    /// Train the evaluation on a teacher's values, on all cores; goes on from its checkpoint if there is one
    Train(Train),
    /// Write walks to standard output, for the optional trainer in crates/trainer/gpu
    Feed(Feed),
    /// Make a trained network smaller and quicker
    Pack(Pack),
    /// Write any network with plain rows, as the trainer in crates/trainer/gpu reads them
    Unpack(Unpack),
    /// Train the search's policy on the quiet moves of strong players
    Policy(Imitate),
    /// Train the network of intuition on rated games; goes on from its checkpoint if there is one
    Intuition(Intuit),
    /// Search games and fit the models of players, on all cores; goes on from the tables that it has saved
    Players(FitPlayers),
    /// Fit the rating of puzzles to lichess's, on all cores
    Puzzles(RatePuzzles),
}

#[derive(Args)]
struct FitPlayers {
    /// The PGN files that intuition was trained on
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// How many moves to take from each band of ratings in each file
    #[arg(long, default_value_t = 1500)]
    moves: usize,
    /// The folder that keeps the tables
    #[arg(long, default_value = "target/tables")]
    tables: PathBuf,
    /// The folder to write the models to
    #[arg(short, long)]
    output: PathBuf,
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
    /// Start from this network
    #[arg(long)]
    from: Option<PathBuf>,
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
struct Train {
    /// PGN files, whose positions the walks start from
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Stockfish 19's network
    #[arg(long)]
    teacher: PathBuf,
    /// Start from this network, which may be narrower
    #[arg(long)]
    from: Option<PathBuf>,
    /// The neurons of each side's accumulator: a multiple of 128
    #[arg(long, default_value_t = 512)]
    width: usize,
    /// How many million samples to show, repeats included
    #[arg(long)]
    millions: u32,
    /// The shards of 2,048 samples that are labelled for each batch
    #[arg(long, default_value = "4")]
    shards: NonZeroUsize,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.0015)]
    rate: f32,
    /// The first weight of the teacher's hidden neurons as targets
    #[arg(long, default_value_t = 0.05)]
    hint: f32,
    /// Chooses the samples; give each run that goes on from a network a new one
    #[arg(long)]
    seed: u64,
    /// The network file to write
    #[arg(short, long)]
    output: PathBuf,
}

#[derive(Args)]
struct Feed {
    /// PGN files, whose positions the walks start from
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network that steers the walks; a narrow one is quickest
    #[arg(long)]
    guide: PathBuf,
    #[arg(long)]
    seed: u64,
}

#[derive(Args)]
struct Pack {
    /// PGN files, whose positions show which rows are rare
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    from: PathBuf,
    /// The largest size of the file
    #[arg(long, default_value_t = 24_000_000)]
    bytes: usize,
    /// The network file to write
    #[arg(short, long)]
    output: PathBuf,
}

#[derive(Args)]
struct Unpack {
    network: PathBuf,
    /// Widen it to so many neurons a side
    #[arg(long)]
    width: Option<usize>,
    /// The network file to write
    #[arg(short, long)]
    output: PathBuf,
}

fn read_network(file: &Path) -> Result<Network> {
    Network::from_file(file).map_err(|cause| anyhow!("{}: {cause}", file.display()))
}

fn train(args: &Train) -> Result<()> {
    let recipe = Recipe {
        width: args.width,
        samples: u64::from(args.millions) * 1_000_000,
        fresh_shards: args.shards,
        rate: args.rate,
        hint: args.hint,
        seed: args.seed,
    };
    let teacher = Arc::new(read_network(&args.teacher)?);
    let games = SplitGames::read(&args.games, |warning| eprintln!("warning: {warning}"))?;
    let mut training = Distillation::new(recipe, &games.train, &teacher)?;
    if let Some(file) = &args.from {
        training
            .start_from(read_network(file)?.weights())
            .with_context(|| file.display().to_string())?;
    }
    let checkpoint = args.output.with_added_extension("checkpoint");
    if let Ok(saved) = std::fs::read(&checkpoint) {
        ensure!(training.restore(&saved), "{} is of another training", checkpoint.display());
    }
    while training.batches_done() < recipe.batches() {
        let fit = training.advance(BATCHES_PER_CHECKPOINT);
        write_file(&checkpoint, &training.checkpoint())?;
        write_file(&args.output, &training.weights().to_bytes())?;
        eprintln!(
            "batch {} of {}: error {:.2}, and {:.2} among siblings",
            training.batches_done(),
            recipe.batches(),
            fit.error(),
            fit.sibling_error()
        );
    }
    Ok(())
}

fn feed(args: &Feed) -> Result<()> {
    let guide = Arc::new(read_network(&args.guide)?);
    let games = SplitGames::read(&args.games, |warning| eprintln!("warning: {warning}"))?;
    ensure!(!games.train.is_empty(), Error::NoGames);
    Ok(distillation::feed(&games.train, &guide, args.seed, std::io::stdout())?)
}

fn pack(args: &Pack) -> Result<()> {
    let network = Arc::new(read_network(&args.from)?);
    let games = SplitGames::read(&args.games, |warning| eprintln!("warning: {warning}"))?;
    let bytes = distillation::pack(&network, &games.train, SHARDS_FOR_PACKING, args.bytes)?;
    Ok(write_file(&args.output, &bytes)?)
}

fn unpack(args: &Unpack) -> Result<()> {
    let network = read_network(&args.network)?;
    let weights =
        distillation::widen(network.weights(), args.width.unwrap_or(network.weights().width))?;
    Ok(write_file(&args.output, &weights.to_bytes())?)
}

fn imitate(args: &Imitate) -> Result<()> {
    let games = SplitGames::read(&args.games, |warning| eprintln!("warning: {warning}"))?;
    let bytes = policy::train(&games.train, args.passes);
    write_file(&args.output, &bytes)?;
    let trained = Policy::from_bytes(&bytes).context("the engine cannot read the policy")?;
    eprintln!("{}", policy::fit(&trained, &games.test));
    Ok(())
}

fn intuit(args: &Intuit) -> Result<()> {
    let Imitate { games: files, passes, output } = &args.imitate;
    let games = intuition::RatedGames::read(files, |warning| eprintln!("warning: {warning}"))?;
    let shown: Vec<_> = games.train.into_iter().step_by(args.every.get()).collect();
    let mut training = intuition::IntuitionTraining::new(&shown, *passes, args.rate);
    if let Some(file) = &args.from {
        let bytes = std::fs::read(file).with_context(|| file.display().to_string())?;
        training = training
            .from_network(&bytes)
            .with_context(|| format!("{} is no network of intuition", file.display()))?;
    }
    let checkpoint = output.with_added_extension("checkpoint");
    if let Ok(saved) = std::fs::read(&checkpoint) {
        ensure!(training.restore(&saved), "{} is of another training", checkpoint.display());
    }
    while let Some((moves, loss)) = training.round() {
        let (done, rounds) = training.progress();
        eprintln!("round {done} of {rounds}: log-loss {loss:.4} on {moves} moves");
        if done % ROUNDS_PER_CHECKPOINT == 0 || done == rounds {
            write_file(&checkpoint, &training.checkpoint())?;
        }
    }
    let bytes = training.to_bytes();
    write_file(output, &bytes)?;
    let mut trained =
        Intuition::new(&bytes, InstructionSet::best()).context("the engine cannot read it")?;
    for (file, test) in files.iter().zip(&games.test) {
        let judged = test.iter().step_by(test.len().div_ceil(JUDGED_GAMES).max(1));
        eprintln!("{}: {}", file.display(), intuition::fit(&mut trained, judged));
    }
    Ok(())
}

fn fit_players(args: &FitPlayers) -> Result<()> {
    let mut sample = players::Sample::default();
    for games in &args.games {
        for file in players::tables::search(games, args.moves, &Settings::default(), &args.tables)?
        {
            sample.add(&read_records(&file)?);
            eprintln!("{} is done", file.display());
        }
    }
    for model in sample.fit()? {
        let name = model.pool().to_string().replace('.', "-");
        write_file(&args.output.join(name + ".json"), model.to_json().as_bytes())?;
    }
    Ok(())
}

fn rate_puzzles(args: &RatePuzzles) -> Result<()> {
    let mut selection = Selection::default();
    let mut examples = Examples::default();
    selection.sample_positions = Some(args.sample);
    let source = Source::open([&args.puzzles])?.select(selection);
    plydepth::puzzles::rate(&source, &Settings::default(), &Monitor::default(), |puzzle| {
        examples.add(puzzle);
        Ok(())
    })?;
    let regression =
        Regression::fit(&examples.train, &|| false).context("there is no rated puzzle")?;
    write_file(&args.output, json_line(&regression).as_bytes())?;
    eprintln!("{} puzzles, and {} held out", examples.train.len(), examples.test.len());
    if let [Some(correlation), Some(error)] = examples.judge(&regression)[..] {
        eprintln!("rank correlation {correlation:.3}, root mean square error {error:.0}");
    }
    Ok(())
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Train(args) => train(&args),
        Command::Feed(args) => feed(&args),
        Command::Pack(args) => pack(&args),
        Command::Unpack(args) => unpack(&args),
        Command::Policy(args) => imitate(&args),
        Command::Intuition(args) => intuit(&args),
        Command::Players(args) => fit_players(&args),
        Command::Puzzles(args) => rate_puzzles(&args),
    }
}
