//! One person before one decision, as a model of thought sees them.
//!
//! A person has a *tilt*, which says how much more the deep columns of a table count than the shallow ones,
//! and a *care*, which says how strongly the loss that they see puts them off an option.

use super::decision::{LOSS_STEPS, STAKES, TRAITS};
use super::{Coverage, Decision, Evidence, log_loss};
use crate::network::NetworkWeights;
use plydepth_optimise::{dot, softmax};

/// After the conditions, the correction reads the inputs that all options share, and then the option's.
pub(super) const INPUTS: usize = SHARED + PER_OPTION;
const SHARED: usize = 13;
const PER_OPTION: usize = STANDINGS + SPANS + TRAITS + STAKES;
const STANDINGS: usize = 5;
const SPANS: usize = 4;
/// This is about the mean of the stakes' logarithms.
const USUAL_STAKE: f32 = 1.25;
/// Options whose plain log-odds are further behind than this look alike to the correction.
const FAR_BEHIND: f64 = 9.0;
/// An option whose chance is as near as this to right is not worth a step, and hands its error on to the next.
/// To drop it would leave gross errors too likely, since they have many such options.
const NEGLIGIBLE: f64 = 1e-4;

/// Returns the terms of which tilt and care are linear functions.
pub(super) fn terms(level: f64, conditions: &[f32]) -> Vec<f64> {
    [1.0, level].into_iter().chain(conditions.iter().map(|&condition| condition.into())).collect()
}

/// Returns the tilt and care.
pub(super) fn lines(weights: &NetworkWeights, terms: &[f64]) -> [f64; 2] {
    let (tilts, cares) = weights.plain[1..].split_at(weights.plain.len() / 2);
    [tilts, cares]
        .map(|slopes| slopes.iter().zip(terms).map(|(&by, term)| f64::from(by) * term).sum())
}

pub(super) struct Reading<'a> {
    weights: &'a NetworkWeights,
    decision: &'a Decision,
    evidence: Evidence,
    terms: Vec<f64>,
    tilt: f64,
    care: f64,
    /// Each option's chance by intuition alone, and its logarithm.
    natural: Vec<f64>,
    intuition: Vec<f64>,
    /// Each option's loss as the person sees it, and the slope of that by the tilt.
    seen: Vec<f64>,
    seen_slopes: Vec<f64>,
    /// Each option's chance before the correction, and its log-odds against the likeliest.
    pub plain: Vec<f64>,
    scores: Vec<f64>,
}

