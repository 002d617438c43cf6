//! Labels positions with a teacher engine and trains the evaluation network on a CPU.
//!
//! Internal to plydepth. nets/README.md gives the commands.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

use std::path::{Path, PathBuf};

pub mod labelling;
mod model;
mod optimiser;
pub mod recipe;
pub mod sample;
pub mod store;
mod teacher;
pub mod training;
mod walk;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("{}: ends in the middle of a sample", .0.display())]
    CutOff(PathBuf),
    #[error("{}: no samples", .0.display())]
    NoSamples(PathBuf),
    #[error(transparent)]
    Input(#[from] plydepth_input::InputError),
    #[error(transparent)]
    Output(#[from] plydepth::Error),
}

impl Error {
    fn at(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}
