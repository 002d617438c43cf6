//! Trains the network of intuition on people's moves. Two copies of it learn side by side, and are
//! averaged often. That gives the same bytes on every CPU and with any number of cores.

mod games;
mod learner;

use fastrand::Rng;
use plydepth_engine::intuition::Intuition;
use plydepth_metrics::choice::log_loss;
use plydepth_optimise::softmax;

pub use self::games::{RatedGame, RatedGames, reserved_games};
use self::learner::IntuitionLearner;
use crate::imitation::{Imitator, MoveMatching, RoundSchedule, SEED};

/// A network's file does not say how much each row has learned, and large early steps would undo that. So a
/// training that starts from one lets its learning rate rise during this share of its moves.
const WARM_UP: f32 = 0.1;
/// The two copies are averaged after so many moves, which takes about a hundredth of the time.
const MOVES_PER_AVERAGE: usize = 16_000;

pub struct IntuitionTraining<'a> {
    schedule: RoundSchedule<'a, RatedGame>,
    learner: IntuitionLearner,
    /// The checksum of the network that the training started from, if there was one.
    origin: Option<u32>,
    rounds_done: usize,
}

impl<'a> IntuitionTraining<'a> {
    pub fn new(games: &'a [RatedGame], passes: usize, rate: f32) -> Self {
        let mut rng = Rng::with_seed(SEED);
        let schedule = RoundSchedule::new(games, passes, rate, &mut rng);
        Self { schedule, learner: IntuitionLearner::new(&mut rng), origin: None, rounds_done: 0 }
    }

    /// Goes on from the network in a file, and returns none if `bytes` is not one.
    pub fn from_network(mut self, bytes: &[u8]) -> Option<Self> {
        self.learner = IntuitionLearner::from_bytes(bytes)?;
        self.origin = Some(crc32fast::hash(bytes));
        self.schedule.warm_up = WARM_UP;
        Some(self)
    }

    /// Returns how many rounds are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.rounds_done, self.schedule.rounds())
    }

    /// Trains for one round, unless all are done. Returns how many moves it learned from, and their mean
    /// log-loss.
    pub fn round(&mut self) -> Option<(usize, f64)> {
        let round = self.rounds_done;
        (round < self.schedule.rounds()).then(|| {
            // Each round has a seed of its own, so that a checkpoint need not hold the generator.
            let mut rng = Rng::with_seed(SEED + 1 + round as u64);
            self.rounds_done += 1;
            let lessons = self.schedule.round::<IntuitionLearner>(round, &mut rng);
            let mut twin = self.learner.twin();
            let mut twin_rng = rng.fork();
            let mut losses = 0.0;
            for stretch in lessons.chunks(MOVES_PER_AVERAGE) {
                let (first, second) = stretch.split_at(stretch.len() / 2);
                let (loss, twin_loss) = rayon::join(
                    || self.learner.learn_all(first, &mut rng),
                    || twin.learn_all(second, &mut twin_rng),
                );
                losses += loss + twin_loss;
                self.learner.average_with(&mut twin);
            }
            (lessons.len(), losses / lessons.len() as f64)
        })
    }

    /// Returns the network's file.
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
        let is_of_this_training = u32::from_le_bytes(*identity) == self.identity()
            && numbers.len() == self.learner.numbers().count();
        if is_of_this_training {
            self.rounds_done = u32::from_le_bytes(*rounds) as usize;
            for (number, saved) in self.learner.numbers().zip(numbers) {
                *number = f32::from_le_bytes(*saved);
            }
        }
        is_of_this_training
    }

    fn identity(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.origin.unwrap_or_default());
        hasher.update(&self.schedule.first_rate.to_le_bytes());
        for game in &self.schedule.order {
            hasher.update(&(game.moves.len() as u32).to_le_bytes());
        }
        hasher.finalize()
    }
}

/// Measures how well the network foresees the choices after the opening.
pub fn fit<'a>(
    intuition: &mut Intuition,
    games: impl Iterator<Item = &'a RatedGame>,
) -> MoveMatching {
    let mut fit = MoveMatching::default();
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
