//! Tunes the network's output layer so that a shallow search prefers the moves that masters played.
//!
//! This is comparison training. A move's value is the static value at the end of its best line, so
//! with the lines held fixed it is linear in the output weights, and the master's move can be raised
//! above its rivals by gradient descent. The lines are then searched again.
//!
//! Internal to plydepth, with no promise of stability.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

mod comparison;
mod descent;
mod report;
mod sample;
mod terms;

use std::sync::Arc;

use plydepth::internal::map_in_order;
use plydepth::{Depth, Error, Settings};
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::nnue::{Network, Weights};
use plydepth_engine::search::AllMoves;

use comparison::Comparison;
use descent::Descent;
pub use report::Report;
pub use sample::{Example, Sample};

pub struct Tuning {
    pub settings: Settings,
    pub depth: Depth,
    pub rounds: u32,
    pub seed: u64,
}

impl Tuning {
    /// `advance` is called for each position searched.
    ///
    /// # Errors
    /// If there is no memory or no thread for the search.
    pub fn run(&self, sample: &Sample, advance: &dyn Fn()) -> Result<(Weights, Report), Error> {
        let original = self.settings.loaded_network();
        let (mut network, mut descent) =
            (Arc::clone(&original), Descent::new(&original, self.seed));
        for _ in 0..self.rounds {
            let mut comparisons = self.compare(&network, sample.training(), advance)?;
            comparisons.retain(Comparison::is_instructive);
            network = Arc::new(Network::from(descent.improve(&network, comparisons)));
        }
        let before = self.compare(&original, sample.held_out(), advance)?;
        let after = self.compare(&network, sample.held_out(), advance)?;
        let report = Report::new(sample, self.depth, [&before, &after], [&original, &network]);
        Ok((network.weights(), report))
    }

    /// How many times [`Self::run`] calls `advance`.
    pub fn searches(&self, sample: &Sample) -> usize {
        self.rounds as usize * sample.training().len() + 2 * sample.held_out().len()
    }

    fn compare(
        &self,
        network: &Arc<Network>,
        examples: &[Example],
        advance: &dyn Fn(),
    ) -> Result<Vec<Comparison>, Error> {
        /// A search is so short that a job holds many.
        const JOB: usize = 64;
        let searcher = |_| AllMoves::new(Arc::clone(network), InstructionSet::best());
        let searchers: Result<Vec<_>, _> =
            (0..self.settings.thread_count()).map(searcher).collect();
        let search = |searcher: &mut AllMoves, job: &[Example]| {
            job.iter().map(|example| Comparison::new(searcher, example, self.depth)).collect()
        };
        let mut comparisons = Vec::with_capacity(examples.len());
        let keep = |found: Vec<Comparison>| {
            comparisons.extend(found.into_iter().inspect(|_| advance()));
            Ok::<(), Error>(())
        };
        map_in_order(
            &mut searchers.map_err(Error::Resources)?,
            examples.chunks(JOB),
            search,
            keep,
        )?;
        Ok(comparisons)
    }
}
