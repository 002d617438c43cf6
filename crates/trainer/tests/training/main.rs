//! Each trainer, on small made-up tasks.

mod distillation;
mod imitation;
mod players;
mod random_games;
