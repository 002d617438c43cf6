//! The sparring partner's errors beside those of people, in the same positions.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use plydepth::{Game, Settings, uci};
use plydepth_benches::judge::Judge;
use plydepth_benches::ledger::Ledger;
use plydepth_benches::sample::Sample;
use plydepth_benches::{bootstrap, from_root};
use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::{BLUNDER, INACCURACY, MISTAKE};
use plydepth_metrics::scoring::ratio;
use shakmaty::Position as _;

const BAND: u16 = 400;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    sample: Sample,
    #[arg(long, default_value_t = 4000)]
    positions: usize,
    /// Keeps the partner's moves; remove it when a model changes
    #[arg(long, default_value = "target/sparring.jsonl", value_parser = from_root)]
    moves: PathBuf,
    #[command(flatten)]
    judge: Judge,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut ledger = Ledger::open(&arguments.moves)?;
    let seed = arguments.sample.seed;
    let mut ratings = Vec::new();
    let mut moves = Vec::new();
    for (game, ply) in arguments.sample.plies(arguments.positions)? {
        if let Some((position, played)) = game.decisions().nth(ply)
            && let Some(rating) = game.tags().rating(position.chess().turn())
        {
            let commands = commands(&game, ply, rating, seed);
            let drawn =
                position.read_move(&ledger.get_or(commands.clone(), || reply(&commands))?)?;
            ratings.push(rating);
            moves.extend([(position.clone(), played), (position, drawn)]);
        }
    }
    let lost = arguments.judge.points_lost(&moves)?;
    let mut bands = BTreeMap::<Option<u16>, Vec<[f64; 2]>>::new();
    for (rating, &pair) in ratings.iter().zip(lost.as_chunks().0) {
        for band in [None, Some(rating / BAND * BAND)] {
            bands.entry(band).or_default().push(pair);
        }
    }
    for (band, pairs) in bands {
        let name = band.map_or("all".to_owned(), |low| format!("{low} to {}", low + BAND - 1));
        println!("{name}: {} positions", pairs.len());
        for least in [INACCURACY, MISTAKE, BLUNDER] {
            let errors = |pairs: &[[f64; 2]]| {
                [0, 1].map(|who| pairs.iter().filter(|pair| pair[who] >= least).count() as f64)
            };
            let times = bootstrap(&pairs, |drawn| ratio(errors(drawn)[1], errors(drawn)[0]));
            let times = times.map(|factor| format!(", {factor:.2} times")).unwrap_or_default();
            let [people, partner] = errors(&pairs);
            println!("  {least} points or more: people {people}, the partner {partner}{times}");
        }
    }
    Ok(())
}

/// What a GUI would send.
fn commands(game: &Game, ply: usize, rating: u16, seed: u64) -> String {
    let start = game.start();
    let is_online = game.tags().is_online();
    let site = if game.tags().is_chess_com() { "chess.com" } else { "lichess" };
    let game_speed = game.tags().speed().played_like();
    let moves: Vec<String> =
        game.decisions().take(ply).map(|(at, played)| at.uci(played)).collect();
    format!(
        "setoption name UCI_LimitStrength value true\n\
         setoption name UCI_Elo value {rating}\n\
         setoption name OnlineRating value {is_online}\n\
         setoption name OnlineSite value {site}\n\
         setoption name SparringSpeed value {game_speed}\n\
         setoption name SparringSeed value {seed}\n\
         position fen {} moves {}\n\
         go movetime 60000\n",
        start.fen(),
        moves.join(" "),
    )
}

fn reply(commands: &str) -> Result<String> {
    let output = tempfile::NamedTempFile::new()?;
    uci::serve(&Settings::default(), commands.as_bytes(), output.reopen()?)?;
    let said = fs::read_to_string(&output)?;
    let best = said.split_whitespace().skip_while(|&word| word != "bestmove").nth(1);
    Ok(best.with_context(|| format!("no move in: {said}"))?.to_owned())
}
