//! How often each way of choosing finds the move that was played.

use std::collections::HashMap;

use anyhow::Result;
use plydepth::book::AUTOMATIC_BONUS;
use plydepth::{Book, Depth, Position};
use plydepth_knowledge::{Factor, Formula};
use plydepth_metrics::statistics::clustered_mean;
use shakmaty::Move;

use crate::fitting::FREQUENCY_ONLY;
use crate::{Chooser, Known, Periods};

const WAYS: [&str; 5] = [
    "search with the extended book",
    "search alone",
    "frequency alone",
    "search with frequency-only bonuses",
    "the extended book with automatic moves",
];

/// A score is a function of each way's choice and the move played.
type Score<'a> = dyn Fn(&[Option<Move>], Option<Move>) -> f64 + 'a;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    periods: Periods,
    /// How many later games to draw; each different position of theirs is searched once
    #[arg(long, default_value_t = 3000)]
    later_games: usize,
    #[arg(long, default_value = "8")]
    depth: Depth,
    /// The sharpness that `fit` found for frequency and share alone
    #[arg(long)]
    frequency_only: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let book = arguments.periods.book()?;
    let mut games = arguments.periods.later_games()?;
    games.truncate(arguments.later_games);
    let known = crate::known_positions(&book, &games);
    let mut rival = Formula::default();
    rival.sharpness = arguments.frequency_only;
    let chosen = Chooser::map(arguments.depth, known.iter(), |chooser, known| {
        choices(chooser, &book, &rival, &known.position)
    })?;
    let mean = |score: &Score| {
        clustered_mean(known.iter().zip(&chosen).flat_map(|(known, choices)| {
            known
                .plays
                .iter()
                .map(move |&(game, played)| (game, 100.0 * score(choices, Some(played))))
        }))
    };

    println!("| Chosen by | Matched, % | Beside the extended book |\n|---|---|---|");
    let dropped = Factor::ALL.iter().map(|factor| format!("without {factor:?}"));
    for (way, name) in WAYS.map(String::from).into_iter().chain(dropped).enumerate() {
        let matched = mean(&|choices, played| f64::from(choices[way] == played));
        let change = mean(&|choices, played| {
            f64::from(choices[way] == played) - f64::from(choices[0] == played)
        });
        println!("| {name} | {matched:.1} | {change:+.2} |");
    }
    let is_automatic =
        |known: &&Known| crate::bonuses(&book, &known.position)[0].1 >= AUTOMATIC_BONUS;
    let automatic: usize = known.iter().filter(is_automatic).map(|known| known.plays.len()).sum();
    println!("{automatic} moves are automatic.");
    Ok(())
}

/// Returns the choices in the order of [`WAYS`], and then the choice without each factor.
fn choices(
    chooser: &mut Chooser,
    book: &Book,
    rival: &Formula,
    position: &Position,
) -> Vec<Option<Move>> {
    let (moves, tallies) = crate::tallies(book, position);
    let formula = Formula::default();
    let mut known = HashMap::new();
    let mut search = |formula: &Formula, factors: &[Factor]| {
        let rounded =
            formula.bonuses_with(&tallies, factors).into_iter().map(|bonus| bonus.round() as i32);
        let is_felt = |&(_, bonus): &(Move, i32)| bonus != 0 && !factors.is_empty();
        let bonuses: Vec<_> = moves.iter().copied().zip(rounded).filter(is_felt).collect();
        *known.entry(bonuses).or_insert_with_key(|bonuses| chooser.search(position, bonuses))
    };
    let full = search(&formula, Factor::ALL);
    let most_played = tallies.iter().zip(&moves).max_by_key(|(tally, _)| tally.count);
    let (first, top) = crate::bonuses(book, position)[0];
    let mut choices = vec![
        full,
        search(&formula, &[]),
        most_played.map(|(_, &chess_move)| chess_move),
        search(rival, &FREQUENCY_ONLY),
        if top >= AUTOMATIC_BONUS { Some(first) } else { full },
    ];
    for dropped in Factor::ALL {
        let others: Vec<Factor> =
            Factor::ALL.iter().copied().filter(|one| one != dropped).collect();
        choices.push(search(&formula, &others));
    }
    choices
}
