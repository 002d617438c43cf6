//! People choose by intuition, corrected by a search of limited depth.

use serde::{Deserialize, Serialize};

use super::decision::LOSS_STEPS;
use super::{Coverage, Decision, Prospect, Standing, log_loss};
use crate::network::Weights;
use crate::optimise::{dot, softmax};

/// The network's inputs are those of [`Reading::inputs`]. These are the places of the fitted ones.
const INPUTS: usize = 9;
const SEEN: usize = 0;
const NATURAL_LOSS: usize = 1;
const CARE: usize = 2;
/// What the prior expects of the weight of intuition, and of care in the middle of the range.
const USUAL_TRUST: f32 = 0.8;
const USUAL_CARE: f32 = 1.2;
/// An option whose chance is as near as this to right is not worth a step.
const NEGLIGIBLE: f64 = 1e-4;

/// What a model may see. Those that see less show what each part adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sight {
    /// Intuition and every column.
    #[default]
    Everything,
    /// Intuition and the last column.
    LastColumn,
    /// No column.
    Intuition,
    /// No intuition.
    Table,
}

/// A person sees each option's loss as a mean over depths, tilted by their rating and conditions. An
/// option's log-odds are trust · intuition − care · seen loss, plus a small network's correction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThoughtModel {
    #[serde(flatten)]
    coverage: Coverage,
    sight: Sight,
    /// The plain ones are trust, then the tilt's and then care's for each of [`terms`].
    #[serde(flatten)]
    weights: Weights,
}

/// What tilt and care are straight lines in.
fn terms(level: f64, conditions: &[f32]) -> Vec<f64> {
    [1.0, level].into_iter().chain(conditions.iter().map(|&own| own.into())).collect()
}

/// The tilt and care.
fn lines(weights: &Weights, terms: &[f64]) -> [f64; 2] {
    let (tilts, cares) = weights.plain[1..].split_at(weights.plain.len() / 2);
    [tilts, cares].map(|own| own.iter().zip(terms).map(|(&by, term)| f64::from(by) * term).sum())
}

impl ThoughtModel {
    /// By maximum likelihood, with a normal prior on each weight. A response is a decision, the person's
    /// rating and the place of their choice. Every decision must have the same depths and conditions.
    /// None without a response, or once `is_cancelled`.
    pub fn fit(
        responses: &[(&Decision, f64, usize)],
        sight: Sight,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let (example, ..) = responses.first()?;
        let depths = example.columns.len() / example.options.len();
        let coverage = Coverage::of(responses.iter().map(|&(_, rating, _)| rating), depths)?;
        let terms = terms(0.0, &example.conditions).len();
        let mut plain = vec![0.0; 1 + 2 * terms];
        (plain[0], plain[1 + terms]) = (USUAL_TRUST, USUAL_CARE);
        let learn = |weights: &Weights, place: usize, gradient: &mut Weights| {
            let (decision, rating, choice) = responses[place];
            Reading::new((coverage, sight, weights), decision, rating, None)
                .learn(choice, gradient);
        };
        let weights = Weights::new(plain, INPUTS).fitted(responses.len(), learn, is_cancelled)?;
        Some(Self { coverage, sight, weights })
    }

    /// What it was fitted on.
    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Whether it takes so many conditions, and can be used without overflow.
    pub fn is_sound(&self, conditions: usize) -> bool {
        self.coverage.is_sound() && self.weights.is_sound(1 + 2 * (2 + conditions), INPUTS)
    }

    /// The mean depth of what people of this rating see.
    pub fn depth_of_thinking(&self, rating: f64, conditions: &[f32]) -> f64 {
        let [tilt, _] = lines(&self.weights, &terms(self.coverage.level(rating), conditions));
        self.coverage.mean_depth(tilt)
    }
}

/// The decision must have the model's depths and conditions.
impl<D: std::borrow::Borrow<Decision>> Prospect for (&ThoughtModel, D) {
    fn standings(&self) -> Vec<Standing> {
        self.1.borrow().standings()
    }

    fn chances(&self, rating: f64, tilt: Option<f64>) -> Vec<f64> {
        let ThoughtModel { coverage, sight, weights } = self.0;
        Reading::new((*coverage, *sight, weights), self.1.borrow(), rating, tilt).chances()
    }
}

/// One person before one decision.
struct Reading<'a> {
    weights: &'a Weights,
    terms: Vec<f64>,
    care: f64,
    /// Each option's chance by intuition alone, and its logarithm.
    natural: Vec<f64>,
    intuition: Vec<f64>,
    /// Each option's loss as the person sees it, and the slope of that by the tilt.
    seen: Vec<[f64; 2]>,
    /// The seen loss of a natural choice, and the least of any.
    natural_loss: f64,
    least_loss: f64,
    entropy: f64,
    value: f64,
}

