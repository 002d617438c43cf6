use super::item::{Alternative, Item};
use super::{RatingScale, Standing};
use crate::Parameters;
use crate::mistakes::points_lost;
use plydepth_optimise::softmax;

/// Log-scaled losses are kept in so many parts of 1. The largest, from mate to mated, is 4.13.
pub(super) const LOSS_STEPS: f32 = 60.0;
/// How many things an option may be at a glance.
pub const TRAITS: usize = 6;
/// An option's last loss is also kept in points of winning chances and in centipawns, which are its *stakes*.
pub(super) const STAKES: usize = 2;
/// A stake is kept as a logarithm from about this size up.
const NOTICEABLE_STAKES: [f64; STAKES] = [3.0, 50.0];
/// A larger gap in centipawns counts as this one, and so does a mate.
const WIDEST_GAP: f64 = 2000.0;

/// An option's log-odds before any thought, as a straight line in the rating.
#[derive(Clone, Copy, Debug, Default)]
pub struct Appeal {
    at_zero: f32,
    rise: f32,
}

impl Appeal {
    /// Returns the line with this value at a rating of 0, and this rise for each point.
    pub fn new(at_zero: f32, rise: f32) -> Self {
        Self { at_zero, rise }
    }

    /// Returns the log-odds at a rating.
    pub fn at(self, rating: f64) -> f64 {
        f64::from(self.at_zero) + f64::from(self.rise) * rating
    }
}

/// A table as a [`ThoughtModel`](super::ThoughtModel) sees it, in about 30 bytes an option.
#[derive(Clone, Debug)]
pub struct Decision {
    pub(super) options: Box<[OptionTerms]>,
    /// ln(1 + δ/0.1) at each of the model's depths, one option after another.
    pub(super) columns: Box<[u8]>,
    /// The best value at the last depth, scaled as losses are.
    pub(super) value: f32,
    pub(super) phase: f32,
    pub(super) conditions: Box<[f32]>,
    /// This turns the person's rating into the model's. Appeals take the rating as it is.
    pub scale: RatingScale,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OptionTerms {
    pub appeal: Appeal,
    /// δ at the table's last depth.
    pub loss: f32,
    pub is_trap: bool,
    /// A bit for each.
    pub traits: u8,
    /// A scaled loss alone does not tell a lost game from a piece that is given away after the game is lost.
    pub stakes: [u8; STAKES],
}

impl Decision {
    /// `rows` have equally many values, one at least. The model sees `depths` of them, evenly spread from the
    /// first to the last; if they are fewer, the last stands for the rest. `conditions` are what else sets how
    /// deeply and how carefully people think, such as their time; each is of about the size of 1.
    pub fn new(
        rows: &[Vec<f64>],
        depths: usize,
        appeal: impl Fn(usize) -> Appeal,
        conditions: &[f32],
    ) -> Self {
        let all_depths = rows.first().map_or(0, Vec::len).max(depths);
        let Item { options } = Item::new(rows, all_depths, |_| Vec::new());
        let step = |&loss: &f64| (loss as f32 * LOSS_STEPS).round() as u8;
        let last: Vec<f64> = rows.iter().filter_map(|row| row.last().copied()).collect();
        let best = last.iter().copied().fold(f64::MIN, f64::max);
        let points = points_lost(last.iter().copied());
        let stakes = |place: usize| {
            let stakes = [points[place], (best - last[place]).min(WIDEST_GAP)];
            std::array::from_fn(|kind| step(&libm::log1p(stakes[kind] / NOTICEABLE_STAKES[kind])))
        };
        let entry = |(place, option): (usize, &Alternative)| OptionTerms {
            appeal: appeal(place),
            loss: option.loss as f32,
            is_trap: option.is_trap,
            traits: 0,
            stakes: stakes(place),
        };
        let mut columns = Vec::with_capacity(options.len() * depths);
        // People avoid some of the errors that only a deeper table shows, so its later columns must count.
        let stride = (all_depths - 1) as f64 / (depths - 1).max(1) as f64;
        for option in &options {
            let seen = |depth: usize| &option.log_scaled[(depth as f64 * stride).round() as usize];
            columns.extend((0..depths).map(seen).map(step));
        }
        Self {
            options: options.iter().enumerate().map(entry).collect(),
            columns: columns.into(),
            value: Parameters::default().scaled(best) as f32,
            phase: 0.0,
            conditions: conditions.into(),
            scale: RatingScale::default(),
        }
    }

    /// Adds what shows at a glance: the phase of the task, of about the size of 1, and what kind each
    /// option is of. Only the correction reads these.
    pub fn described(mut self, phase: f32, traits: impl Fn(usize) -> [bool; TRAITS]) -> Self {
        self.phase = phase;
        for (place, option) in self.options.iter_mut().enumerate() {
            option.traits = traits(place).iter().rfold(0, |bits, &has| 2 * bits + u8::from(has));
        }
        self
    }

    /// Returns the conditions that [`Self::new`] was given.
    pub fn conditions(&self) -> &[f32] {
        &self.conditions
    }

    pub(super) fn depths(&self) -> usize {
        self.columns.len() / self.options.len()
    }

    pub(super) fn row(&self, option: usize) -> &[u8] {
        &self.columns[option * self.depths()..][..self.depths()]
    }

    /// Nothing but the losses at the last depth, which is all that a [`Baseline`](super::Baseline) reads.
    pub fn flattened(&self) -> Item {
        let option = |terms: &OptionTerms| Alternative {
            loss: terms.loss.into(),
            is_trap: terms.is_trap,
            log_scaled: vec![super::item::log_scaled(terms.loss.into())],
            swing: 0.0,
            facts: Vec::new(),
        };
        Item { options: self.options.iter().map(option).collect() }
    }

    /// Returns each option's chance by intuition alone.
    pub fn natural_chances(&self, rating: f64) -> Vec<f64> {
        let mut chances: Vec<f64> =
            self.options.iter().map(|option| option.appeal.at(rating)).collect();
        softmax(&mut chances);
        chances
    }

    /// Returns the mean of the options' losses at the last depth, weighted by these chances.
    pub fn expected_loss(&self, chances: &[f64]) -> f64 {
        self.options
            .iter()
            .zip(chances)
            .map(|(option, chance)| f64::from(option.loss) * chance)
            .sum()
    }

    pub(super) fn standings(&self) -> Vec<Standing> {
        let standing = |option: &OptionTerms| Standing {
            is_best: option.loss <= 0.0,
            is_trap: option.is_trap,
        };
        self.options.iter().map(standing).collect()
    }
}
