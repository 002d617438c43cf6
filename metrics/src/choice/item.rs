use std::sync::Arc;

use crate::{Parameters, SwingKind};

/// The model takes the logarithm of losses above about this size.
const NOTICEABLE_LOSS: f64 = 0.1;

pub(super) fn log_scaled(loss: f64) -> f64 {
    libm::log1p(loss / NOTICEABLE_LOSS)
}

/// A decision, as a [`ChoiceModel`](super::ChoiceModel) sees it.
#[derive(Clone, Debug)]
pub struct Item {
    pub(super) options: Vec<Alternative>,
}

#[derive(Clone, Debug)]
pub(super) struct Alternative {
    /// δ at the table's last depth.
    pub loss: f64,
    pub is_trap: bool,
    /// ln(1 + δ/0.1) at each of the model's depths.
    pub log_scaled: Vec<f64>,
    /// The mean of those, less the last.
    pub swing: f64,
    pub facts: Vec<f64>,
}

/// What one person chose.
#[derive(Clone, Debug)]
pub struct Response {
    /// The decision.
    pub item: Arc<Item>,
    /// The person's.
    pub rating: f64,
    /// The option's place, from 0.
    pub choice: usize,
}

impl Item {
    /// `rows` have equally many values, one at least. The model sees the first `depths` of them; if
    /// they are fewer, the last stands for the rest. `facts` gives what else is known of an option.
    pub fn new(rows: &[Vec<f64>], depths: usize, facts: impl Fn(usize) -> Vec<f64>) -> Self {
        let scale = Parameters::default();
        let columns = rows.first().map_or(0, Vec::len);
        let best = |column: usize| rows.iter().map(|row| row[column]).fold(f64::MIN, f64::max);
        let bests: Vec<f64> = (0..columns).map(best).collect();
        let option = |(option, row): (usize, &Vec<f64>)| {
            let losses: Vec<f64> = bests
                .iter()
                .zip(row)
                .map(|(&best, &value)| scale.scaled_loss(best, value))
                .collect();
            let log_scale = |depth: usize| log_scaled(losses[depth.min(columns - 1)]);
            let log_scaled: Vec<f64> = (0..depths).map(log_scale).collect();
            Alternative {
                loss: losses[columns - 1],
                is_trap: SwingKind::of(&losses) == Some(SwingKind::Trap),
                swing: crate::statistics::mean(&log_scaled) - log_scaled[depths - 1],
                log_scaled,
                facts: facts(option),
            }
        };
        Self { options: rows.iter().enumerate().map(option).collect() }
    }

    /// Returns the item with nothing but its last depth.
    pub fn flattened(&self) -> Self {
        let flatten = |option: &Alternative| Alternative {
            log_scaled: option.log_scaled.last().copied().into_iter().collect(),
            swing: 0.0,
            ..option.clone()
        };
        Self { options: self.options.iter().map(flatten).collect() }
    }

    /// Whether the option is tied for best.
    pub fn is_best(&self, option: usize) -> bool {
        self.options[option].loss <= 0.0
    }

    /// The first option that is tied for best.
    pub fn best(&self) -> usize {
        (0..self.options.len()).find(|&option| self.is_best(option)).unwrap_or(0)
    }

    /// The summed chance of the options that are tied for best.
    pub fn chance_of_best(&self, chances: &[f64]) -> f64 {
        self.expected(chances, |option| f64::from(option.loss <= 0.0)).min(1.0)
    }

    pub(super) fn expected(&self, chances: &[f64], value: impl Fn(&Alternative) -> f64) -> f64 {
        self.options
            .iter()
            .zip(chances)
            .fold(0.0, |sum, (option, chance)| sum + chance * value(option))
    }
}
