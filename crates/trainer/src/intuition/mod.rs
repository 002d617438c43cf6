//! Trains the network of intuition on people's moves, on one core. It gives the same bytes on every CPU.

mod games;
mod learner;

use fastrand::Rng;
use plydepth_engine::intuition::Intuition;
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::with_kernel;
use plydepth_metrics::choice::log_loss;
use plydepth_optimise::linear_decay;
use plydepth_optimise::softmax;

pub use self::games::{Games, RatedGame};
use self::learner::Learner;
use crate::imitation::{Accuracy, GAMES_PER_ROUND, SEED, shuffled_passes};

pub struct Training<'a> {
    order: Vec<&'a RatedGame>,
    /// The first learning rate, which falls in a straight line to 0.
    rate: f32,
    learner: Learner,
    rounds_done: usize,
}

impl<'a> Training<'a> {
    pub fn new(games: &'a [RatedGame], passes: usize, rate: f32) -> Self {
        let mut rng = Rng::with_seed(SEED);
        let order = shuffled_passes(games, passes, &mut rng);
        Self { order, rate, learner: Learner::new(&mut rng), rounds_done: 0 }
    }

    /// How many rounds are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.rounds_done, self.order.len().div_ceil(GAMES_PER_ROUND))
    }

    /// Gives how many moves it learned from, and their mean log-loss; none once all are done.
    pub fn round(&mut self) -> Option<(usize, f64)> {
        let (done, rounds) = self.progress();
        let games = self.order.chunks(GAMES_PER_ROUND).nth(done)?;
        let mut rng = Rng::with_seed(SEED + 1 + done as u64);
        let mut lessons: Vec<_> = games.iter().flat_map(|game| game.lessons(&mut rng)).collect();
        rng.shuffle(&mut lessons);
        let rate = linear_decay(self.rate, done, rounds);
        let mut losses = 0.0;
        with_kernel!(InstructionSet::best(), |kernel| kernel.enter(
            #[inline(always)]
            || for lesson in &lessons {
                losses += f64::from(self.learner.learn(kernel, lesson, rate, &mut rng));
            }
        ));
        self.rounds_done += 1;
        Some((lessons.len(), losses / lessons.len() as f64))
    }

    /// The network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.learner.to_bytes()
    }

    pub fn checkpoint(&mut self) -> Vec<u8> {
        let mut bytes = [self.identity(), self.rounds_done as u32].map(u32::to_le_bytes).concat();
        bytes.extend(self.learner.numbers().flat_map(|number| number.to_le_bytes()));
        bytes
    }

    /// Whether the checkpoint is of this training, which then goes on from it.
    pub fn restore(&mut self, checkpoint: &[u8]) -> bool {
        let ([identity, rounds, numbers @ ..], []) = checkpoint.as_chunks() else { return false };
        let is_own = u32::from_le_bytes(*identity) == self.identity()
            && numbers.len() == self.learner.numbers().count();
        if is_own {
            self.rounds_done = u32::from_le_bytes(*rounds) as usize;
            for (number, saved) in self.learner.numbers().zip(numbers) {
                *number = f32::from_le_bytes(*saved);
            }
        }
        is_own
    }

    fn identity(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&self.rate.to_le_bytes());
        self.order.iter().for_each(|game| hasher.update(&(game.moves.len() as u32).to_le_bytes()));
        hasher.finalize()
    }
}

/// Measures how well the network foresees the choices after the opening.
pub fn fit<'a>(intuition: &mut Intuition, games: impl Iterator<Item = &'a RatedGame>) -> Accuracy {
    let mut fit = Accuracy::default();
    for lesson in games.flat_map(RatedGame::after_the_opening) {
        let logits = intuition.logits(&lesson.situation);
        let mut chances: Vec<f64> =
            logits.iter().map(|(_, logit)| logit.at(lesson.level).into()).collect();
        softmax(&mut chances);
        if let Some(played) = logits.iter().position(|&(chess_move, _)| chess_move == lesson.played)
            && logits.len() > 1
        {
            let is_ahead = |other: usize| other == played || chances[played] > chances[other];
            fit.add(log_loss(chances[played]), (0..chances.len()).all(is_ahead));
        }
    }
    fit
}
