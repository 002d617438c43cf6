//! Each trainer, on small made-up tasks.

mod distillation;
mod imitation;
mod random_games;
