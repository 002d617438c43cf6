//! Fits the straight line from chess.com's ratings to those of the online model, and checks it.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use plydepth::{Model, Monitor, Pool, Record, Settings, Source, analysis};
use plydepth_benches::from_root;
use plydepth_input::prelude::*;
use plydepth_metrics::scoring::{bootstrap_clusters, clusters, ratio};
use shakmaty::Color;

/// The online ratings at which each move's chance is worked out.
const RATINGS: std::ops::RangeInclusive<u16> = 7..=30;
const STEP: u16 = 100;
/// A player with a larger share of the moves would stand for a whole rating.
const LARGEST_SHARE: f64 = 0.01;
const BANDS: [u16; 4] = [0, 900, 1400, 4000];

#[derive(clap::Args)]
pub struct Arguments {
    /// Saved analysis of games from chess.com, with training games and held-out ones
    #[arg(required = true, value_parser = from_root)]
    files: Vec<PathBuf>,
}

struct Choice {
    rating: u16,
    record: Record,
}

impl Choice {
    fn forecast(&self, pool: Pool, rating: u16) -> Record {
        let mut record = self.record.clone();
        Model::embedded(pool).forecast(&mut record, rating);
        record
    }

    /// Returns the log-loss at each of [`RATINGS`].
    fn log_losses(&self) -> Vec<f64> {
        let chance = |step| self.forecast(Pool::Online, step * STEP).played_move()?.chance;
        RATINGS.map(|step| -chance(step).unwrap_or(1.0).ln()).collect()
    }
}

fn mover(record: &Record) -> Color {
    Color::from_white(record.fen().contains(" w "))
}

fn read(files: &[PathBuf]) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    analysis::analyze(&Source::open(files)?, &Settings::default(), &Monitor::default(), |entry| {
        let record = entry.record;
        let rating =
            record.context.tags.rating(mover(&record)).filter(|_| record.context.played.is_some());
        choices.extend(rating.map(|rating| Choice { rating, record }));
        Ok(())
    })?;
    let player = |choice: &Choice| {
        choice.record.context.tags.player(mover(&choice.record)).map(str::to_owned)
    };
    let mut moves = HashMap::<_, f64>::new();
    for choice in &choices {
        *moves.entry(player(choice)).or_default() += 1.0 / choices.len() as f64;
    }
    choices.retain(|choice| moves[&player(choice)] <= LARGEST_SHARE);
    Ok(choices)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (held_out, training): (Vec<_>, Vec<_>) = read(&arguments.files)?
        .into_iter()
        .partition(|choice| choice.record.context.tags.is_held_out());
    ensure!(!training.is_empty(), "there is no rated move of a training game");
    let curves: Vec<_> =
        training.iter().map(|choice| (choice.rating, choice.log_losses())).collect();
    let log_loss = |(at_zero, percent): (u16, u16)| {
        let of_move = |(rating, losses): &(u16, Vec<f64>)| {
            let online = f64::from(at_zero) + f64::from(percent) / 100.0 * f64::from(*rating);
            let place = (online / f64::from(STEP) - f64::from(*RATINGS.start()))
                .clamp(0.0, losses.len() as f64 - 1.001);
            losses[place as usize] * (1.0 - place.fract())
                + losses[place as usize + 1] * place.fract()
        };
        curves.iter().map(of_move).sum::<f64>() / curves.len() as f64
    };
    let lines = (0..=1500)
        .step_by(25)
        .flat_map(|at_zero| (30..=120).step_by(2).map(move |percent| (at_zero, percent)));
    let best =
        lines.map(|line| (log_loss(line), line)).min_by(|one, other| one.0.total_cmp(&other.0));
    if let Some((loss, (at_zero, percent))) = best {
        println!("{} moves: online = {at_zero} + {percent}% of the rating", training.len());
        println!("log-loss {loss:.4}, and {:.4} with ratings as they are", log_loss((0, 100)));
    }

    println!(
        "| Rating | Held-out moves | Loss foreseen over made | With the online model |\n|---|---|---|---|"
    );
    for &[low, high] in BANDS.array_windows() {
        let band: Vec<_> =
            held_out.iter().filter(|choice| (low..high).contains(&choice.rating)).collect();
        let [ours, online] =
            [Pool::ChessCom, Pool::Online].map(|pool| foreseen_over_made(&band, pool));
        println!("| from {low} | {} | {ours} | {online} |", band.len());
    }
    Ok(())
}

/// Compares the points that were foreseen to be lost with those that were lost, according to the table.
fn foreseen_over_made(choices: &[&Choice], pool: Pool) -> String {
    let losses = |choice: &&Choice| {
        let record = choice.forecast(pool, choice.rating);
        let foreseen =
            record.moves.iter().map(|row| row.chance.unwrap_or(0.0) * row.points_lost).sum();
        [foreseen, record.played_move().map_or(0.0, |row| row.points_lost)]
    };
    let losses: Vec<[f64; 2]> = choices.iter().map(losses).collect();
    let (count, games) = clusters(choices.iter().map(|choice| choice.record.context.game));
    let estimate = bootstrap_clusters(count, |weights| {
        let sum = |part: usize| {
            losses.iter().zip(&games).map(|(both, &game)| weights[game] * both[part]).sum()
        };
        vec![ratio(sum(0), sum(1))]
    });
    estimate[0].map_or("-".to_owned(), |estimate| format!("{estimate:.2}"))
}
