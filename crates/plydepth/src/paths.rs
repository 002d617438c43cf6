//! The files that belong to an output.

use std::fs;
use std::path::{Path, PathBuf};

use plydepth_input::UNFINISHED;
use same_file::Handle;

pub fn is_plain(path: &Path) -> bool {
    path != Path::new("-") && path.is_file()
}

/// Whether it is a device or a pipe, which is written to but never replaced.
pub fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

pub fn has_bytes(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

/// Returns where a symbolic link leads, so that renaming replaces the file and keeps the link.
pub fn resolved(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

pub fn manifest(path: &Path) -> PathBuf {
    path.with_added_extension(plydepth_input::MANIFEST_EXTENSION)
}

pub fn journal(path: &Path) -> PathBuf {
    path.with_added_extension("journal")
}

/// A run's output, its manifest and its journal.
pub fn run_files(path: &Path) -> [PathBuf; 3] {
    [path.to_owned(), manifest(path), journal(path)]
}

pub fn lock(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()))
}

/// `out.unfinished.csv` for `out.csv`: where it is written until it can replace what is there.
pub fn staging(path: &Path) -> PathBuf {
    marked(path, "")
}

/// The first free name like `out.unfinished-1.csv`.
pub fn aside(path: &Path) -> PathBuf {
    let is_free =
        |name: &PathBuf| run_files(name).iter().all(|file| fs::symlink_metadata(file).is_err());
    (1..u32::MAX)
        .map(|number| marked(path, &format!("-{number}")))
        .find(is_free)
        .unwrap_or_default()
}

/// The endings stay, since they choose the format and the compression.
fn marked(path: &Path, number: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, endings) =
        name.split_at(path.file_prefix().unwrap_or_default().to_string_lossy().len());
    path.with_file_name(format!("{stem}{UNFINISHED}{number}{endings}"))
}

/// The existing files that writing an output may replace or remove.
pub struct Footprint(Vec<Handle>);

impl Footprint {
    pub fn of(output: &Path) -> Self {
        let output = resolved(output);
        let all = run_files(&output)
            .into_iter()
            .chain(run_files(&staging(&output)))
            .chain([lock(&output)]);
        Self(all.filter_map(|file| handle(&file)).collect())
    }

    /// However the path is spelled or linked. `-` is standard input.
    pub fn contains(&self, file: &Path) -> bool {
        let opened = || if file == Path::new("-") { Handle::stdin().ok() } else { handle(file) };
        !self.0.is_empty() && opened().is_some_and(|handle| self.0.contains(&handle))
    }
}

/// The input that a shell has made standard output too, as `>>` does.
pub fn behind_standard_output(inputs: &[PathBuf]) -> Option<&PathBuf> {
    let is_plain = |output: &Handle| output.as_file().metadata().is_ok_and(|file| file.is_file());
    let output = Footprint(Handle::stdout().ok().filter(is_plain).into_iter().collect());
    inputs.iter().find(|input| output.contains(input))
}

/// Opening a pipe could wait for ever, so only plain files get one.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
