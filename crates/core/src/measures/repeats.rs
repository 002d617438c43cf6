//! How far search noise moves a position's measures.

use std::collections::BTreeMap;

use plydepth_metrics::statistics::{mean, population_deviation};

use crate::record::{Record, Repeats, Spread};

/// Returns each measure's spread, unless there are fewer than two records or the position has no measures.
pub fn spreads(records: &[Record]) -> Option<Repeats> {
    let mut values = BTreeMap::<String, Vec<f64>>::new();
    for (name, value) in records.iter().flat_map(Record::named_measures) {
        values.entry(name.to_owned()).or_default().push(value?);
    }
    (records.len() > 1).then(|| values.into_iter().map(|(name, all)| (name, spread(all))).collect())
}

pub fn spread(values: Vec<f64>) -> Spread {
    Spread {
        mean: mean(&values),
        standard_error: population_deviation(&values) / (values.len() as f64 - 1.0).sqrt(),
        values,
    }
}
