//! Opens a reader on the files and folders that a user names.

use std::path::{Path, PathBuf};

use crate::files::{Content, Streams, content_of, list_files};
use crate::reader::Texts;
use crate::{InputError, Reader};

impl Reader {
    /// Reads files, folders and zip archives in turn; `-` is standard input. Games are numbered
    /// across all of them.
    pub fn open<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Self {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let name = match &paths[..] {
            [] => None,
            [only] if only == Path::new("-") => Some("standard input".to_owned()),
            [only] => Some(only.display().to_string()),
            [first, ..] => Some(format!("{} and the other files", first.display())),
        };
        // Folders are listed when reading starts, so that a failure to list one is the first item.
        let streams = std::iter::once_with(move || files_of_games(&paths)).flat_map(|files| {
            let failure = match files {
                Ok(files) => return Box::new(Streams::new(files)) as Texts,
                Err(failure) => failure,
            };
            Box::new(std::iter::once(Err(failure)))
        });
        Self::of_texts(name, Box::new(streams))
    }
}

/// A reader gives games alone, so it passes over any saved analysis in a folder.
fn files_of_games(paths: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let mut files = list_files(paths)?;
    files.retain(|file| paths.contains(file) || content_of(file) != Some(Content::Analysis));
    Ok(files)
}
