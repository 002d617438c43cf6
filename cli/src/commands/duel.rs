use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use plydepth::{Depth, ExternalEngine, Item, Position, Reader};
use plydepth_compare::duel::{self, Control, Duel, Ending, Score, Sprt};

use crate::console::{self, Progress};
use crate::options::{configured, name_and_value, seconds};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  plydepth match self glaurung --openings openings.epd --games 200 --tc 2+0.02 --pgn games.pgn
  plydepth match self self --first-arg=--net=new.nnue --openings openings.epd --nodes 20000 --games 4000 --sprt 0,10")]
pub struct Args {
    /// A UCI engine's path, or self for plydepth; the score is from its side
    first: PathBuf,
    /// Its opponent
    second: PathBuf,
    /// Positions to start from: EPD, FENs, or the ends of PGN games
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// How many games, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    limit: Limit,
    /// Stop once a sequential test decides between two Elo differences
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Save the games
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=4096))]
    concurrency: u16,
    /// Shuffle the openings with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// End a game early when both engines agree that it is won or dead
    #[arg(long)]
    adjudicate: bool,
    /// Set an option of the first engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    first_option: Vec<(String, String)>,
    /// Set an option of the second engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    second_option: Vec<(String, String)>,
    /// Add an argument to the first engine's command line; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    first_arg: Vec<String>,
    /// Add an argument to the second engine's command line; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    second_arg: Vec<String>,
    /// How long a move at fixed nodes or depth may take before the engine forfeits [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    engine_timeout: Option<Duration>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Limit {
    /// Nodes for each move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth for each move
    #[arg(long, value_name = "D")]
    depth: Option<Depth>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// A clock: seconds for the game plus seconds for each move
    #[arg(long, value_name = "BASE+INC")]
    tc: Option<Control>,
}

impl Limit {
    fn control(&self) -> Option<Control> {
        let move_time =
            self.movetime.map(|time| Control::MoveTime(Duration::from_millis(time.into())));
        self.nodes.map(Control::Nodes).or(self.depth.map(Control::Depth)).or(move_time).or(self.tc)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let engine = |path: &Path, arguments: &[String], options| {
        let program = match path.to_str() {
            Some("self") => ExternalEngine::new(std::env::current_exe()?).argument("uci"),
            _ => ExternalEngine::new(path),
        };
        io::Result::Ok(configured(
            arguments.iter().fold(program, ExternalEngine::argument),
            options,
            args.engine_timeout,
        ))
    };
    let duel = Duel {
        engines: [
            engine(&args.first, &args.first_arg, &args.first_option)?,
            engine(&args.second, &args.second_arg, &args.second_option)?,
        ],
        control: args.limit.control().context("no limit for the moves")?,
        openings: openings(args)?,
        pairs: args.games.div_ceil(2) as usize,
        concurrency: args.concurrency.into(),
        adjudicate: args.adjudicate,
    };
    if duel.openings.len() < duel.pairs {
        console::warn(
            &"there are fewer openings than pairs of games, so games may repeat and the interval be too narrow",
        );
    }
    let inputs = [args.openings.clone()];
    let mut pgn = args
        .pgn
        .as_ref()
        .map_or(Ok(Box::new(io::sink()) as _), |path| output::create(path, &inputs))?;

    let (mut score, progress) = (Score::default(), Progress::new("games"));
    progress.set_total(2 * duel.pairs);
    duel.play(|pair| {
        for (game, round) in pair.iter().zip(score.games() as usize + 1..) {
            pgn.write_all(game.pgn(round).as_bytes())?;
            if let Ending::Fault(fault) = &game.ending {
                progress.warn(&format_args!("game {round}: {fault}; it forfeits and is restarted"));
            }
        }
        pgn.flush()?;
        score.add(pair);
        progress.advance(2);
        let is_decided = args.sprt.is_some_and(|sprt| sprt.decision(&score).is_ne());
        anyhow::Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    progress.finish();
    write!(io::stdout(), "{score}")?;
    Ok(args.sprt.map_or(Ok(()), |sprt| writeln!(io::stdout(), "{}", sprt.summary(&score)))?)
}

fn openings(args: &Args) -> Result<Vec<Position>> {
    let mut openings = Vec::new();
    for item in Reader::open([&args.openings]) {
        match item? {
            Item::Position(position, _) => openings.push(position),
            // From its FEN alone, as the saved games will show it.
            Item::Game(game) => {
                openings
                    .push(Position::from_fen_as(&game.end().fen(), game.start().is_chess960())?);
            }
            Item::Warning(warning) => console::warn(&warning),
            _ => {}
        }
    }
    args.seed.inspect(|&seed| duel::shuffle(&mut openings, seed));
    Ok(openings)
}
