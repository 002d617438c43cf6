//! The accuracy of a game, by the formula that lichess publishes.

/// A move's loss in points of winning chances, and how much it weighs.
pub type WeightedLoss = (f64, f64);

/// From 0 to 100. One point is added for the doubt of any analysis.
fn of_move(points_lost: f64) -> f64 {
    (103.1668 * libm::exp(-0.043_544 * points_lost) - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// The mean of the weighted mean and the harmonic mean, so that easy moves do not hide a blunder.
pub fn accuracy(losses: &[WeightedLoss]) -> Option<f64> {
    let moves = || losses.iter().map(|&(lost, weight)| (of_move(lost), weight));
    let weighted: f64 = moves().map(|(accuracy, weight)| accuracy * weight).sum();
    let weights: f64 = moves().map(|(_, weight)| weight).sum();
    let reciprocals: f64 = moves().map(|(accuracy, _)| accuracy.max(1.0).recip()).sum();
    (!losses.is_empty())
        .then(|| f64::midpoint(weighted / weights, losses.len() as f64 / reciprocals))
}

/// Weighs each move by how much the game swung on the way to it. `chances` are White's before each
/// move, and then after the last.
pub fn weights(chances: &[f64]) -> Vec<f64> {
    let moves = chances.len().saturating_sub(1);
    let size = (moves / 10).clamp(2, 8);
    let weight = |ply: usize| {
        let window = &chances[(ply + 2).saturating_sub(size)..][..size];
        let mean = window.iter().sum::<f64>() / size as f64;
        let squares: f64 = window.iter().map(|chance| (chance - mean).powi(2)).sum();
        (squares / size as f64).sqrt().clamp(0.5, 12.0)
    };
    (0..moves).map(weight).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_blunder_among_perfect_moves_counts_for_more_than_its_share() {
        assert_eq!(accuracy(&[]), None);
        assert!(accuracy(&[(0.0, 1.0); 3]) > Some(99.999));
        // A loss of 30 points has an accuracy of 25.77, so the two means are 44.33 and 40.98.
        let found = accuracy(&[(0.0, 1.0), (30.0, 3.0)]).unwrap();
        assert!((found - 42.65).abs() < 0.01, "{found}");
        assert_eq!(weights(&[50.0, 50.0, 40.0, 90.0]), [0.5, 5.0, 12.0]);
    }
}
