//! The files of a folder or an archive that are not meant to be read.

use std::collections::HashSet;
use std::path::PathBuf;

/// This stands in the name of an output that is still being written, or was set aside.
pub const UNFINISHED: &str = ".unfinished";
/// A run's manifest has the name of its output, and then this extension.
pub const MANIFEST_EXTENSION: &str = "resume";

pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') && name != "." || name == "__MACOSX")
}

/// Whether a file of a folder or an archive is left unread.
pub fn is_passed_over(path: &str) -> bool {
    is_hidden(path) || is_working_file(path)
}

fn is_working_file(name: &str) -> bool {
    let is_marked = |(_, rest): (&str, &str)| rest.is_empty() || rest.starts_with(['.', '-']);
    name.split_once(UNFINISHED).is_some_and(is_marked)
        || matches!(name.rsplit('.').next(), Some("journal" | MANIFEST_EXTENSION))
}

/// Leaves out the manifests whose outputs are among the paths, as where a shell has expanded `folder/*`.
pub fn without_manifests(paths: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
    let manifests: HashSet<PathBuf> =
        paths.iter().map(|path| path.with_added_extension(MANIFEST_EXTENSION)).collect();
    paths.iter().filter(move |&path| !manifests.contains(path) || !path.is_file())
}
