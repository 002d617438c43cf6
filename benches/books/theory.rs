//! The engine against an opponent who draws each move from the book, in proportion to its games.

use anyhow::Result;
use plydepth::book::AUTOMATIC_BONUS;
use plydepth::{Book, Depth, Position};
use plydepth_input::prelude::*;
use plydepth_metrics::statistics::clustered_mean;
use shakmaty::{Color, Move, Position as _};

use crate::{Chooser, Periods};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    periods: Periods,
    /// How many games to play each way
    #[arg(long, default_value_t = 200)]
    trials: u64,
    #[arg(long, default_value = "12")]
    depth: Depth,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let theory = &arguments.periods.book()?;
    for (name, is_guided) in [("search alone", false), ("with the extended book", true)] {
        let mut lengths = Chooser::map(arguments.depth, 0..arguments.trials, |chooser, seed| {
            last_move_in_theory(chooser, is_guided, theory, seed)
        })?;
        lengths.sort_unstable();
        let mean = clustered_mean(lengths.iter().map(|&length| f64::from(length)).enumerate());
        let [low, median, high] = [1, 2, 3].map(|quarter| lengths[lengths.len() * quarter / 4]);
        println!("{name}: in theory to move {mean:.1}; quartiles {low}, {median}, {high}");
    }
    Ok(())
}

/// The number of the engine's last move before either side has left the book.
fn last_move_in_theory(chooser: &mut Chooser, is_guided: bool, theory: &Book, seed: u64) -> u32 {
    let mut position = Position::default();
    let mut rng = fastrand::Rng::with_seed(seed);
    let engine = Color::from_white(seed.is_multiple_of(2));
    let mut last = 0;
    while position.chess().fullmoves().get() <= theory.moves() {
        let (moves, tallies) = crate::tallies(theory, &position);
        let next: Option<Move> = if position.chess().turn() == engine {
            let bonuses = if is_guided { crate::bonuses(theory, &position) } else { Vec::new() };
            let automatic = bonuses
                .first()
                .filter(|first| first.1 >= AUTOMATIC_BONUS && position.earlier_occurrences() == 0);
            automatic.map(|first| first.0).or_else(|| chooser.search(&position, &bonuses))
        } else {
            let lots =
                moves.iter().zip(&tallies).map(|(&one, tally)| vec![one; tally.count as usize]);
            rng.choice(lots.flatten().collect::<Vec<_>>())
        };
        let Some(next) = next.filter(|next| moves.contains(next)) else { break };
        if position.chess().turn() == engine {
            last = position.chess().fullmoves().get();
        }
        position.play_legal(next);
    }
    last
}
