//! Rates a puzzle on lichess's scale.

use std::sync::LazyLock;

use plydepth_metrics::regression::Regression;
use shakmaty::Move;

use super::features::features;
use crate::host::Observer;
use crate::table::{OwnSearch, SearchOptions};
use crate::{Depth, Error, Position};

/// The embedded regression was fitted to tables of this depth.
const DEPTH: Depth = Depth::clamped(8);
/// Lichess's puzzles are rated within these limits.
const RATINGS: (f64, f64) = (400.0, 3300.0);

static REGRESSION: LazyLock<Regression> = LazyLock::new(|| {
    serde_json::from_str(plydepth_nets::PUZZLE_RATING).expect("the embedded file is whole")
});

/// One thread's search for ratings. Of the options only the instruction set counts.
pub struct Rater(OwnSearch);

impl Rater {
    pub fn new(options: &SearchOptions, observer: &Observer) -> Result<Self, Error> {
        OwnSearch::new(&options.plain(DEPTH), observer).map(Self)
    }

    /// Returns a puzzle's rating, and its features. The solution has a move at least.
    pub fn rate(
        &mut self,
        position: &Position,
        solution: &[Move],
    ) -> Result<(f64, Vec<f64>), Error> {
        let features = features(&mut self.0, position, solution)?;
        Ok((REGRESSION.predict(&features).clamp(RATINGS.0, RATINGS.1), features))
    }
}
