//! A small network with one hidden layer, and the descent that fits it. Every CPU gives the same bits.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use plydepth_optimise::adam::{self, Adam};
use plydepth_optimise::dense::{add, dot};
use plydepth_optimise::linear_decay;

const HIDDEN: usize = 32;
/// Each weight has a normal prior of this precision, so that few examples leave the network near 0.
const PRECISION: f32 = 10.0;
const INITIAL_WEIGHT: f32 = 0.4;
const INITIAL_OUTPUT_WEIGHT: f32 = 0.08;

const BATCH: usize = 256;
const PASSES: usize = 16;
const FEWEST_STEPS: usize = 500;
/// The first learning rate. It falls to 0 along a parabola, since large late steps would leave the chances
/// of rare events to luck.
const RATE: f32 = 0.03;
const SEED: u64 = 1;

type HiddenRow = [f32; HIDDEN];

/// Weights that are fitted together: some plain ones, then a network's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NetworkWeights {
    pub plain: Vec<f32>,
    /// A row for each input, one of biases and one of output weights.
    network: Vec<HiddenRow>,
}

impl NetworkWeights {
    pub fn new(plain: Vec<f32>, inputs: usize) -> Self {
        let mut rng = Rng::with_seed(SEED);
        let sizes = std::iter::repeat_n(INITIAL_WEIGHT, inputs).chain([0.0, INITIAL_OUTPUT_WEIGHT]);
        let row = |size: f32| std::array::from_fn(|_| size * (2.0 * rng.f32() - 1.0));
        Self { plain, network: sizes.map(row).collect() }
    }

    /// Whether there are so many, and none could overflow.
    pub fn is_sound(&self, plain: usize, inputs: usize) -> bool {
        let mut all = self.plain.iter().chain(self.network.as_flattened());
        (self.plain.len(), self.network.len()) == (plain, inputs + 2)
            && all.all(|weight| weight.abs() < 1e4)
    }

    /// Returns the biases and the first inputs' parts.
    fn sums(&self, inputs: &[f32]) -> HiddenRow {
        weighted(self.network[self.inputs()], inputs, &self.network)
    }

    /// Returns the network's output.
    pub fn output(&self, inputs: &[f32]) -> f32 {
        self.given(inputs)(&[])
    }

    /// Returns how many inputs the network has.
    pub fn inputs(&self) -> usize {
        self.network.len().saturating_sub(2)
    }

    /// Returns a function from the network's other inputs to its output, once the first inputs are known. It
    /// reads only as many inputs as the network has.
    pub fn given(&self, first: &[f32]) -> impl Fn(&[f32]) -> f32 + use<'_> {
        let sums = self.sums(first);
        let rows = &self.network[first.len()..self.inputs()];
        let outputs = &self.network[self.inputs() + 1];
        move |others| dot(&activated(weighted(sums, others, rows)), outputs)
    }

    /// Adds `error` times the output's slopes to `gradient`.
    pub fn backward(&self, inputs: &[f32], error: f32, gradient: &mut Self) {
        let hidden = activated(self.sums(inputs));
        let outputs = &self.network[inputs.len() + 1];
        let slopes: HiddenRow =
            std::array::from_fn(
                |lane| if hidden[lane] > 0.0 { error * outputs[lane] } else { 0.0 },
            );
        add(&mut gradient.network[inputs.len() + 1], error, &hidden);
        for (&input, row) in inputs.iter().chain(&[1.0]).zip(&mut gradient.network) {
            add(row, input, &slopes);
        }
    }

    fn zeros(&self) -> Self {
        Self {
            plain: vec![0.0; self.plain.len()],
            network: vec![[0.0; HIDDEN]; self.network.len()],
        }
    }

    fn flattened(&self) -> Vec<f32> {
        [&self.plain, self.network.as_flattened()].concat()
    }

    /// Minimises the summed loss of so many examples, by Adam. `learn` adds one example's slopes to a
    /// gradient. The plain weights have a prior around where they start. It gives none once `is_cancelled`.
    pub fn fitted(
        mut self,
        examples: usize,
        learn: impl Fn(&Self, usize, &mut Self),
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let batch = examples.min(BATCH);
        let mut rng = Rng::with_seed(SEED);
        let steps = (PASSES * examples / BATCH).max(FEWEST_STEPS);
        let prior_means = Self { plain: self.plain.clone(), ..self.zeros() }.flattened();
        let mut optimiser = Adam::new(prior_means.len());
        let mut waiting = Vec::new();
        let mut decay_so_far = 1.0;
        for step in 0..steps {
            if is_cancelled() {
                return None;
            }
            if waiting.len() < batch {
                waiting = (0..examples as u32).collect();
                rng.shuffle(&mut waiting);
            }
            let mut gradient = self.zeros();
            for example in waiting.split_off(waiting.len() - batch) {
                learn(&self, example as usize, &mut gradient);
            }
            let mut slopes = gradient.flattened();
            for ((slope, weight), mean) in slopes.iter_mut().zip(self.flattened()).zip(&prior_means)
            {
                *slope = *slope / batch as f32 + PRECISION * (weight - mean) / examples as f32;
            }
            decay_so_far *= adam::VARIANCE_DECAY;
            optimiser.steps(&mut slopes, 1.0 - decay_so_far);
            let rate = linear_decay(linear_decay(RATE, step, steps), step, steps);
            let weights = self.plain.iter_mut().chain(self.network.as_flattened_mut());
            for (weight, slope) in weights.zip(slopes) {
                // The prior would draw an unused weight on into subnormal numbers, which are slow.
                *weight = (*weight - rate * slope + 1.0) - 1.0;
            }
        }
        Some(self)
    }
}

fn weighted(mut sums: HiddenRow, inputs: &[f32], rows: &[HiddenRow]) -> HiddenRow {
    for (&input, row) in inputs.iter().zip(rows) {
        add(&mut sums, input, row);
    }
    sums
}

fn activated(sums: HiddenRow) -> HiddenRow {
    sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
}