impl<'a> Reading<'a> {
    fn new(
        (coverage, sight, weights): (Coverage, Sight, &'a Weights),
        decision: &Decision,
        rating: f64,
        tilt: Option<f64>,
    ) -> Self {
        let ([least, most], terms) =
            (coverage.reach(), terms(coverage.level(rating), &decision.conditions));
        let [own_tilt, care] = lines(weights, &terms);
        let natural = match (sight, decision.options.len()) {
            (Sight::Table, count) => vec![1.0 / count as f64; count],
            _ => decision.natural_chances(rating.clamp(least, most)),
        };
        let intuition: Vec<f64> = natural.iter().map(|&chance| -log_loss(chance)).collect();
        let seen = seen_losses(coverage, sight, decision, tilt.unwrap_or(own_tilt));
        Self {
            weights,
            terms,
            care,
            natural_loss: natural.iter().zip(&seen).map(|(chance, [loss, _])| chance * loss).sum(),
            least_loss: seen.iter().map(|&[loss, _]| loss).fold(f64::MAX, f64::min),
            entropy: -dot(&natural, &intuition),
            value: if sight == Sight::Intuition { 0.0 } else { decision.value.into() },
            natural,
            intuition,
            seen,
        }
    }

    /// Each moved to about 0.
    fn inputs(&self, option: usize) -> [f32; INPUTS] {
        [
            self.seen[option][0] - 1.5,
            self.natural_loss - 1.0,
            self.care - 1.0,
            self.least_loss,
            self.intuition[option] / 3.0 + 1.0,
            2.0 * self.natural[option],
            self.entropy - 1.5,
            self.value / 1.5,
            self.value.abs() - 0.7,
        ]
        .map(|input| input as f32)
    }

    fn chances(&self) -> Vec<f64> {
        let score = |option: usize| {
            f64::from(self.weights.plain[0]) * self.intuition[option]
                - self.care * self.seen[option][0]
                + f64::from(self.weights.output(&self.inputs(option)))
        };
        let mut chances: Vec<f64> = (0..self.seen.len()).map(score).collect();
        softmax(&mut chances);
        chances
    }

    /// Adds the slopes of the choice's log-loss. The least loss moves too little to count.
    fn learn(&self, choice: usize, gradient: &mut Weights) {
        let [mut trust, mut tilt, mut care, mut natural_loss] = [0.0; 4];
        for (option, chance) in self.chances().into_iter().enumerate() {
            let (error, [seen, by_tilt]) =
                (chance - f64::from(option == choice), self.seen[option]);
            if error.abs() > NEGLIGIBLE {
                let by_input = self.weights.backward(&self.inputs(option), error as f32, gradient);
                trust += error * self.intuition[option];
                tilt += (f64::from(by_input(SEEN)) - error * self.care) * by_tilt;
                care += f64::from(by_input(CARE)) - error * seen;
                natural_loss += f64::from(by_input(NATURAL_LOSS));
            }
        }
        let natural =
            self.natural.iter().zip(&self.seen).map(|(chance, [_, by_tilt])| chance * by_tilt);
        tilt += natural_loss * natural.sum::<f64>();
        let lines =
            [tilt, care].into_iter().flat_map(|own| self.terms.iter().map(move |term| own * term));
        for (sum, slope) in gradient.plain.iter_mut().zip([trust].into_iter().chain(lines)) {
            *sum += slope as f32;
        }
    }
}

fn seen_losses(coverage: Coverage, sight: Sight, decision: &Decision, tilt: f64) -> Vec<[f64; 2]> {
    let last = coverage.depths - 1;
    let weights = match sight {
        Sight::Everything | Sight::Table => coverage.depth_weights(tilt),
        Sight::LastColumn => (0..=last).map(|depth| f64::from(depth == last)).collect(),
        Sight::Intuition => vec![0.0; coverage.depths],
    };
    let places: Vec<f64> = (0..=last).map(|depth| coverage.place_of(depth)).collect();
    let mean_place = dot(&weights, &places);
    let slopes: Vec<f64> =
        weights.iter().zip(places).map(|(weight, place)| weight * (place - mean_place)).collect();
    let mean = |row: &[u8], by: &[f64]| {
        let parts = row.iter().zip(by).map(|(&loss, weight)| f64::from(loss) * weight);
        parts.sum::<f64>() / f64::from(LOSS_STEPS)
    };
    let rows = decision.columns.chunks(coverage.depths);
    rows.map(|row| [mean(row, &weights), mean(row, &slopes)]).collect()
}
