//! Fits the choice model and its two rivals, and judges them on what was held out.

use std::sync::Arc;

use plydepth_metrics::choice::{Baseline, ChoiceModel, Item, Response, log_loss};
use plydepth_metrics::scoring::{Ranking, Trial, bootstrap_clusters, clusters, weighted_mean};
use serde::{Deserialize, Serialize};

use super::choices::{Choice, HoldOut};
use super::exclusions::PositionCounts;
use super::model::Origin;
use super::sampling::{Purpose, Sampling};
use crate::study::table::{StudyTable, Value};
use crate::{Error, Model, Monitor, Settings, Source};

const FEWEST_CHOICES: usize = 20;
const ROWS: [&str; 7] = [
    "the model",
    "the same without depth",
    "Regan and Haworth's",
    "the table's best",
    "the model, less that without depth",
    "the model, less Regan and Haworth's",
    "the model, less the table's best",
];

/// How a model is fitted.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FitOptions {
    /// What is kept out of the fit, to judge it on.
    pub hold_out: HoldOut,
    /// Which choices count.
    pub sampling: Sampling,
}

/// A fitted model, and how well it does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fit {
    /// [`Model::to_json`] gives its file.
    #[serde(skip)]
    pub model: Model,
    /// The depth of thinking, and Regan and Haworth's constants, over the range of ratings.
    pub by_rating: StudyTable,
    /// How many choices were held out.
    pub judged: usize,
    /// The model beside its rivals on those.
    pub judgement: StudyTable,
    /// None for the answers to a test.
    pub positions: Option<PositionCounts>,
}

/// Fits a model of how players of each rating choose.
///
/// # Errors
/// If the source cannot be read or searched, mixes pools or speeds, or has too few choices.
pub fn fit(
    source: &Source,
    settings: &Settings,
    options: &FitOptions,
    monitor: &Monitor,
) -> Result<Fit, Error> {
    let (hold_out, is_cancelled) = (options.hold_out, || monitor.is_cancelled());
    let choices =
        options.sampling.choices(Purpose::Fitting(hold_out), source, settings, monitor)?;
    let training = choices.all.iter().filter(|choice| choice.is_trained_on(hold_out));
    let training: Vec<Response> = training.map(|choice| choice.response.clone()).collect();
    let flatten = |one: &Response| Response { item: Arc::new(one.item.flattened()), ..one.clone() };
    let rivals = || {
        let flat: Vec<Response> = training.iter().map(flatten).collect();
        ChoiceModel::fit(&flat, &is_cancelled).zip(Baseline::fit(&flat, &is_cancelled))
    };
    let fitted = std::thread::scope(|scope| {
        let rivals = std::thread::Builder::new().spawn_scoped(scope, rivals)?;
        Ok(ChoiceModel::fit(&training, &is_cancelled).zip(rivals.join().ok().flatten()))
    });
    let fitted = fitted.map_err(Error::Resources)?;
    monitor.check()?;
    let Some((full, (flat, baseline))) = fitted.filter(|_| training.len() >= FEWEST_CHOICES) else {
        return Err(Error::TooFewChoices {
            training: training.len(),
            all: choices.all.len(),
            needed: FEWEST_CHOICES,
        });
    };
    let judged: Vec<&Choice> =
        choices.all.iter().filter(|choice| choice.is_judged(hold_out)).collect();
    let judgement = judge(
        &judged,
        [
            &|item, rating| full.chances(item, rating),
            &|item, rating| flat.chances(&item.flattened(), rating),
            &|item, rating| baseline.chances(item, rating),
        ],
    );
    let origin = Origin { choices: training.len(), ..choices.origin.clone() };
    let row = |rating: f64| {
        let [s, c] = baseline.constants(rating);
        let numbers = [(rating, 0), (full.depth_of_thinking(rating), 1), (s, 3), (c, 3)];
        numbers.map(|(number, decimals)| Value::Number(Some(number), decimals)).to_vec()
    };
    let columns = ["rating", "depth_of_thinking", "regan_haworth_s", "regan_haworth_c"];
    let by_rating = StudyTable::new(&columns, full.mileposts().into_iter().map(row));
    let (judged, positions) = (judged.len(), choices.counts.clone());
    Ok(Fit { model: Model::new(origin, full), by_rating, judged, judgement, positions })
}

type Chances<'a> = dyn Fn(&Item, f64) -> Vec<f64> + 'a;

/// One model on the held-out choices.
struct Marks {
    log_losses: Vec<f64>,
    matches: Vec<f64>,
    misses: Ranking,
}

impl Marks {
    fn new(judged: &[&Choice], clusters: &[usize], model: &Chances) -> Self {
        let (mut log_losses, mut matches, mut misses) = (Vec::new(), Vec::new(), Vec::new());
        for (one, &cluster) in judged.iter().zip(clusters) {
            let Response { item, rating, choice } = &one.response;
            let chances = model(item, *rating);
            // Reversed, so that a tie goes to the first listed.
            let likeliest = (0..chances.len())
                .rev()
                .max_by(|&one, &other| chances[one].total_cmp(&chances[other]));
            log_losses.push(log_loss(chances[*choice]));
            matches.push(f64::from(likeliest == Some(*choice)));
            misses.push(Trial {
                score: 1.0 - item.chance_of_best(&chances),
                event: !item.is_best(*choice),
                cluster,
            });
        }
        Self { log_losses, matches, misses: misses.into_iter().collect() }
    }
}

fn judge(judged: &[&Choice], models: [&Chances; 3]) -> StudyTable {
    let (count, clusters) = clusters(judged.iter().map(|choice| choice.game));
    let marks = models.map(|model| Marks::new(judged, &clusters, model));
    let is_first_best = |one: &&Choice| f64::from(one.response.item.best() == one.response.choice);
    let tables_matches: Vec<f64> = judged.iter().map(is_first_best).collect();
    let estimates = bootstrap_clusters(count, |weights| {
        let mean = |values: &[f64]| {
            weighted_mean(clusters.iter().copied().zip(values.iter().copied()), weights)
        };
        let [full, flat, baseline] = marks.each_ref().map(|own| {
            [
                own.misses.auc(weights),
                own.misses.calibration_error(weights),
                mean(&own.log_losses),
                mean(&own.matches),
            ]
        });
        let best = [None, None, None, mean(&tables_matches)];
        let lead = |other: [Option<f64>; 4]| {
            std::array::from_fn(|place| Some(full[place]? - other[place]?))
        };
        [full, flat, baseline, best, lead(flat), lead(baseline), lead(best)].concat()
    });
    let row = |(name, own): (&str, &[_])| {
        std::iter::once(name.into()).chain(own.iter().map(|&one| Value::Estimate(one, 3))).collect()
    };
    StudyTable::new(
        &["model", "auc_for_best_missed", "calibration_error", "log_loss", "choice_matched"],
        ROWS.into_iter().zip(estimates.chunks(4)).map(row),
    )
}
