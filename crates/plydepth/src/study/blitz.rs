//! The classical rating that faster games play like.

use std::collections::BTreeSet;

use plydepth_input::Speed;
use plydepth_metrics::scoring::{bootstrap_clusters, ratio};
use plydepth_optimise::least_squares;

use super::bins::{BINS, Binning};
use super::groups::Name;
use super::observation::{DIFFICULTY, Observation};
use super::sample::{Sample, mean_rating, row_of};
use crate::result_table::{StudyTable, Value};

/// A line through the mileposts says nothing beyond these.
const RATINGS: (f64, f64) = (0.0, 4000.0);

/// Each bin sums the positions, the best moves played and the loss.
type Sums = [[f64; 3]; BINS];

pub fn table(sample: &Sample) -> StudyTable {
    let binning = Binning::quantiles(DIFFICULTY, sample);
    let sums = |members: &[&Observation], weights: &[f64]| {
        let mut sums = Sums::default();
        for one in members {
            for (sum, value) in
                sums[binning.bin(one)].iter_mut().zip([1.0, f64::from(one.found), one.loss])
            {
                *sum += weights[one.game] * value;
            }
        }
        sums
    };
    let is_fast = |speed| matches!(speed, Some(Speed::Rapid | Speed::Blitz | Speed::Bullet));
    let mut rows = Vec::new();
    for (group, members) in sample.groups().filter(|(group, _)| is_fast(group.speed)) {
        let milepost = |(other, members): (&super::groups::Group, _)| match other.name {
            Name::Milepost(rating)
                if other.pool == group.pool && other.speed == Some(Speed::Classical) =>
            {
                Some((f64::from(rating), members))
            }
            _ => None,
        };
        let mileposts: Vec<(f64, Vec<_>)> = sample.groups().filter_map(milepost).collect();
        if mileposts.len() < 2 {
            continue;
        }
        let estimates = bootstrap_clusters(sample.games.count(), |weights| {
            let slow: Vec<_> = mileposts
                .iter()
                .map(|(rating, members)| (*rating, sums(members, weights)))
                .collect();
            let fast = sums(&members, weights);
            vec![plays_like(&fast, &slow, 1), plays_like(&fast, &slow, 2)]
        });
        let mut row = row_of(group);
        row.push(Value::Number(mean_rating(&members), 0));
        // Whole games are drawn, so it is they that must not be few.
        let games = members.iter().map(|one| one.game).collect::<BTreeSet<_>>().len();
        row.extend(estimates.into_iter().map(|estimate| Value::resampled(estimate, games, 0)));
        rows.push(row);
    }
    StudyTable::new(
        &["group", "time_control", "mean_rating", "plays_like_by_best_moves", "plays_like_by_loss"],
        rows,
    )
}

/// Returns the rating that a fast group plays like. A line is fitted to what each milepost would do on that
/// group's mix of bins, and is met with what the group did.
fn plays_like(fast: &Sums, mileposts: &[(f64, Sums)], column: usize) -> Option<f64> {
    const HUNDRED: f64 = 100.0;
    let expected = |(rating, slow): &(f64, Sums)| {
        let bins = fast.iter().zip(slow).filter(|(fast, _)| fast[0] > 0.0);
        let total: Option<f64> =
            bins.map(|(fast, slow)| ratio(fast[0] * slow[column], slow[0])).sum();
        Some((vec![1.0, rating / HUNDRED], total?))
    };
    let (rows, totals): (Vec<_>, Vec<_>) = mileposts.iter().filter_map(expected).unzip();
    let line = (rows.len() > 1).then(|| least_squares(&rows, &totals))?;
    let rating = HUNDRED * (fast.iter().map(|bin| bin[column]).sum::<f64>() - line[0]) / line[1];
    rating.is_finite().then(|| rating.clamp(RATINGS.0, RATINGS.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn harder_positions_are_not_taken_for_weaker_play() {
        let play = |rating: f64, mix: [f64; BINS]| {
            std::array::from_fn(|bin| {
                [mix[bin], mix[bin] * (rating / 4000.0 - 0.05 * bin as f64), 0.0]
            })
        };
        let mileposts = [2200.0, 2400.0, 2600.0].map(|rating| (rating, play(rating, [50.0; BINS])));
        let found = plays_like(&play(2100.0, [0.0, 5.0, 10.0, 40.0, 90.0]), &mileposts, 1).unwrap();
        assert!((found - 2100.0).abs() < 1.0, "{found}");
    }
}
