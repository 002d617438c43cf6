//! The paper's table 2: among moves tied for best, does the one listed first swing less, and is it preferred?

use plydepth_metrics::scoring::{bootstrap_clusters, weighted_mean};

use super::observation::Observation;
use super::published;
use super::sample::{Sample, clusters, row_of};
use crate::result_table::{StudyTable, Value};

const KINDS: [(&str, Option<usize>); 3] = [("any", None), ("2", Some(2)), ("3", Some(3))];

pub fn table(sample: &Sample) -> StudyTable {
    let mut rows = Vec::new();
    for (group, members) in sample.groups() {
        for ((kind, wanted), papers) in KINDS.into_iter().zip(published::TIED_SWINGS) {
            let is_of_kind = |count| wanted.map_or(count > 1, |wanted| count == wanted);
            let tied: Vec<_> =
                members.iter().copied().filter(|one| is_of_kind(one.tied_swings.len())).collect();
            let (games, clusters) = clusters(&tied);
            let estimates = bootstrap_clusters(games, |weights| {
                let mean = |value: &dyn Fn(&Observation) -> Option<f64>| {
                    let values = tied
                        .iter()
                        .zip(&clusters)
                        .filter_map(|(one, &game)| Some((game, value(one)?)));
                    weighted_mean(values, weights)
                };
                vec![
                    mean(&|one| Some(one.tied_swings[0])),
                    mean(&|one| Some(one.tied_swings[1])),
                    mean(&|one| one.tied_swings.get(2).copied()),
                    mean(&|one| Some(one.tied_swings[1] - one.tied_swings[0])),
                    mean(&|one| one.found.then_some(f64::from(one.chose_first))),
                    mean(&|one| one.found.then_some(1.0 / one.tied_swings.len() as f64)),
                ]
            });
            let mut row = row_of(group);
            row.extend([kind.into(), Value::Count(tied.len())]);
            let with_third = tied.iter().filter(|one| one.tied_swings.len() > 2).count();
            let swings = estimates.iter().zip([tied.len(), tied.len(), with_third, tied.len()]);
            row.extend(swings.map(|(&swing, count)| Value::resampled(swing, count, 2)));
            let found = tied.iter().filter(|one| one.found).count() as f64;
            row.push(Value::Estimate(estimates[4].map(|share| share.as_share_of(found)), 2));
            row.push(Value::Number(estimates[5].map(|chance| chance.value), 2));
            row.extend((0..3).map(|place| Value::Number(papers.get(place).copied(), 2)));
            row.push(Value::Number(wanted.is_none().then_some(published::FIRST_LISTED_SHARE), 2));
            rows.push(row);
        }
    }
    let columns = [
        "group",
        "time_control",
        "tied",
        "positions",
        "first_swing",
        "second_swing",
        "third_swing",
        "second_less_first",
        "first_chosen",
        "by_chance",
        "paper_first_swing",
        "paper_second_swing",
        "paper_third_swing",
        "paper_first_chosen",
    ];
    StudyTable::new(&columns, rows)
}
