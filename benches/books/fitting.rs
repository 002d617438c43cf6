//! Maximises a smoothed rate of matching the masters' moves: a softmax over value plus bonus.

use anyhow::Result;
use plydepth::{Book, Depth, Record, Settings};
use plydepth_benches::sample::{Decision, analyse};
use plydepth_input::prelude::*;
use plydepth_knowledge::{Ageing, Factor, Formula, Tally};
use plydepth_optimise::{dot, minimise_value, softmax};

use crate::{Known, Periods};

const HALF_LIVES: [f64; 5] = [1.0, 2.0, 3.0, 5.0, 8.0];
/// The softmax's temperature is in centipawns. It is about the noise of a shallow search, which is enough
/// to give the rate a slope.
const TEMPERATURE: f64 = 3.0;
pub const FREQUENCY_ONLY: [Factor; 2] = [Factor::Frequency, Factor::Share];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    periods: Periods,
    /// How many positions to draw; each different one is searched once
    #[arg(long, default_value_t = 6000)]
    positions: usize,
    #[arg(long, default_value = "8")]
    depth: Depth,
}

struct Case {
    values: Vec<f64>,
    /// Each move's reward is its share of the later games, times how often the position was drawn.
    rewards: Vec<f64>,
    tallies: Vec<Tally>,
    /// The place in `values` of each tally's move.
    places: Vec<usize>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let book = arguments.periods.book()?;
    let games = arguments.periods.later_games()?;
    let mut known = crate::known_positions(&book, &games);
    let mut rng = fastrand::Rng::with_seed(arguments.periods.seed);
    let share =
        arguments.positions as f64 / known.iter().map(|one| one.plays.len()).sum::<usize>() as f64;
    let draws =
        known.drain(..).map(|one| (one.plays.iter().filter(|_| rng.f64() < share).count(), one));
    let sample: Vec<(usize, Known)> = draws.filter(|&(draws, _)| draws > 0).collect();
    let decision = |(_, known): &(usize, Known)| Decision {
        position: known.position.clone(),
        ..Decision::default()
    };
    let records = analyse(
        &Settings::default().depth(arguments.depth),
        &sample.iter().map(decision).collect::<Vec<_>>(),
    )?;
    let searched: Vec<_> = records
        .into_iter()
        .zip(sample)
        .map(|(record, (draws, known))| (record, known, draws))
        .collect();
    for half_life in HALF_LIVES {
        let ageing = Ageing { half_life, ..book.knowledge().ageing() };
        let cases: Vec<Case> =
            searched.iter().filter_map(|one| Case::new(&book, ageing, one)).collect();
        if half_life <= HALF_LIVES[0] {
            println!("frequency only: {}", fit(&cases, &FREQUENCY_ONLY));
        }
        println!("half-life {half_life}: {}", fit(&cases, Factor::ALL));
    }
    Ok(())
}

impl Case {
    fn new(
        book: &Book,
        ageing: Ageing,
        (record, known, draws): &(Record, Known, usize),
    ) -> Option<Self> {
        let place = |uci: String| record.moves.iter().position(|row| row.uci == uci);
        let mut rewards = vec![0.0; record.moves.len()];
        for &(_, played) in &known.plays {
            rewards[place(known.position.uci(played))?] += *draws as f64 / known.plays.len() as f64;
        }
        let (moves, tallies): (Vec<_>, _) =
            book.tallies(&known.position, ageing).into_iter().unzip();
        Some(Self {
            values: record.moves.iter().map(|row| f64::from(row.value().0)).collect(),
            rewards,
            tallies,
            places: moves.into_iter().map(place).collect::<Option<_>>()?,
        })
    }

    fn matches(&self, formula: &Formula, factors: &[Factor]) -> f64 {
        let mut chances: Vec<f64> = self.values.iter().map(|value| value / TEMPERATURE).collect();
        for (&place, bonus) in self.places.iter().zip(formula.bonuses_with(&self.tallies, factors))
        {
            chances[place] += bonus / TEMPERATURE;
        }
        softmax(&mut chances);
        dot(&chances, &self.rewards)
    }
}

/// Parameters are fitted as logarithms, so that no factor can count against its meaning.
fn fit(cases: &[Case], factors: &[Factor]) -> String {
    let unpack = |point: &[f64]| {
        let mut formula = Formula::default();
        [formula.sharpness, formula.strength, formula.results] =
            [0, 1, 2].map(|place| point[place].exp());
        formula
    };
    let all: f64 = cases.iter().flat_map(|case| &case.rewards).sum();
    let missed = |point: &[f64]| {
        let formula = unpack(point);
        100.0 - 100.0 * cases.iter().map(|case| case.matches(&formula, factors)).sum::<f64>() / all
    };
    let best = minimise_value([4.0, 0.5, 1.0].map(f64::ln).to_vec(), missed);
    let Formula { sharpness, strength, results, .. } = unpack(&best);
    let matched = 100.0 - missed(&best);
    format!(
        "matched {matched:.2}%, sharpness {sharpness:.1}, strength {strength:.2}, results {results:.2}"
    )
}
