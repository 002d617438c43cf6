//! Forecasts beside what people did, on saved analysis of held-out games.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plydepth::{Depth, Forecast, Model, Record, Speed};
use plydepth_benches::from_root;
use plydepth_core::forecast::{Conditions, Forecasting};
use plydepth_core::measures::measure_again;
use plydepth_input::prelude::*;
use plydepth_metrics::Parameters;
use plydepth_metrics::choice::log_loss;
use plydepth_metrics::mistakes::{BLUNDER, INACCURACY, MISTAKE};
use plydepth_metrics::scoring::{
    PairedRanks, Ranking, Trial, bootstrap_clusters, clusters, ratio, weighted_mean,
};
use plydepth_metrics::statistics::Estimate;
use plydepth_trainer::read_records;
use rayon::prelude::*;
use shakmaty::Color;

use crate::reliability::{self, Panel};

const FEWEST_MOVES: usize = 300;

#[derive(clap::Args)]
pub struct Arguments {
    /// Blind analysis, with a judge
    #[arg(required = true, value_parser = from_root)]
    files: Vec<PathBuf>,
    /// A model to use in place of the embedded model of each game's pool
    #[arg(long, value_parser = from_root)]
    model: Option<PathBuf>,
    /// Leave out the moves of this player
    #[arg(long)]
    without: Option<String>,
    /// The ratings at which the bands start
    #[arg(long, value_delimiter = ',', default_value = "300,900,1400,1800,2200")]
    bands: Vec<u16>,
    /// Use only the start of deeper tables
    #[arg(long)]
    cut_to_depth: Option<Depth>,
    /// Draw mistakes made against mistakes foreseen, as SVG
    #[arg(long, value_parser = from_root)]
    plot: Option<PathBuf>,
}

/// One move that had a choice.
pub struct Case {
    pub game: (Option<u64>, String),
    pub forecast: Forecast,
    /// The points that the move lost, according to the judge.
    pub lost: Option<f64>,
    chance: f64,
    is_matched: bool,
    /// The points that the table says were to be expected to be lost, and were lost.
    by_table: [f64; 2],
    /// Hazard, steady difficulty and the paper's difficulty.
    measures: [f64; 3],
    seconds: Option<f64>,
    /// The mover's, out of 100.
    score: Option<f64>,
}

impl Case {
    fn of(record: Record, without: Option<&str>) -> Option<Self> {
        let mover = record.mover();
        let tags = &record.context.tags;
        let chance = record.played_move().filter(|_| record.moves.len() > 1)?.chance?;
        let foreseen = record.moves.iter().filter_map(|row| Some(row.chance? * row.points_lost));
        let score =
            |winner: Option<Color>| winner.map_or(50.0, |side| 100.0 * f64::from(side == mover));
        (tags.is_held_out() && (without.is_none() || tags.player(mover) != without)).then_some(
            Self {
                game: (
                    record.context.game,
                    Color::ALL.map(|side| tags.player(side).unwrap_or_default()).concat(),
                ),
                lost: record.context.judged.as_ref().map(|judged| judged.points_lost),
                chance,
                is_matched: record.moves.iter().filter(|row| row.chance >= Some(chance)).count()
                    == 1,
                by_table: [foreseen.sum(), record.played_move()?.points_lost],
                measures: [record.hazard?, record.steady_difficulty?, record.measures?.difficulty],
                seconds: record.context.thinking_time,
                score: tags.result().map(|result| score(result.winner())),
                forecast: record.forecast?,
            },
        )
    }
}

fn read(file: &Path, arguments: &Arguments, forecasting: &Forecasting) -> Result<Vec<Case>> {
    let records = read_records(file)?;
    let case = |mut record: Record| {
        if arguments.cut_to_depth.is_some() {
            measure_again(&mut record, &Parameters::default(), arguments.cut_to_depth)?;
        }
        forecasting.apply(&mut record, &Conditions::default());
        Ok(Case::of(record, arguments.without.as_deref()))
    };
    records.into_par_iter().map(case).filter_map(Result::transpose).collect()
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let model = arguments.model.as_ref().map(Model::open).transpose()?;
    let forecasting = Forecasting { model: model.as_deref().cloned(), rating: None };
    let mut cases = Vec::new();
    for file in &arguments.files {
        cases.extend(read(file, arguments, &forecasting)?);
    }
    ensure!(!cases.is_empty(), "there is no rated move of a held-out game");
    let mut groups = BTreeMap::<(String, Option<Speed>, Option<u16>), Vec<&Case>>::new();
    for case in &cases {
        let Forecast { pool, speed, rating, .. } = case.forecast;
        let band = arguments.bands.iter().copied().filter(|&start| start <= rating).max();
        for (speed, band) in [(None, None), (None, band), (speed, None)] {
            let key = (pool.unwrap_or_default().to_string(), speed, band);
            let members = groups.entry(key).or_default();
            // A move may have no band, or no speed, and then two of the keys are one.
            if !members.last().is_some_and(|&last| std::ptr::eq(last, case)) {
                members.push(case);
            }
        }
    }
    groups.retain(|_, members| members.len() >= FEWEST_MOVES);
    let mut panels = BTreeMap::<String, Panel>::new();
    for ((pool, speed, band), members) in &groups {
        let is_one_speed = members.iter().all(|case| case.forecast.speed == *speed);
        let speed = speed.map_or("all speeds".to_owned(), |speed| speed.to_string());
        let name = band.map_or(speed, |start| format!("from {start}"));
        println!("{pool}, {name}");
        of_choices(members);
        of_mistakes(members);
        if band.is_none() {
            of_times_and_results(members);
        }
        if band.is_none() && is_one_speed {
            panels.entry(pool.clone()).or_default().push((name, reliability::points(members)));
        }
    }
    arguments.plot.iter().try_for_each(|path| reliability::draw(&panels, path))
}

