use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plydepth::internal::knowledge::write_atomically;
use plydepth::{Depth, ExternalEngine, Item, Position};
use plydepth_compare::duel::{self, Control, Duel, Score};
use plydepth_tuning::{Sample, Tuning};

use crate::console::Progress;
use crate::input::{InputArgs, PositionArgs, say_counts};
use crate::options::{NetArgs, ThreadArgs};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Example:
  plydepth tune masters.pgn.zst --min-rating 2500 -o masters.nnue
  plydepth bestmove startpos --net masters.nnue")]
pub struct Args {
    /// The tuned network, for --net
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many positions to tune on; a quarter as many are held out
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// The depth of the search that is to predict the moves
    #[arg(short, long, value_name = "D", default_value = "1")]
    depth: Depth,
    /// How often the positions are searched and the weights fitted
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Games against the untuned network, to measure strength; 0 for none
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: usize,
    /// Nodes for each move of those games
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    net: NetArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    selection: PositionArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let files = args.input.expanded()?;
    output::check_target(&args.output, &[&files[..], args.net.file().as_slice()].concat())?;
    let (settings, seed) = (args.threads.apply(args.net.settings()?), args.input.filter().seed);
    let sample = draw(args, &files, seed)?;
    let tuning = Tuning { settings, depth: args.depth, rounds: args.rounds, seed };
    let progress = Progress::new("searches");
    progress.set_total(tuning.searches(&sample));
    let (weights, report) = tuning.run(&sample, &|| progress.advance(1))?;
    progress.finish();
    write_atomically(&args.output, |file| file.write_all(&weights.to_bytes()))?;
    write!(io::stdout(), "{report}")?;

    let (mut openings, mut known) = (sample.openings, HashSet::new());
    openings.retain(|opening| known.insert(opening.fen()));
    duel::shuffle(&mut openings, seed);
    openings.truncate(args.games.div_ceil(2));
    if !openings.is_empty() {
        let score = play(args, openings, tuning.settings.thread_count())?;
        write!(
            io::stdout(),
            "\nThe tuned network is first, at {} nodes a move.\n{score}",
            args.nodes
        )?;
    }
    Ok(())
}

fn draw(args: &Args, files: &[PathBuf], seed: u64) -> Result<Sample> {
    let (mut sample, mut reader) =
        (Sample::new(args.positions as usize, seed), args.input.reader(files));
    let (selection, progress) = (args.selection.selection(&args.input), Progress::new("games"));
    for item in &mut reader {
        match item? {
            Item::Game(game) => sample.offer(&game, &selection),
            Item::Warning(warning) => progress.warn(&warning),
            _ => {}
        }
        progress.advance(1);
    }
    progress.finish();
    say_counts(reader.counts());
    let (training, held_out) = (sample.training().len(), sample.held_out().len());
    ensure!(
        training > 0 && held_out > 0,
        "{}: too few games: {training} positions to tune on and {held_out} to hold out; \
         the players' names decide which games are held out",
        files[0].display()
    );
    Ok(sample)
}

fn play(args: &Args, openings: Vec<Position>, concurrency: usize) -> Result<Score> {
    let program = ExternalEngine::new(std::env::current_exe()?).argument("uci");
    let with_net = |net: &Path| program.clone().argument(format!("--net={}", net.display()));
    let untuned = args.net.file().as_deref().map_or_else(|| program.clone(), with_net);
    let (control, pairs) = (Control::Nodes(args.nodes), openings.len());
    let engines = [with_net(&args.output), untuned];
    let (mut score, progress) = (Score::default(), Progress::new("games"));
    progress.set_total(2 * pairs);
    Duel { engines, control, openings, pairs, concurrency, adjudicate: true }.play(|pair| {
        score.add(pair);
        progress.advance(2);
        anyhow::Ok(ControlFlow::Continue(()))
    })?;
    progress.finish();
    Ok(score)
}
