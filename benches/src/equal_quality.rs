//! How long our search takes to rank moves as well as the peer does.

use crate::quality::Mark;

const ALLOWED_REGRET: f64 = 1.1;

/// A point between two of our depths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EqualQuality {
    pub depth: f64,
    /// The speed is a multiple of the peer's.
    pub speed: f64,
}

/// What counts of a search to one depth.
#[derive(Clone, Copy)]
pub struct Point {
    pub seconds: f64,
    pub misorder: f64,
    pub regret: f64,
}

impl From<Mark> for Point {
    fn from(mark: Mark) -> Self {
        Self { seconds: mark.seconds, misorder: mark.misorder(), regret: mark.regret() }
    }
}

/// Finds where our curve, which starts at depth 1, becomes as good as the peer for good, so that one
/// lucky depth does not count. Between depths, quality is a straight line in the logarithm of time.
pub fn equal_quality(ours: &[Point], peer: Point) -> Option<EqualQuality> {
    let shortfalls = |point: Point| {
        [point.misorder - peer.misorder, point.regret - ALLOWED_REGRET * peer.regret]
    };
    let is_worse = |point: &Point| shortfalls(*point).iter().any(|&shortfall| shortfall > 0.0);
    let Some(last_worse) = ours.iter().rposition(is_worse) else {
        return Some(EqualQuality { depth: 1.0, speed: peer.seconds / ours.first()?.seconds });
    };
    let worse = ours[last_worse];
    let better = *ours.get(last_worse + 1)?;
    let crossings = shortfalls(worse).into_iter().zip(shortfalls(better));
    let share = crossings
        .filter(|&(before, _)| before > 0.0)
        .map(|(before, after)| before / (before - after))
        .fold(0.0, f64::max);
    let seconds = worse.seconds * (better.seconds / worse.seconds).powf(share);
    Some(EqualQuality { depth: (last_worse + 1) as f64 + share, speed: peer.seconds / seconds })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn against_a_peer_of_8_seconds(ours: &[(f64, f64, f64)]) -> Option<String> {
        let point = |&(seconds, misorder, regret): &_| Point { seconds, misorder, regret };
        let ours: Vec<_> = ours.iter().map(point).collect();
        let found = equal_quality(&ours, point(&(8.0, 6.0, 10.0)))?;
        Some(format!("{:.2} {:.2}", found.depth, found.speed))
    }

    #[test]
    fn the_later_of_the_two_crossings_counts_and_a_lucky_depth_does_not() {
        let by_misorder = [(0.5, 5.0, 9.0), (1.0, 7.0, 9.0), (16.0, 3.0, 9.0)];
        assert_eq!(against_a_peer_of_8_seconds(&by_misorder).unwrap(), "2.25 4.00");
        let by_regret = [(1.0, 7.0, 12.0), (16.0, 3.0, 10.0)];
        assert_eq!(against_a_peer_of_8_seconds(&by_regret).unwrap(), "1.50 2.00");
        assert_eq!(against_a_peer_of_8_seconds(&[(1.0, 5.0, 9.0), (2.0, 6.5, 9.0)]), None);
    }
}
