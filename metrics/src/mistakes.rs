//! Mistakes on the scale that lichess uses, and how much a table invites one.

use crate::statistics::ranks;

/// An option that loses so many points of winning chances, or more, is an inaccuracy.
pub const INACCURACY: f64 = 5.0;
/// A mistake loses at least so many points.
pub const MISTAKE: f64 = 10.0;
/// A blunder loses at least so many points.
pub const BLUNDER: f64 = 15.0;

/// An option that looks so many points worse is taken e times less often.
const TEMPERATURE: f64 = 20.0;
/// The last depth is not the truth, so an option near the threshold counts as part of a mistake.
/// The higher this power, the sharper the step.
const SHARPNESS: f64 = 4.0;

/// A deeper engine may differ from a table by about so many points.
const DOUBT: f64 = 4.0;
/// The higher this power, the more such an engine agrees with the table on a loss's size.
const AGREEMENT: f64 = 6.0;

/// Returns the winning chances, from 0 to 100, of a value in centipawns.
pub fn winning_chances(value: f64) -> f64 {
    const SLOPE: f64 = 0.003_682_08;
    const LIMIT: f64 = 1000.0;
    100.0 / (1.0 + libm::exp(-SLOPE * value.clamp(-LIMIT, LIMIT)))
}

/// Returns the winning chances that each of these values gives away beside the best of them.
pub fn points_lost(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let chances: Vec<f64> = values.into_iter().map(winning_chances).collect();
    let best = chances.iter().copied().fold(0.0, f64::max);
    chances.iter().map(|chance| best - chance).collect()
}

/// Returns the chance of a choice that a deeper engine finds to lose `least` points or more, from each
/// option's chance and the points that it loses by the table.
///
/// Small losses are commoner than large ones, so doubt moves more of them over a threshold than back: a
/// plain sum over the table's mistakes would foresee too few.
pub fn chance_of_losing(least: f64, chances: &[f64], lost: &[f64]) -> f64 {
    // Where no option loses anything, nothing is in doubt.
    let doubt = lost.iter().copied().fold(0.0, f64::max).min(DOUBT);
    let part = |(chance, lost): (&f64, &f64)| {
        let odds = libm::pow((lost + doubt) / (least + doubt), AGREEMENT);
        chance * odds / (1.0 + odds)
    };
    chances.iter().zip(lost).map(part).sum()
}

/// `columns` has the points that each option loses, for each depth.
pub(crate) fn hazard(columns: &[Vec<f64>]) -> f64 {
    let fault = |&lost: &f64| 1.0 - 1.0 / (1.0 + libm::pow(lost / MISTAKE, SHARPNESS));
    let faults: Vec<f64> = columns[columns.len() - 1].iter().map(fault).collect();
    let mut sum = 0.0;
    let mut weights = 0.0;
    for (column, depth) in columns.iter().zip(1_u32..) {
        sum += share_of_faults(column, &faults) / f64::from(depth);
        weights += 1.0 / f64::from(depth);
    }
    sum / weights
}

/// People look at few options, so an option's place counts as well as its value.
fn share_of_faults(column: &[f64], faults: &[f64]) -> f64 {
    let appeal =
        |(lost, place): (&f64, f64)| libm::exp(-lost / TEMPERATURE) / (place * place.sqrt());
    let places = ranks(column).into_iter().map(|rank| rank + 0.5);
    let appeals = column.iter().zip(places).map(appeal);
    // Sorted, so that sums do not depend on the options' order.
    let mut options: Vec<(f64, f64)> = appeals.zip(faults.iter().copied()).collect();
    options.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1)));
    let wrong: f64 = options.iter().map(|(appeal, fault)| appeal * fault).sum();
    wrong / options.iter().map(|(appeal, _)| appeal).sum::<f64>()
}