/// Prints statistics of some cases, with intervals over their games.
fn show(cases: &[&Case], names: &[&str], statistics: impl Fn(&[f64]) -> Vec<Option<f64>>) {
    if cases.len() >= FEWEST_MOVES {
        let shown =
            |(name, estimate): (&&str, Option<Estimate>)| Some(format!("{name} {:.3}", estimate?));
        let estimates = bootstrap_clusters(games(cases).0, statistics);
        let parts: Vec<String> = names.iter().zip(estimates).filter_map(shown).collect();
        println!("  {} moves: {}", cases.len(), parts.join("; "));
    }
}

fn games(cases: &[&Case]) -> (usize, Vec<usize>) {
    clusters(cases.iter().map(|case| &case.game))
}

fn mean(
    cases: &[&Case],
    games: &[usize],
    weights: &[f64],
    value: impl Fn(&Case) -> f64,
) -> Option<f64> {
    weighted_mean(games.iter().zip(cases).map(|(&game, case)| (game, value(case))), weights)
}

fn of_choices(cases: &[&Case]) {
    let (_, games) = games(cases);
    let losses: Vec<f64> = cases.iter().map(|case| log_loss(case.chance)).collect();
    show(cases, &["matched", "log-loss", "loss foreseen over made"], |weights| {
        let log_loss = weighted_mean(games.iter().copied().zip(losses.iter().copied()), weights);
        let [foreseen, made] =
            [0, 1].map(|part| mean(cases, &games, weights, |case| case.by_table[part]));
        let loss = foreseen.zip(made).and_then(|(foreseen, made)| ratio(foreseen, made));
        vec![mean(cases, &games, weights, |case| case.is_matched.into()), log_loss, loss]
    });
}

fn of_mistakes(all: &[&Case]) {
    let cases: &[&Case] =
        &all.iter().copied().filter(|case| case.lost.is_some()).collect::<Vec<_>>();
    let (_, games) = games(cases);
    let ranking = |score: &dyn Fn(&Case) -> f64| -> Ranking {
        let trial = |(case, &cluster): (&&Case, _)| Trial {
            score: score(case),
            event: case.lost >= Some(MISTAKE),
            cluster,
        };
        cases.iter().zip(&games).map(trial).collect()
    };
    let mut rankings = vec![ranking(&|case| case.forecast.chance_of_mistake)];
    rankings.extend((0..3).map(|measure| ranking(&|case| case.measures[measure])));
    show(cases, &["AUC of the forecast", "hazard", "steady difficulty", "difficulty"], |weights| {
        rankings.iter().map(|ranking| ranking.auc(weights)).collect()
    });
    show(
        cases,
        &["mistakes", "foreseen over made: inaccuracies", "mistakes", "blunders"],
        |weights| {
            let made =
                |least| mean(cases, &games, weights, |case| (case.lost >= Some(least)).into());
            let share = |least, foreseen: fn(&Forecast) -> f64| {
                ratio(mean(cases, &games, weights, |case| foreseen(&case.forecast))?, made(least)?)
            };
            vec![
                made(MISTAKE),
                share(INACCURACY, |forecast| forecast.chance_of_inaccuracy),
                share(MISTAKE, |forecast| forecast.chance_of_mistake),
                share(BLUNDER, |forecast| forecast.chance_of_blunder),
            ]
        },
    );
}

fn of_times_and_results(all: &[&Case]) {
    let timed = all
        .iter()
        .filter_map(|&case| Some((case, case.forecast.expected_thinking_time.zip(case.seconds)?)));
    let (cases, pairs): (Vec<_>, Vec<_>) = timed.unzip();
    let ranks = PairedRanks::new(&pairs, games(&cases).1);
    show(&cases, &["thinking time, rank correlation"], |weights| vec![ranks.correlation(weights)]);

    let ended = all.iter().filter_map(|&case| Some((case, case.forecast.outcome.zip(case.score)?)));
    let (cases, pairs): (Vec<_>, Vec<_>) = ended.unzip();
    let (_, games) = games(&cases);
    show(
        &cases,
        &["result, root mean square error of people's chances", "the engine's"],
        |weights| {
            let error = |is_engines: bool| {
                let squares = pairs.iter().map(|(forecast, score)| {
                    (if is_engines {
                        forecast.engine_winning_chances
                    } else {
                        forecast.winning_chances
                    } - score)
                        .powi(2)
                });
                weighted_mean(games.iter().copied().zip(squares), weights).map(f64::sqrt)
            };
            vec![error(false), error(true)]
        },
    );
}
