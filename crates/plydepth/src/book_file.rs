use std::ops::Deref;
use std::path::{Path, PathBuf};

use plydepth_knowledge::Knowledge;

use crate::{BookError, Date, ExtendedBook};

/// An [`ExtendedBook`], with the file that it was read from.
#[derive(Clone, Debug)]
pub struct Book {
    contents: ExtendedBook,
    pub(crate) file: Option<PathBuf>,
}

impl Book {
    /// Reads a file that `plydepth book build` wrote.
    ///
    /// # Errors
    /// If it cannot be read, is no extended book, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Ok(Self {
            contents: ExtendedBook::new(Knowledge::open(&path)?),
            file: Some(path.as_ref().to_owned()),
        })
    }

    /// Counts ages from the end of this date, and ignores later games.
    pub fn as_of(self, date: Date) -> Self {
        Self { contents: self.contents.as_of(date), ..self }
    }
}

impl From<ExtendedBook> for Book {
    fn from(contents: ExtendedBook) -> Self {
        Self { contents, file: None }
    }
}

impl Deref for Book {
    type Target = ExtendedBook;

    fn deref(&self) -> &ExtendedBook {
        &self.contents
    }
}
