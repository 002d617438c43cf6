//! The training loop of the two networks that learn from people's moves, and the measure of their accuracy.

use fastrand::Rng;
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::with_kernel;
use plydepth_optimise::linear_decay;

pub(crate) const SEED: u64 = 1;
/// The moves of so many games are shuffled together.
const GAMES_PER_ROUND: usize = 4000;

/// The order in which games are learned from, and the learning rate along the way. Training goes in rounds,
/// each of which mixes the moves of a few thousand games.
pub(crate) struct RoundSchedule<'a, Game> {
    /// Every pass over the games, each in an order of its own.
    pub order: Vec<&'a Game>,
    /// The learning rate of the first round, from which it falls in a straight line to 0.
    pub first_rate: f32,
    /// The learning rate rises from 0 during this share of the training.
    pub warm_up: f32,
}

impl<'a, Game> RoundSchedule<'a, Game> {
    pub fn new(games: &'a [Game], passes: usize, first_rate: f32, rng: &mut Rng) -> Self {
        let mut order: Vec<_> = games.iter().cycle().take(passes * games.len()).collect();
        order.chunks_mut(games.len().max(1)).for_each(|pass| rng.shuffle(pass));
        Self { order, first_rate, warm_up: 0.0 }
    }

    pub fn rounds(&self) -> usize {
        self.order.len().div_ceil(GAMES_PER_ROUND)
    }

    /// Returns the examples of a round in random order, each with its learning rate.
    pub fn round<L: Imitator<Game>>(&self, round: usize, rng: &mut Rng) -> Vec<(L::Example, f32)> {
        let games = self.order.iter().skip(round * GAMES_PER_ROUND).take(GAMES_PER_ROUND);
        let mut examples: Vec<_> = games.flat_map(|game| L::examples(game, rng)).collect();
        rng.shuffle(&mut examples);
        let count = examples.len();
        let rate = linear_decay(self.first_rate, round, self.rounds());
        let rates = (0..count).map(|place| {
            let done = (round as f32 + place as f32 / count as f32) / self.rounds() as f32;
            if done < self.warm_up { rate * done / self.warm_up } else { rate }
        });
        examples.into_iter().zip(rates).collect()
    }
}

/// A network that learns from the moves of games, one move at a time.
pub(crate) trait Imitator<Game> {
    /// A position and the move that was played in it.
    type Example;

    /// Returns the examples that a game gives in one pass.
    fn examples(game: &Game, rng: &mut Rng) -> Vec<Self::Example>;

    /// Takes one step towards the move played, and returns its log-loss before the step. An implementation
    /// must be inlined, so that it is compiled for the kernel's instructions.
    fn learn<K: Kernel>(
        &mut self,
        kernel: K,
        example: &Self::Example,
        rate: f32,
        rng: &mut Rng,
    ) -> f32;

    /// Takes a step on each example at its learning rate, and returns the sum of their log-losses.
    fn learn_all(&mut self, examples: &[(Self::Example, f32)], rng: &mut Rng) -> f64 {
        let mut losses = 0.0;
        with_kernel!(InstructionSet::best(), |kernel| kernel.enter(
            #[inline(always)]
            || for (example, rate) in examples {
                losses += f64::from(self.learn(kernel, example, *rate, rng));
            }
        ));
        losses
    }
}

/// How well a network foresees some moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveMatching {
    pub moves: f64,
    pub log_loss: f64,
    /// The share that were its first choice.
    pub matched: f64,
}

impl MoveMatching {
    /// Takes one more move into the means.
    pub(crate) fn add(&mut self, log_loss: f64, is_matched: bool) {
        self.moves += 1.0;
        self.log_loss += (log_loss - self.log_loss) / self.moves;
        self.matched += (f64::from(is_matched) - self.matched) / self.moves;
    }
}

impl std::fmt::Display for MoveMatching {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let moves = self.moves;
        let log_loss = self.log_loss;
        let percent = 100.0 * self.matched;
        write!(out, "{moves} held-out moves, log-loss {log_loss:.3}, {percent:.1}% matched")
    }
}
