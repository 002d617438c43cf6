//! Fits the choice model and its two rivals, and judges them on what was held out.

use std::fmt;
use std::sync::Arc;

use plydepth::Model;
use plydepth::internal::Origin;
use plydepth::metrics::choice::{Baseline, ChoiceModel, Item, Response, surprise};
use plydepth::metrics::scoring::{Ranking, Trial, bootstrap_clusters, clusters, weighted_mean};

use crate::choices::Choice;
use crate::table::{Table, Value};
use crate::{Choices, Error, HoldOut};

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

pub struct Fit {
    pub model: Model,
    baseline: Baseline,
    judged: usize,
    judgement: Table,
}

pub fn fit(choices: &Choices, hold_out: HoldOut) -> Result<Fit, Error> {
    let training = choices.all.iter().filter(|choice| choice.is_trained_on(hold_out));
    let training: Vec<Response> = training.map(|choice| choice.response.clone()).collect();
    let flatten = |one: &Response| Response { item: Arc::new(one.item.flattened()), ..one.clone() };
    let rivals = || {
        let flat: Vec<Response> = training.iter().map(flatten).collect();
        ChoiceModel::fit(&flat).zip(Baseline::fit(&flat))
    };
    let fitted = std::thread::scope(|scope| {
        let rivals = scope.spawn(rivals);
        ChoiceModel::fit(&training).zip(rivals.join().ok()?)
    });
    let Some((full, (flat, baseline))) = fitted.filter(|_| training.len() >= FEWEST_CHOICES) else {
        return Err(Error::TooLittle(format!(
            "{} of {} choices are not held out, and a fit needs {FEWEST_CHOICES}; see --hold-out",
            training.len(),
            choices.all.len()
        )));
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
    Ok(Fit { model: Model::new(origin, full), baseline, judged: judged.len(), judgement })
}

type Chances<'a> = dyn Fn(&Item, f64) -> Vec<f64> + 'a;

/// One model on the held-out choices.
struct Marks {
    surprises: Vec<f64>,
    matches: Vec<f64>,
    misses: Ranking,
}

impl Marks {
    fn new(judged: &[&Choice], clusters: &[usize], model: &Chances) -> Self {
        let (mut surprises, mut matches, mut misses) = (Vec::new(), Vec::new(), Vec::new());
        for (one, &cluster) in judged.iter().zip(clusters) {
            let Response { item, rating, choice } = &one.response;
            let chances = model(item, *rating);
            // Of equals, the last is the greatest; reversed, that is the first listed.
            let likeliest = (0..chances.len())
                .rev()
                .max_by(|&one, &other| chances[one].total_cmp(&chances[other]));
            surprises.push(surprise(chances[*choice]));
            matches.push(f64::from(likeliest == Some(*choice)));
            misses.push(Trial {
                score: 1.0 - item.chance_of_best(&chances),
                event: !item.is_best(*choice),
                cluster,
            });
        }
        Self { surprises, matches, misses: misses.into_iter().collect() }
    }
}

fn judge(judged: &[&Choice], models: [&Chances; 3]) -> Table {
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
                mean(&own.surprises),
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
    Table::new(
        &["", "AUC for best missed", "calibration error", "log-loss", "choice matched"],
        ROWS.into_iter().zip(estimates.chunks(4)).map(row),
    )
}

impl fmt::Display for Fit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (choice, origin) = (self.model.choice(), self.model.origin());
        let [low, high] = choice.ratings;
        let tables = plydepth::internal::printable(&origin.tables);
        writeln!(
            formatter,
            "Fitted to {} choices at ratings from {low:.0} to {high:.0}, with {tables}.\n",
            origin.choices
        )?;
        let row = |rating: f64| {
            let [s, c] = self.baseline.constants(rating);
            [(rating, 0), (choice.depth_of_thinking(rating), 1), (s, 3), (c, 3)]
                .map(|(number, decimals)| Value::Number(Some(number), decimals))
                .to_vec()
        };
        let columns = ["rating", "depth of thinking", "Regan and Haworth's s", "and c"];
        writeln!(
            formatter,
            "{}",
            Table::new(&columns, choice.mileposts().into_iter().map(row)).text()
        )?;
        if self.judged == 0 {
            return writeln!(formatter, "Nothing was held out, so the model has not been judged.");
        }
        write!(
            formatter,
            "On {} held-out choices, with 95% intervals:\n{}",
            self.judged,
            self.judgement.text()
        )
    }
}
