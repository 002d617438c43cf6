//! Each measure's rank correlation with itself under search noise, and with thinking time.

use plydepth_metrics::scoring::{PairedRanks, bootstrap_clusters};

use super::groups::Name;
use super::observation::{MEASURES, Observation};
use super::sample::{Sample, clusters};
use crate::result_table::{StudyTable, Value};

pub fn retest(sample: &Sample) -> StudyTable {
    table(sample, |one, measure| *one.retest.get(measure)?)
}

pub fn thinking_time(sample: &Sample) -> StudyTable {
    table(sample, |one, measure| Some((one.measures[measure], one.thinking_time?)))
}

fn table(sample: &Sample, pair: impl Fn(&Observation, usize) -> Option<(f64, f64)>) -> StudyTable {
    let mut rows = Vec::new();
    for (group, members) in sample.groups().filter(|(group, _)| group.name == Name::All) {
        for (measure, name) in MEASURES.into_iter().enumerate() {
            let paired = members.iter().filter_map(|&one| Some((one, pair(one, measure)?)));
            let (members, pairs): (Vec<_>, Vec<_>) = paired.unzip();
            let (games, clusters) = clusters(&members);
            if games > 0 {
                let ranks = PairedRanks::new(&pairs, clusters);
                let correlation =
                    bootstrap_clusters(games, |weights| vec![ranks.correlation(weights)])[0];
                let setting = Value::Text(group.setting());
                rows.push(vec![
                    setting,
                    name.into(),
                    Value::Count(pairs.len()),
                    Value::resampled(correlation, pairs.len(), 3),
                ]);
            }
        }
    }
    StudyTable::new(&["time_control", "measure", "positions", "rank_correlation"], rows)
}
