use super::{ChoiceModel, Item};
use crate::optimise::{least_squares, logit};

/// The curve has about so many points.
const POINTS: f64 = 12.0;
/// Slopes are for so many rating points.
const SLOPE_UNIT: f64 = 100.0;

/// What a model expects of one item.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// Each option's.
    pub chances: Vec<f64>,
    /// Of any option that is tied for best.
    pub chance_of_best: f64,
    /// The likeliest trap.
    pub trap: Option<usize>,
    /// Ratings over the model's range, each with its chance of a best option.
    pub curve: Vec<(f64, f64)>,
    /// Of the straight line through the curve's log-odds.
    pub slope: f64,
    /// Where that line reaches even odds, within the model's reach; none unless it rises.
    pub difficulty: Option<f64>,
}

impl ChoiceModel {
    /// For people of this rating.
    pub fn forecast(&self, item: &Item, rating: f64) -> Forecast {
        const FLAT: f64 = 1e-6;
        let chances = self.chances(item, rating);
        let traps = (0..chances.len()).filter(|&option| item.options[option].is_trap);
        let point = |rating| (rating, item.chance_of_best(&self.chances(item, rating)));
        let curve: Vec<(f64, f64)> = self.mileposts().into_iter().map(point).collect();
        let (middle, [least, most]) = (self.ratings[0].midpoint(self.ratings[1]), self.reach());
        let on_line = |&(rating, chance): &(f64, f64)| {
            (vec![1.0, (rating - middle) / SLOPE_UNIT], logit(chance))
        };
        let (rows, odds): (Vec<_>, Vec<_>) = curve.iter().map(on_line).unzip();
        let line = least_squares(&rows, &odds);
        Forecast {
            chance_of_best: item.chance_of_best(&chances),
            trap: traps.max_by(|&one, &other| chances[one].total_cmp(&chances[other])),
            chances,
            curve,
            slope: line[1],
            difficulty: (line[1] > FLAT)
                .then(|| (middle - SLOPE_UNIT * line[0] / line[1]).clamp(least, most)),
        }
    }

    /// Round ratings over the model's range.
    pub fn mileposts(&self) -> Vec<f64> {
        let [low, high] = self.ratings;
        let step = libm::exp10(libm::log10((high - low).max(POINTS) / POINTS).round());
        ((low / step).round() as i64..=(high / step).round() as i64)
            .map(|post| post as f64 * step)
            .collect()
    }
}
