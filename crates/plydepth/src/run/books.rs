use std::path::{Path, PathBuf};

use super::output::Output;
use crate::{Book, Date, Error, Monitor, book};

/// Joins books as [`book::merge`] does, and writes the result.
///
/// # Errors
/// The errors are those of `merge` and of [`Output`].
pub fn merge_books_to(
    files: &[PathBuf],
    as_of: Option<Date>,
    output: &Path,
    monitor: &Monitor,
) -> Result<Book, Error> {
    let output = Output::create(output, files, monitor)?;
    let book = book::merge(files, as_of, monitor)?;
    output.finish_binary(|file| book.knowledge().write_to(file)).map(|()| book)
}
