//! What two columns of scaled losses say about each other.

/// Each option's loss at two depths. Sorted, so that sums do not depend on the options' order.
pub(crate) struct ColumnPair(Vec<(f64, f64)>);

impl ColumnPair {
    pub fn new(first: &[f64], second: &[f64]) -> Self {
        let mut losses: Vec<_> = first.iter().copied().zip(second.iter().copied()).collect();
        losses.sort_unstable_by(|x, y| x.0.total_cmp(&y.0).then(x.1.total_cmp(&y.1)));
        Self(losses)
    }

    /// τ. Since μ is antisymmetric, half of the pairs give the same ratio as all of them.
    pub fn agreement(&self) -> f64 {
        let mut product = 0.0;
        let mut first_norm = 0.0;
        let mut second_norm = 0.0;
        for (index, &(first, second)) in self.0.iter().enumerate() {
            for &(other_first, other_second) in &self.0[..index] {
                let x = preference(first, other_first);
                let y = preference(second, other_second);
                product += x * y;
                first_norm += x * x;
                second_norm += y * y;
            }
        }
        match (first_norm > 0.0, second_norm > 0.0) {
            (true, true) => (product / (first_norm * second_norm).sqrt()).clamp(-1.0, 1.0),
            (false, false) => 1.0,
            _ => 0.0,
        }
    }

    /// s.
    pub fn plain_swing(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, (first, second)| sum + (first - second).abs())
    }

    /// s*.
    pub fn damped_swing(&self, damping: f64) -> f64 {
        let changed = self.0.iter().filter(|(first, second)| (first - second).abs() > 0.0);
        changed.fold(0.0, |sum, (first, second)| {
            let harmonic_mean = 2.0 * first * second / (first + second);
            sum + libm::exp(-harmonic_mean / damping) * (first - second).abs()
        })
    }
}

/// μ.
fn preference(x: f64, y: f64) -> f64 {
    let size = x * x + y * y;
    if size > 0.0 { (x - y) / size } else { 0.0 }
}
