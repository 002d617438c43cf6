//! How well each measure predicts a missed best move: alone, and beside the others.

use plydepth_metrics::optimise::{dot, logistic_regression};
use plydepth_metrics::scoring::{Ranking, Trial, bootstrap_clusters};
use plydepth_metrics::statistics::ranks;

use super::groups::Name;
use super::observation::{BASELINES, MEASURES, Observation, STEADY_DIFFICULTY};
use super::published;
use super::sample::{Sample, clusters, row_of};
use super::table::{StudyTable, Value};

/// Each part of the games is scored by a regression on the others.
const FOLDS: usize = 3;
const FEWEST_FOR_REGRESSION: usize = 200;

fn ranking(members: &[&Observation], clusters: &[usize], score: impl Fn(usize) -> f64) -> Ranking {
    let trial = |place: usize| Trial {
        score: score(place),
        event: !members[place].found,
        cluster: clusters[place],
    };
    (0..members.len()).map(trial).collect()
}

/// How many positions have it: an AUC is only as sure as those make it.
fn rarer_outcome(members: &[&Observation]) -> usize {
    let found = members.iter().filter(|one| one.found).count();
    found.min(members.len() - found)
}

pub fn alone(sample: &Sample) -> StudyTable {
    let mut rows = Vec::new();
    for (group, members) in sample.groups() {
        let (games, clusters) = clusters(&members);
        let of =
            |measure: usize| ranking(&members, &clusters, |place| members[place].measures[measure]);
        let rankings: Vec<Ranking> = (0..MEASURES.len()).map(of).collect();
        let aucs = bootstrap_clusters(games, |weights| {
            rankings.iter().map(|one| one.auc(weights)).collect()
        });
        let rarer = rarer_outcome(&members);
        for (name, auc) in MEASURES.into_iter().zip(aucs) {
            let own = [
                name.into(),
                Value::resampled(auc, rarer, 3),
                Value::Number(published::auc(name, group), 3),
            ];
            rows.push([row_of(group), own.to_vec()].concat());
        }
    }
    StudyTable::new(&["group", "time_control", "measure", "auc", "paper_auc"], rows)
}

/// The gain in AUC from adding a measure to the baselines; and to those and the paper's other three.
pub fn added(sample: &Sample) -> StudyTable {
    let mut rows = Vec::new();
    let totals = sample.groups().filter(|(group, _)| group.name == Name::All);
    for (group, members) in totals.filter(|(_, members)| members.len() >= FEWEST_FOR_REGRESSION) {
        let (games, clusters) = clusters(&members);
        let scores = |measures: Vec<usize>| {
            let scores =
                cross_validated(&members, &clusters, &[&BASELINES, &measures[..]].concat());
            ranking(&members, &clusters, |place| scores[place])
        };
        let baselines = scores(Vec::new());
        for (measure, name) in MEASURES.into_iter().enumerate().take(STEADY_DIFFICULTY + 1) {
            let others: Vec<usize> =
                (0..STEADY_DIFFICULTY).filter(|&other| other != measure).collect();
            let rankings =
                [vec![measure], others.clone(), [others, vec![measure]].concat()].map(scores);
            let estimates = bootstrap_clusters(games, |weights| {
                let (plain, [with, others, all]) =
                    (baselines.auc(weights), rankings.each_ref().map(|one| one.auc(weights)));
                let gain = |after: Option<f64>, before: Option<f64>| Some(after? - before?);
                vec![plain, gain(with, plain), others, gain(all, others)]
            });
            let rarer = rarer_outcome(&members);
            let own = estimates.into_iter().map(|estimate| Value::resampled(estimate, rarer, 3));
            rows.push(
                [group.setting().as_str().into(), name.into()].into_iter().chain(own).collect(),
            );
        }
    }
    StudyTable::new(
        &[
            "time_control",
            "measure",
            "baselines",
            "adds_to_baselines",
            "with_the_others",
            "adds_to_the_others",
        ],
        rows,
    )
}

/// Measures enter by rank, since some have heavy tails, and by its square.
fn cross_validated(members: &[&Observation], clusters: &[usize], measures: &[usize]) -> Vec<f64> {
    let mut rows = vec![vec![1.0]; members.len()];
    for &measure in measures {
        let values: Vec<f64> = members.iter().map(|one| one.measures[measure]).collect();
        for (row, rank) in rows.iter_mut().zip(ranks(&values)) {
            let centred = rank / members.len() as f64 - 0.5;
            row.extend([centred, centred * centred]);
        }
    }
    let fit = |fold: usize| {
        let others = (0..members.len()).filter(|&place| clusters[place] % FOLDS != fold);
        let (rows, misses): (Vec<_>, Vec<_>) =
            others.map(|place| (rows[place].clone(), !members[place].found)).unzip();
        logistic_regression(&rows, &misses)
    };
    let weights: Vec<Vec<f64>> = (0..FOLDS).map(fit).collect();
    rows.iter().zip(clusters).map(|(row, cluster)| dot(row, &weights[cluster % FOLDS])).collect()
}