impl<'a> Reading<'a> {
    pub fn new(
        (coverage, evidence, weights): (Coverage, Evidence, &'a NetworkWeights),
        decision: &'a Decision,
        rating: f64,
        tilt: Option<f64>,
    ) -> Self {
        let [least, most] = coverage.reach().map(|limit| decision.scale.undo(limit));
        let terms = terms(coverage.level(decision.scale.apply(rating)), &decision.conditions);
        let [usual_tilt, care] = lines(weights, &terms);
        let tilt = tilt.unwrap_or(usual_tilt);
        let natural = match (evidence, decision.options.len()) {
            (Evidence::Table, count) => vec![1.0 / count as f64; count],
            _ => decision.natural_chances(rating.clamp(least, most)),
        };
        let intuition: Vec<f64> = natural.iter().map(|&chance| -log_loss(chance)).collect();
        let (seen, seen_slopes) = seen_losses(coverage, evidence, decision, tilt);
        let score = |(intuition, seen)| f64::from(weights.plain[0]) * intuition - care * seen;
        let mut scores: Vec<f64> = intuition.iter().zip(&seen).map(score).collect();
        let top = scores.iter().copied().fold(f64::MIN, f64::max);
        for score in &mut scores {
            *score -= top;
        }
        let mut plain = scores.clone();
        softmax(&mut plain);
        Self {
            weights,
            decision,
            evidence,
            terms,
            tilt,
            care,
            natural,
            intuition,
            seen,
            seen_slopes,
            plain,
            scores,
        }
    }

    /// Returns the conditions that the correction reads, and then the inputs that all options share.
    fn first_inputs(&self) -> Vec<f32> {
        let conditions = self.weights.inputs().saturating_sub(INPUTS);
        [&self.decision.conditions[..conditions], &self.shared_inputs()].concat()
    }

    /// Returns the inputs that all options share, each shifted to be near 0 on average.
    fn shared_inputs(&self) -> [f32; SHARED] {
        let Self { decision, natural, intuition, seen, plain, .. } = self;
        let value =
            if self.evidence == Evidence::Intuition { 0.0 } else { f64::from(decision.value) };
        [
            self.terms[1],
            self.tilt / 2.0 - 0.5,
            self.care - 1.0,
            value / 1.5,
            value.abs() - 0.7,
            decision.phase.into(),
            libm::log(seen.len() as f64) - 3.2,
            seen.iter().copied().fold(f64::MAX, f64::min),
            dot(natural, seen) - 1.0,
            -dot(natural, intuition) - 1.5,
            dot(plain, seen),
            dot(plain, intuition) / 2.0 + 1.0,
            2.0 * plain.iter().copied().fold(0.0, f64::max) - 1.0,
        ]
        .map(|input| input as f32)
    }

    fn option_inputs(&self, option: usize) -> [f32; PER_OPTION] {
        let standings: [f64; STANDINGS] = [
            self.seen[option] - 1.5,
            self.intuition[option] / 3.0 + 1.0,
            2.0 * self.natural[option],
            self.scores[option].max(-FAR_BEHIND) / 3.0 + 1.0,
            2.0 * self.plain[option],
        ];
        let mut inputs = [0.0; PER_OPTION];
        inputs[..STANDINGS].copy_from_slice(&standings.map(|input| input as f32));
        if matches!(self.evidence, Evidence::Everything | Evidence::Table) {
            inputs[STANDINGS..][..SPANS].copy_from_slice(&swings(self.decision.row(option)));
        }
        if self.evidence != Evidence::Table {
            let traits = self.decision.options[option].traits;
            for (bit, input) in inputs[STANDINGS + SPANS..][..TRAITS].iter_mut().enumerate() {
                *input = f32::from(traits >> bit & 1);
            }
        }
        if self.evidence != Evidence::Intuition {
            let stakes = self.decision.options[option].stakes;
            inputs[PER_OPTION - STAKES..]
                .copy_from_slice(&stakes.map(|stake| f32::from(stake) / LOSS_STEPS - USUAL_STAKE));
        }
        inputs
    }

    pub fn chances(&self) -> Vec<f64> {
        let correction = self.weights.given(&self.first_inputs());
        let score = |option: usize| {
            self.scores[option] + f64::from(correction(&self.option_inputs(option)))
        };
        let mut chances: Vec<f64> = (0..self.seen.len()).map(score).collect();
        softmax(&mut chances);
        chances
    }

    /// Adds the slopes of two cross-entropies: the plain weights' of the plain chances against the first
    /// target, and the network's of the corrected ones against the second.
    pub fn learn(&self, [plain, corrected]: [&[f64]; 2], gradient: &mut NetworkWeights) {
        let surplus = |values: &[f64]| dot(&self.plain, values) - dot(plain, values);
        let by_tilt = -self.care * surplus(&self.seen_slopes);
        let by_care = -surplus(&self.seen);
        let lines = [by_tilt, by_care]
            .into_iter()
            .flat_map(|factor| self.terms.iter().map(move |term| factor * term));
        let slopes = [surplus(&self.intuition)].into_iter().chain(lines);
        gradient.plain.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope as f32);

        let mut inputs = self.first_inputs();
        let first = inputs.len();
        let mut error = 0.0;
        for (option, chance) in self.chances().into_iter().enumerate() {
            error += chance - corrected[option];
            if error.abs() > NEGLIGIBLE {
                inputs.truncate(first);
                inputs.extend(self.option_inputs(option));
                self.weights.backward(&inputs, error as f32, gradient);
                error = 0.0;
            }
        }
    }
}

/// Returns how far a row's losses lie above their mean: at the first depth, in the rest of the first third,
/// in the second third, and at the last depth.
fn swings(row: &[u8]) -> [f32; SPANS] {
    let mean = |losses: &[u8]| {
        let sum: u32 = losses.iter().map(|&loss| u32::from(loss)).sum();
        sum as f32 / (losses.len() as f32 * LOSS_STEPS)
    };
    let depths = row.len();
    let usual = mean(row);
    [0..1, 1..depths / 3, depths / 3..2 * depths / 3, depths - 1..depths]
        .map(|span| if span.is_empty() { 0.0 } else { mean(&row[span]) - usual })
}

/// Returns each option's loss as the person sees it, and the slopes of those losses by the tilt.
fn seen_losses(
    coverage: Coverage,
    evidence: Evidence,
    decision: &Decision,
    tilt: f64,
) -> (Vec<f64>, Vec<f64>) {
    let last = coverage.depths - 1;
    let weights = match evidence {
        Evidence::Everything | Evidence::Table => coverage.depth_weights(tilt),
        Evidence::LastColumn => (0..=last).map(|depth| f64::from(depth == last)).collect(),
        Evidence::Intuition => vec![0.0; coverage.depths],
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
    rows.map(|row| (mean(row, &weights), mean(row, &slopes))).unzip()
}
