//! People choose by intuition, corrected by a search of limited depth.

use serde::{Deserialize, Serialize};

use super::decision::STAKES;
use super::reading::{INPUTS, Reading, lines, terms};
use super::{Coverage, Decision, Evidence, Predictor, Standing};
use crate::network::NetworkWeights;

/// What the prior expects of the weight of intuition, and of care in the middle of the range.
const USUAL_TRUST: f32 = 0.8;
const USUAL_CARE: f32 = 1.2;

/// A person sees each option's loss as a mean over depths, tilted by their rating and conditions. An
/// option's plain log-odds are trust · intuition − care · seen loss, and a small network corrects them.
/// The plain part is fitted as if it were alone, so the network cannot take over what the tilt means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThoughtModel {
    #[serde(flatten)]
    coverage: Coverage,
    #[serde(rename = "sight")]
    evidence: Evidence,
    /// The plain ones are trust, then the tilt's and then care's for each of their terms.
    #[serde(flatten)]
    weights: NetworkWeights,
}

impl ThoughtModel {
    /// Fits by maximum likelihood, with a normal prior on each weight. A response is a decision, the
    /// person's rating and the place of their choice. Every decision must have the same depths and
    /// conditions. It gives none without a response, or once `is_cancelled`.
    pub fn fit(
        responses: &[(&Decision, f64, usize)],
        evidence: Evidence,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let depths = responses.first()?.0.depths();
        let coverage = Coverage::of(
            responses.iter().map(|&(decision, rating, _)| decision.scale.apply(rating)),
            depths,
        )?;
        Self::fit_within((coverage, evidence), responses, None, is_cancelled)
    }

    /// Fits as [`Self::fit`] would on these responses and on the `earlier` ones that this model was fitted
    /// to. Its own chances on the new decisions stand in for those, so it keeps only what they bring out.
    /// The decisions may have another number of depths, over which its weights are then spread.
    pub fn updated(
        &self,
        earlier: usize,
        responses: &[(&Decision, f64, usize)],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let prior = Some((&self.weights, earlier));
        let coverage = Coverage { depths: responses.first()?.0.depths(), ..self.coverage };
        Self::fit_within((coverage, self.evidence), responses, prior, is_cancelled)
    }

    fn fit_within(
        (coverage, evidence): (Coverage, Evidence),
        responses: &[(&Decision, f64, usize)],
        prior: Option<(&NetworkWeights, usize)>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let conditions = &responses.first()?.0.conditions;
        let terms = terms(0.0, conditions).len();
        let mut plain = vec![0.0; 1 + 2 * terms];
        plain[0] = USUAL_TRUST;
        plain[1 + terms] = USUAL_CARE;
        let examples = responses.len() + prior.map_or(0, |(_, earlier)| earlier);
        let own_share = responses.len() as f64 / examples as f64;
        let learn = |weights: &NetworkWeights, place: usize, gradient: &mut NetworkWeights| {
            let (decision, rating, choice) = responses[place % responses.len()];
            let read =
                |weights| Reading::new((coverage, evidence, weights), decision, rating, None);
            let mut targets = match prior.map(|(weights, _)| read(weights)) {
                Some(earlier) => [earlier.plain.clone(), earlier.chances()],
                None => [(); 2].map(|()| vec![0.0; decision.options.len()]),
            };
            for target in &mut targets {
                for chance in target.iter_mut() {
                    *chance *= 1.0 - own_share;
                }
                target[choice] += own_share;
            }
            read(weights).learn([&targets[0], &targets[1]], gradient);
        };
        let weights = NetworkWeights::new(plain, conditions.len() + INPUTS).fitted(
            examples,
            learn,
            is_cancelled,
        )?;
        Some(Self { coverage, evidence, weights })
    }

    /// Returns the range of ratings and the depths that it was fitted on.
    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Whether it takes so many conditions, and can be used without overflow.
    pub fn is_sound(&self, conditions: usize) -> bool {
        let inputs = if self.reads_all_inputs() { conditions + INPUTS } else { INPUTS - STAKES };
        self.coverage.is_sound() && self.weights.is_sound(1 + 2 * (2 + conditions), inputs)
    }

    /// Whether the correction reads the conditions, and what each option loses in points and in centipawns. A
    /// stored model may lack those inputs.
    pub fn reads_all_inputs(&self) -> bool {
        self.weights.inputs() >= INPUTS
    }

    /// Returns the mean depth of what people see, at a rating on the model's own scale.
    pub fn depth_of_thinking(&self, rating: f64, conditions: &[f32]) -> f64 {
        let [tilt, _] = lines(&self.weights, &terms(self.coverage.level(rating), conditions));
        self.coverage.mean_depth(tilt)
    }
}

/// The decision must have the model's depths and conditions. With a tilt of the caller's the chances
/// are the plain ones, since the correction was fitted at no such tilt.
impl<D: std::borrow::Borrow<Decision>> Predictor for (&ThoughtModel, D) {
    fn standings(&self) -> Vec<Standing> {
        self.1.borrow().standings()
    }

    fn chances(&self, rating: f64, tilt: Option<f64>) -> Vec<f64> {
        let ThoughtModel { coverage, evidence, weights } = self.0;
        let reading = Reading::new((*coverage, *evidence, weights), self.1.borrow(), rating, tilt);
        if tilt.is_some() { reading.plain } else { reading.chances() }
    }
}
