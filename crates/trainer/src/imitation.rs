//! What the two networks that learn from people's moves have in common.

use fastrand::Rng;

pub(crate) const SEED: u64 = 1;
/// The moves of so many games are shuffled together.
pub(crate) const GAMES_PER_ROUND: usize = 4000;

/// Every pass over the games, each in an order of its own.
pub(crate) fn shuffled_passes<'a, T>(games: &'a [T], passes: usize, rng: &mut Rng) -> Vec<&'a T> {
    let mut order: Vec<_> = games.iter().cycle().take(passes * games.len()).collect();
    order.chunks_mut(games.len().max(1)).for_each(|pass| rng.shuffle(pass));
    order
}

/// How well a network foresees some moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accuracy {
    pub moves: f64,
    pub log_loss: f64,
    /// The share that were its first choice.
    pub matched: f64,
}

impl Accuracy {
    /// Takes one more move into the means.
    pub(crate) fn add(&mut self, log_loss: f64, is_matched: bool) {
        self.moves += 1.0;
        self.log_loss += (log_loss - self.log_loss) / self.moves;
        self.matched += (f64::from(is_matched) - self.matched) / self.moves;
    }
}

impl std::fmt::Display for Accuracy {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let moves = self.moves;
        let log_loss = self.log_loss;
        let percent = 100.0 * self.matched;
        write!(out, "{moves} held-out moves, log-loss {log_loss:.3}, {percent:.1}% matched")
    }
}
