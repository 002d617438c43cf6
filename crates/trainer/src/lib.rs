//! Trains the networks on a CPU, and tunes the search.
//!
//! Internal to plydepth. nets/README.md gives the commands.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

use std::path::{Path, PathBuf};

use plydepth::run::Output;
use plydepth::{Monitor, Record, Settings, Source, analysis};
use plydepth_engine::nnue::MAX_WIDTH;

pub mod distillation;
pub mod games;
pub mod imitation;
pub mod intuition;
pub mod key;
pub mod players;
pub mod policy;
pub mod puzzle_rating;
pub mod quality;
pub mod sacrifices;
#[cfg(feature = "tuning")]
pub mod tuner;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("{}, line {line}: damaged", path.display())]
    Damaged { path: PathBuf, line: usize },
    #[error("these games lack the key's position {0:016x}")]
    MissingPosition(u64),
    #[error(transparent)]
    Input(#[from] plydepth_input::InputError),
    #[error(transparent)]
    Output(#[from] plydepth::Error),
    #[error("the teacher must be Stockfish 19's network, or one of ours in format 3")]
    NotATeacher,
    #[error("the network is too wide, or of another shape than this trainer makes")]
    OtherShape,
    #[error("the network cannot be packed into less than {0} bytes")]
    TooLarge(usize),
    #[error("there is no game to learn from")]
    NoGames,
    #[error("the width must be a multiple of 128 up to {MAX_WIDTH}, not {0}")]
    Width(usize),
}

impl Error {
    fn at(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}

/// # Errors
/// If the file cannot be written. An earlier file of that name then stays as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Ok(Output::create(path, &[], &Monitor::default())?
        .finish_binary(|file| file.write_all(bytes))?)
}

/// Returns all the records of saved analysis.
///
/// # Errors
/// If the file cannot be read.
pub fn read_records(file: &Path) -> Result<Vec<Record>, Error> {
    let mut records = Vec::new();
    analysis::analyze(
        &Source::open([file])?,
        &Settings::default(),
        &Monitor::default(),
        |entry| {
            records.push(entry.record);
            Ok(())
        },
    )?;
    Ok(records)
}
