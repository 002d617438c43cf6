use plydepth_engine::Centipawns;

/// The advantage at which the odds are e to 1. The `calibration` benchmark fits it.
const SCALE: f64 = 106.0;

/// The points, from 0 to 1, that masters score on average from a position of this value to
/// plydepth's own engine; a draw counts half.
///
/// ```
/// # use plydepth_core::{Centipawns, measures::expected_score};
/// assert_eq!(expected_score(Centipawns(0)), 0.5);
/// assert!(expected_score(Centipawns(300)) > 0.85);
/// ```
pub fn expected_score(value: Centipawns) -> f64 {
    1.0 / (1.0 + libm::exp(-f64::from(value.0) / SCALE))
}

/// The chances that masters win and lose from a position.
#[derive(Clone, Copy, Debug)]
pub struct ResultChances {
    pub win: f64,
    pub loss: f64,
}

impl ResultChances {
    /// An ordered logit. Its margin, the value at which half of all games are won, and its scale are
    /// each a straight line from bare kings to a full board. The `calibration` benchmark fits them.
    pub fn of(value: Centipawns, pieces: usize) -> Self {
        const MARGINS: [f64; 2] = [144.0, 84.0];
        const SCALES: [f64; 2] = [66.0, 84.0];
        let fullness = (pieces.min(32) - 2) as f64 / 30.0;
        let [margin, scale] = [MARGINS, SCALES].map(|[bare, full]| bare + (full - bare) * fullness);
        let chance = |lead: i32| 1.0 / (1.0 + libm::exp((margin - f64::from(lead)) / scale));
        Self { win: chance(value.0), loss: chance(-value.0) }
    }

    pub fn certain(value: Centipawns) -> Self {
        Self { win: f64::from(value.0 > 0), loss: f64::from(value.0 < 0) }
    }
}
