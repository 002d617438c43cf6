use plydepth_engine::Centipawns;

/// The advantage at which the odds are e to 1. The `calibration` benchmark fits it.
const SCALE: f64 = 88.0;

/// The points, from 0 to 1, that masters score on average from a position of this value to
/// plydepth's own engine; a draw counts half.
///
/// ```
/// use plydepth::{Centipawns, expected_score};
///
/// assert_eq!(expected_score(Centipawns(0)), 0.5);
/// assert!(expected_score(Centipawns(300)) > 0.85);
/// ```
pub fn expected_score(value: Centipawns) -> f64 {
    1.0 / (1.0 + libm::exp(-f64::from(value.0) / SCALE))
}
