use std::fmt;
use std::sync::Arc;

use plydepth::Depth;
use plydepth_engine::Board;
use plydepth_engine::nnue::kernel::Portable;
use plydepth_engine::nnue::{Evaluator, Network};
use plydepth_metrics::optimise::least_squares;
use plydepth_metrics::statistics::{Estimate, clustered_mean};
use shakmaty::Position as _;

use crate::comparison::Comparison;
use crate::terms::{TERMS, surpluses};
use crate::{Example, Sample};

/// Fewer positions cannot tell the terms apart.
const LEAST_FOR_TERMS: usize = 500;

/// What tuning did, on held-out games.
pub struct Report {
    positions: [usize; 2],
    depth: Depth,
    /// Before, after, and the paired difference.
    matched: [Estimate; 3],
    /// Before and after, in the order of the terms.
    worth: Option<[Vec<f64>; 2]>,
}

impl Report {
    pub(crate) fn new(
        sample: &Sample,
        depth: Depth,
        [before, after]: [&[Comparison]; 2],
        networks: [&Arc<Network>; 2],
    ) -> Self {
        let mean = |of: fn(f64, f64) -> f64| {
            clustered_mean(before.iter().zip(after).map(|(before, after)| {
                (before.game, 100.0 * of(before.is_matched.into(), after.is_matched.into()))
            }))
        };
        let is_quiet = |example: &&Example| {
            let was_capture = example.position.last_move().is_some_and(shakmaty::Move::is_capture);
            !(was_capture || example.played.is_capture() || example.position.chess().is_check())
        };
        let quiet: Vec<&Example> = sample.held_out().iter().filter(is_quiet).collect();
        Self {
            positions: [sample.training().len(), before.len()],
            depth,
            matched: [mean(|old, _| old), mean(|_, new| new), mean(|old, new| new - old)],
            worth: (quiet.len() >= LEAST_FOR_TERMS).then(|| networks.map(|net| worth(net, &quiet))),
        }
    }
}

fn worth(network: &Arc<Network>, examples: &[&Example]) -> Vec<f64> {
    let mut evaluator = Evaluator::new(Arc::clone(network), 0);
    let observe = |example: &&Example| {
        let (chess, board) = (example.position.chess(), Board::from(example.position.chess()));
        evaluator.reset(Portable, &board);
        let row: Vec<f64> = surpluses(chess.board(), chess.turn()).chain([1.0]).collect();
        (row, f64::from(evaluator.evaluate(Portable, &board)))
    };
    let (rows, values): (Vec<_>, Vec<_>) = examples.iter().map(observe).unzip();
    least_squares(&rows, &values)
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([training, held_out], [before, after, gain]) = (self.positions, self.matched);
        writeln!(
            out,
            "Tuned on {training} positions, and judged on {held_out} of held-out games."
        )?;
        writeln!(out, "Moves matched at depth {}, in percent with 95% intervals:", self.depth)?;
        writeln!(out, "  before  {before:.1}\n  after   {after:.1}\n  change  {gain:+.1}\n")?;
        let Some([before, after]) = &self.worth else {
            return writeln!(out, "There are too few held-out positions to say what changed.");
        };
        writeln!(out, "Centipawns for each, by regression:  before   after  change")?;
        let names = TERMS.iter().map(|term| term.0).chain(["having the move"]);
        for ((name, before), after) in names.zip(before).zip(after) {
            writeln!(out, "  {name:<33}{before:>8.1}{after:>8.1}{:>+8.1}", after - before)?;
        }
        Ok(())
    }
}
