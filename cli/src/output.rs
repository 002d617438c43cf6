//! Where results go.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn open(&self, inputs: &[PathBuf]) -> Result<Box<dyn Write>> {
        match self.output.as_deref().filter(|&path| path != Path::new("-")) {
            Some(path) => create(path, inputs),
            None => Ok(Box::new(BufWriter::new(io::stdout()))),
        }
    }
}

/// A file that is none of `inputs`. What it held is only lost at the first write, so that a run
/// which fails at once destroys nothing.
pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Box<dyn Write>> {
    if inputs.iter().any(|input| is_same_file(input, path)) {
        bail!("{}: the output would overwrite the input", path.display());
    }
    let file = File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(path)
        .map_err(|cause| named(path, &cause))?;
    let is_stale = file.metadata()?.is_file();
    Ok(Box::new(BufWriter::new(OutputFile { path: path.to_owned(), file, is_stale })))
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

fn named(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
}

struct OutputFile {
    path: PathBuf,
    file: File,
    is_stale: bool,
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.file.write(bytes).map_err(|cause| named(&self.path, &cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_stale) {
            self.file.set_len(0).map_err(|cause| named(&self.path, &cause))?;
        }
        Ok(())
    }
}
