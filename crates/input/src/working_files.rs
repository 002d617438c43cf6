//! The files of a folder or an archive that are not meant to be read.

/// This stands in the name of an output that is still being written, or was set aside.
pub const UNFINISHED: &str = ".unfinished";

pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') && name != "." || name == "__MACOSX")
}

pub fn is_working_file(name: &str) -> bool {
    let is_marked = |(_, rest): (&str, &str)| rest.is_empty() || rest.starts_with(['.', '-']);
    name.split_once(UNFINISHED).is_some_and(is_marked)
        || matches!(name.rsplit('.').next(), Some("journal" | "resume"))
}
