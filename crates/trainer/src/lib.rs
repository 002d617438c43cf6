//! Labels positions, trains the evaluation network on a CPU, and tunes the search.
//!
//! Internal to plydepth. nets/README.md gives the commands.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

use std::path::{Path, PathBuf};

mod batch;
mod dense;
pub mod imitation;
pub mod intuition;
pub mod key;
pub mod labelling;
pub mod policy;
pub mod puzzle_rating;
pub mod quality;
pub mod recipe;
pub mod sacrifices;
pub mod sample;
mod sparse;
pub mod store;
pub mod teacher;
pub mod training;
#[cfg(feature = "tuning")]
pub mod tuner;
mod walk;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("{}: ends in the middle of a sample", .0.display())]
    CutOff(PathBuf),
    #[error("{}: no samples", .0.display())]
    NoSamples(PathBuf),
    #[error("{}, line {line}: damaged", path.display())]
    Damaged { path: PathBuf, line: usize },
    #[error("these games lack the key's position {0:016x}")]
    MissingPosition(u64),
    #[error(transparent)]
    Input(#[from] plydepth_input::InputError),
    #[error(transparent)]
    Output(#[from] plydepth::Error),
    #[error("{}: not a network of Stockfish 17.1, as its `export_net` writes the big one", .0.display())]
    NotATeacher(PathBuf),
}

impl Error {
    fn at(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}
