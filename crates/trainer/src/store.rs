//! Labelled positions on disk: a folder of parts, each written whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use plydepth::Monitor;
use plydepth::run::Output;

use crate::Error;
use crate::sample::Sample;

/// The held-out parts.
pub const TEST_PARTS: usize = 2;

/// Which games a part came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Train,
    Test,
}

pub fn part_path(folder: &Path, split: Split, part: usize) -> PathBuf {
    let name = if split == Split::Train { "train" } else { "test" };
    folder.join(format!("{name}-{part:04}.bin"))
}

/// # Errors
/// If the file cannot be written. An earlier file of that name then stays as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Ok(Output::create(path, &[], &Monitor::default())?
        .finish_binary(|file| file.write_all(bytes))?)
}

/// The samples of the first `parts` parts.
///
/// # Errors
/// If a part is missing or cut off, or there is no sample.
pub fn load(folder: &Path, split: Split, parts: usize) -> Result<Vec<Sample>, Error> {
    let mut samples = Vec::new();
    for part in 0..parts {
        let path = part_path(folder, split, part);
        let bytes = fs::read(&path).map_err(Error::at(&path))?;
        samples
            .extend_from_slice(bytemuck::try_cast_slice(&bytes).map_err(|_| Error::CutOff(path))?);
    }
    if samples.is_empty() { Err(Error::NoSamples(folder.to_owned())) } else { Ok(samples) }
}
