//! Long runs: output that survives being killed, compression, shards and their merging.
//!
//! Internal to plydepth, with no promise of stability.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

mod compressed;
mod corpus;
mod file;
mod manifest;
mod merge;
mod output;
mod run;
mod shard;
mod store;

use std::io;
use std::path::{Path, PathBuf};

pub use compressed::writer_for;
pub use corpus::{Corpus, Journal};
pub use file::{OutputFile, between_writes};
pub use merge::merge;
pub use output::Output;
pub use run::{Run, Step, Totals};
pub use shard::Shard;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Analysis(#[from] plydepth::Error),
    #[error("cannot write the output")]
    Output(#[from] io::Error),
    #[error("{}: cannot resume: {reason}; run without --resume to start again", file.display())]
    CannotResume { file: PathBuf, reason: String },
    #[error("cannot merge: {0}")]
    CannotMerge(String),
    #[error("{} is saved analysis and {} is not; give one kind", saved.display(), games.display())]
    Mixed { saved: PathBuf, games: PathBuf },
}

/// The same kind of error, with the file's name.
pub fn named(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
}
