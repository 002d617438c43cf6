//! A difficulty that search noise moves little, since no one depth decides it.

use plydepth_optimise::softmax;

/// An option this far behind in scaled loss is taken e times less often.
const TEMPERATURE: f64 = 0.1;
/// The last so-manyth of the depths judge what is best.
const JUDGING_PART: usize = 3;

/// The chance that one who thinks to a random depth, and there chooses by softmax, takes an option
/// that is not best at a random one of the last depths. `losses` has a column for each depth.
pub fn steady_difficulty(losses: &[Vec<f64>]) -> f64 {
    // Sorted, so that sums do not depend on the options' order.
    let row = |option: usize| losses.iter().map(|column| column[option]).collect();
    let mut rows: Vec<Vec<f64>> = (0..losses[0].len()).map(row).collect();
    rows.sort_by(|one, other| one.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal));

    let depths = losses.len();
    let judges = losses.len().div_ceil(JUDGING_PART);
    let votes = |row: &Vec<f64>| row[depths - judges..].iter().filter(|&&loss| loss <= 0.0).count();
    let faults: Vec<f64> = rows.iter().map(|row| 1.0 - votes(row) as f64 / judges as f64).collect();
    let missed_at = |depth: usize| {
        let mut chances: Vec<f64> = rows.iter().map(|row| -row[depth] / TEMPERATURE).collect();
        softmax(&mut chances);
        plydepth_optimise::dot(&chances, &faults)
    };
    (0..depths).map(missed_at).sum::<f64>() / depths as f64
}
