//! A model beside its rivals, on choices that were held out.

use plydepth_metrics::choice::{Item, log_loss};
use plydepth_metrics::scoring::{Ranking, Trial, bootstrap_clusters, clusters, weighted_mean};

use super::choices::Choice;
use crate::result_table::{StudyTable, Value};

const COLUMNS: [&str; 5] =
    ["model", "auc_for_best_missed", "calibration_error", "log_loss", "choice_matched"];
const TABLES_BEST: [&str; 2] = ["the table's best", "the table's best"];
pub const WITHOUT_DEPTH: [&str; 2] = ["the same without depth", "that without depth"];
pub const BASELINE: [&str; 2] = ["Regan and Haworth's", "Regan and Haworth's"];

/// Gives each option's chance, from a decision and a rating.
pub type Chances<'a, T> = &'a dyn Fn(&T, f64) -> Vec<f64>;

/// One model on the held-out choices.
struct Marks {
    log_losses: Vec<f64>,
    matches: Vec<f64>,
    misses: Ranking,
}

/// Each rival has a name, and another for when it is taken from the model. `flattened` gives a decision's
/// last depth.
pub fn judge<T>(
    judged: &[&Choice<T>],
    flattened: impl Fn(&T) -> Item,
    model: Chances<T>,
    rivals: &[([&str; 2], Chances<T>)],
) -> StudyTable {
    let (count, clusters) = clusters(judged.iter().map(|choice| choice.game));
    let marks = |model: Chances<T>| {
        let mut log_losses = Vec::new();
        let mut matches = Vec::new();
        let mut misses = Vec::new();
        for (one, &cluster) in judged.iter().zip(&clusters) {
            let item = flattened(&one.item);
            let chances = model(&one.item, one.rating);
            // Reversed, so that a tie goes to the first listed.
            let likeliest = (0..chances.len())
                .rev()
                .max_by(|&one, &other| chances[one].total_cmp(&chances[other]));
            log_losses.push(log_loss(chances[one.taken]));
            matches.push(f64::from(likeliest == Some(one.taken)));
            let score = 1.0 - item.chance_of_best(&chances);
            let event = !item.is_best(one.taken);
            misses.push(Trial { score, event, cluster });
        }
        Marks { log_losses, matches, misses: misses.into_iter().collect() }
    };
    let marks: Vec<Marks> =
        [model].into_iter().chain(rivals.iter().map(|rival| rival.1)).map(marks).collect();
    let is_first_best = |one: &&Choice<T>| f64::from(flattened(&one.item).best() == one.taken);
    let tables_matches: Vec<f64> = judged.iter().map(is_first_best).collect();
    let estimates = bootstrap_clusters(count, |weights| {
        let mean = |values: &[f64]| {
            weighted_mean(clusters.iter().copied().zip(values.iter().copied()), weights)
        };
        let figures = |Marks { log_losses, matches, misses }: &Marks| {
            [
                misses.auc(weights),
                misses.calibration_error(weights),
                mean(log_losses),
                mean(matches),
            ]
        };
        let rows: Vec<_> =
            marks.iter().map(figures).chain([[None, None, None, mean(&tables_matches)]]).collect();
        let lead = |other: &[Option<f64>; 4]| {
            std::array::from_fn(|place| Some(rows[0][place]? - other[place]?))
        };
        rows.iter().copied().chain(rows[1..].iter().map(lead)).flatten().collect()
    });
    let others = rivals.iter().map(|rival| rival.0).chain([TABLES_BEST]);
    let names =
        ["the model"].into_iter().chain(others.clone().map(|[name, _]| name)).map(str::to_owned);
    let names = names.chain(others.map(|[_, name]| format!("the model, less {name}")));
    let row = |(name, estimates): (String, &[_])| {
        [Value::Text(name)]
            .into_iter()
            .chain(estimates.iter().map(|&one| Value::Estimate(one, 3)))
            .collect()
    };
    StudyTable::new(&COLUMNS, names.zip(estimates.chunks(4)).map(row))
}
