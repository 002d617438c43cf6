//! How well each measure predicts an outcome: alone, and beside the others.

use plydepth_metrics::scoring::{Ranking, Trial, bootstrap_clusters};
use plydepth_metrics::statistics::ranks;
use plydepth_optimise::{dot, logistic_regression};

use super::groups::Name;
use super::observation::{
    BASELINES, HAZARD, MEASURES, Observation, STEADY_DIFFICULTY, StudiedEvent,
};
use super::published;
use super::sample::{Sample, clusters, row_of};
use crate::result_table::{StudyTable, Value};

/// Each part of the games is scored by a regression on the others.
const FOLDS: usize = 3;
const FEWEST_FOR_REGRESSION: usize = 200;

fn ranking(events: &[bool], clusters: &[usize], score: impl Fn(usize) -> f64) -> Ranking {
    let trial = |place: usize| Trial {
        score: score(place),
        event: events[place],
        cluster: clusters[place],
    };
    (0..events.len()).map(trial).collect()
}

/// How many positions have it: an AUC is only as sure as those make it.
fn rarer_outcome(events: &[bool]) -> usize {
    let happened = events.iter().filter(|&&event| event).count();
    happened.min(events.len() - happened)
}

pub fn alone(sample: &Sample, outcome: StudiedEvent) -> StudyTable {
    let mut rows = Vec::new();
    let mut columns = vec!["group", "time_control", "measure", "auc"];
    let is_in_paper = outcome == StudiedEvent::BestMissed;
    columns.extend(is_in_paper.then_some("paper_auc"));
    for (group, (members, events)) in sample.groups_with(outcome) {
        let (games, clusters) = clusters(&members);
        let of =
            |measure: usize| ranking(&events, &clusters, |place| members[place].measures[measure]);
        let rankings: Vec<Ranking> = (0..MEASURES.len()).map(of).collect();
        let aucs = bootstrap_clusters(games, |weights| {
            rankings.iter().map(|one| one.auc(weights)).collect()
        });
        let rarer = rarer_outcome(&events);
        for (name, auc) in MEASURES.into_iter().zip(aucs) {
            let mut row = row_of(group);
            row.extend([name.into(), Value::resampled(auc, rarer, 3)]);
            row.extend(is_in_paper.then(|| Value::Number(published::auc(name, group), 3)));
            rows.push(row);
        }
    }
    StudyTable::new(&columns, rows)
}

/// The gain in AUC from adding a measure to the baselines; and to those and the paper's other three.
pub fn added(sample: &Sample, outcome: StudiedEvent) -> StudyTable {
    let mut rows = Vec::new();
    let totals = sample.groups_with(outcome).filter(|(group, _)| group.name == Name::All);
    for (group, (members, events)) in
        totals.filter(|(_, (members, _))| members.len() >= FEWEST_FOR_REGRESSION)
    {
        let (games, clusters) = clusters(&members);
        let scores = |measures: Vec<usize>| {
            let scores = cross_validated(
                (&members, &events),
                &clusters,
                &[&BASELINES, &measures[..]].concat(),
            );
            ranking(&events, &clusters, |place| scores[place])
        };
        let baselines = scores(Vec::new());
        for (measure, name) in MEASURES.into_iter().enumerate().take(HAZARD + 1) {
            let others: Vec<usize> =
                (0..STEADY_DIFFICULTY).filter(|&other| other != measure).collect();
            let rankings =
                [vec![measure], others.clone(), [others, vec![measure]].concat()].map(scores);
            let estimates = bootstrap_clusters(games, |weights| {
                let plain = baselines.auc(weights);
                let [with, others, all] = rankings.each_ref().map(|one| one.auc(weights));
                let gain = |after: Option<f64>, before: Option<f64>| Some(after? - before?);
                vec![plain, gain(with, plain), others, gain(all, others)]
            });
            let rarer = rarer_outcome(&events);
            let figures =
                estimates.into_iter().map(|estimate| Value::resampled(estimate, rarer, 3));
            rows.push(
                [group.setting().as_str().into(), name.into()].into_iter().chain(figures).collect(),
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
fn cross_validated(
    (members, events): (&[&Observation], &[bool]),
    clusters: &[usize],
    measures: &[usize],
) -> Vec<f64> {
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
            others.map(|place| (rows[place].clone(), events[place])).unzip();
        logistic_regression(&rows, &misses)
    };
    let weights: Vec<Vec<f64>> = (0..FOLDS).map(fit).collect();
    rows.iter().zip(clusters).map(|(row, cluster)| dot(row, &weights[cluster % FOLDS])).collect()
}
