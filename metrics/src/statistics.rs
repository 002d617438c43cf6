//! Summaries of many measurements. Internal to plydepth: no promise of stability.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

/// The two-sided 95% point of the normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;
pub(crate) const BOOTSTRAP_DRAWS: usize = 1000;
pub(crate) const BOOTSTRAP_SEED: u64 = 1;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// For a share of so many trials. If they all came out alike, resampling shows no doubt at
    /// all, so the exact binomial interval stands in.
    pub fn as_share_of(self, trials: f64) -> Self {
        let edge = libm::pow(0.025, 1.0 / trials);
        match self.value {
            ..=0.0 => Self { high: 1.0 - edge, ..self },
            1.0.. => Self { low: edge, ..self },
            _ => self,
        }
    }

    /// With the middle 95% of `draws` as its interval.
    pub(crate) fn among(value: f64, mut draws: Vec<f64>) -> Option<Self> {
        draws.sort_by(f64::total_cmp);
        let tail = draws.len() / 40;
        Some(Self { value, low: *draws.get(tail)?, high: draws[draws.len() - 1 - tail] })
    }
}

/// As "1.2 (0.8 to 1.6)", each number with the sign and precision asked for.
impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, after) in [(self.value, " ("), (self.low, " to "), (self.high, ")")] {
            number.fmt(formatter)?;
            formatter.write_str(after)?;
        }
        Ok(())
    }
}

/// A mean whose interval allows for values of the same cluster, such as a game, being alike.
pub fn clustered_mean<Cluster: Ord>(values: impl IntoIterator<Item = (Cluster, f64)>) -> Estimate {
    let mut clusters = BTreeMap::<Cluster, (f64, f64)>::new();
    for (cluster, value) in values {
        let (sum, count) = clusters.entry(cluster).or_default();
        (*sum, *count) = (*sum + value, *count + 1.0);
    }
    let (sum, count) =
        clusters.values().fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + one.1));
    let value = sum / f64::max(count, 1.0);
    let squares: f64 = clusters.values().map(|(sum, count)| (sum - count * value).powi(2)).sum();
    let margin = Z_95 * squares.sqrt() / f64::max(count, 1.0);
    Estimate { value, low: value - margin, high: value + margin }
}

/// The mean, or 0 of nothing.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

pub fn population_deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    mean(&values.iter().map(|value| (value - centre) * (value - centre)).collect::<Vec<_>>()).sqrt()
}

/// Spearman's correlation, ties sharing their mean rank; none if either side is constant.
pub fn rank_correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    crate::scoring::PairedRanks::new(pairs, vec![0; pairs.len()]).correlation(&[1.0])
}

/// From 0 to the number of values; ties share their mean.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let mean_rank = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        (below + sorted.partition_point(|other| other <= value)) as f64 / 2.0
    };
    values.iter().map(mean_rank).collect()
}

/// A statistic of `items` with its percentile bootstrap interval. Seeded, so it repeats.
pub fn bootstrap<T: Copy>(
    items: &[T],
    statistic: impl Fn(&[T]) -> Option<f64>,
) -> Option<Estimate> {
    let value = statistic(items)?;
    let mut rng = fastrand::Rng::with_seed(BOOTSTRAP_SEED);
    let draws = (0..BOOTSTRAP_DRAWS)
        .filter_map(|_| {
            let mut pick = || items[rng.u64(..items.len() as u64) as usize];
            statistic(&items.iter().map(|_| pick()).collect::<Vec<_>>())
        })
        .collect();
    Estimate::among(value, draws)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tied_values_share_a_rank() {
        // Ranks 1, 2.5, 2.5, 4 against 1, 3, 2, 4: 4.5 / √(4.5 · 5).
        let pairs = [(1.0, 10.0), (5.0, 30.0), (5.0, 20.0), (90.0, 31.0)];
        assert!((rank_correlation(&pairs).unwrap() - 0.9_f64.sqrt()).abs() < 1e-12);
        assert_eq!(rank_correlation(&[(1.0, 2.0), (1.0, 3.0)]), None);
    }

    #[test]
    fn copies_within_a_cluster_do_not_narrow_an_interval() {
        let once = || (0..100).map(|cluster| (cluster, f64::from(cluster % 2)));
        assert_eq!(format!("{:.3}", clustered_mean(once())), "0.500 (0.402 to 0.598)");
        assert_eq!(clustered_mean(once().chain(once())), clustered_mean(once()));
    }

    #[test]
    fn ten_successes_of_ten_leave_doubt() {
        let certain = Estimate { value: 1.0, low: 1.0, high: 1.0 };
        assert_eq!(format!("{:.3}", certain.as_share_of(10.0)), "1.000 (0.692 to 1.000)");
    }

    #[test]
    fn the_bootstrap_interval_of_a_mean_is_near_the_normal_one() {
        let values: Vec<f64> = (0..400).map(f64::from).collect();
        let estimate = bootstrap(&values, |draw| Some(mean(draw))).unwrap();
        let half_width = Z_95 * population_deviation(&values) / 20.0;
        assert!(((estimate.high - estimate.low) / 2.0 / half_width - 1.0).abs() < 0.1);
        assert!(estimate.low < 199.5 && 199.5 < estimate.high);
    }
}
