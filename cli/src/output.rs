//! Where results go.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use plydepth_runs::{OutputFile, named, writer_for};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to this file instead of standard output; a name ending in .zst is compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// None for standard output.
    pub fn path(&self, inputs: &[PathBuf]) -> Result<Option<&Path>> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        path.map(|path| check_target(path, inputs).map(|()| path)).transpose()
    }

    pub fn open(&self, inputs: &[PathBuf]) -> Result<Box<dyn Write>> {
        match self.path(inputs)? {
            Some(path) => create(path, inputs),
            None => Ok(Box::new(BufWriter::new(io::stdout()))),
        }
    }

    pub fn write_whole(&self, inputs: &[PathBuf], text: &str) -> Result<()> {
        let mut output = self.open(inputs)?;
        output.write_all(text.as_bytes())?;
        Ok(output.flush()?)
    }
}

/// A file that is none of `inputs`. What it held is only lost at the first write.
pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Box<dyn Write>> {
    check_target(path, inputs)?;
    Ok(writer_for(path, OutputFile::open(path)?))
}

/// Refuses, before any work is done, an output that is an input or that has no folder.
pub fn check_target(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    if inputs.iter().any(|input| is_same_file(input, path)) {
        bail!("{}: the output would overwrite the input", path.display());
    }
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        fs::metadata(folder).map_err(named(path))?;
    }
    Ok(())
}

#[cfg(unix)]
fn is_same_file(input: &Path, output: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |path: &Path| {
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()))
    };
    let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
    identity(input).is_some_and(|input| Some(input) == identity(output))
}

#[cfg(not(unix))]
fn is_same_file(input: &Path, output: &Path) -> bool {
    fs::canonicalize(input)
        .is_ok_and(|input| fs::canonicalize(output).is_ok_and(|output| input == output))
}
