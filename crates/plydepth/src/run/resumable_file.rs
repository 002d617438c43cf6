//! A file that only ever holds whole writes, and that can be written again over its own start.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::error::named;

/// What becomes of the bytes that the file already holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Old {
    /// They must be what is written again; a difference is an error and changes nothing.
    Checked,
    /// They are known to be from the same run, so a difference is damage, and is written over.
    Repaired,
}

pub struct ResumableFile {
    path: PathBuf,
    file: File,
    pub old: Old,
    /// Where the next write belongs, and where the old bytes end.
    place: u64,
    old_length: u64,
}

impl ResumableFile {
    pub fn open(path: &Path, old: Old) -> io::Result<Self> {
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = opened.map_err(named(path))?;
        let path = path.to_owned();
        Ok(Self { old_length: file.metadata()?.len(), path, file, old, place: 0 })
    }

    /// The old bytes that have not been written again yet.
    pub fn old_bytes_ahead(&self) -> u64 {
        self.old_length.saturating_sub(self.place)
    }

    /// Drops what is left of the old bytes, and waits until all is on the disk.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.old_bytes_ahead() > 0 {
            self.drop_old_bytes().map_err(named(&self.path))?;
        }
        self.file.sync_all().map_err(named(&self.path))
    }

    fn drop_old_bytes(&mut self) -> io::Result<()> {
        if self.old == Old::Checked {
            return Err(io::Error::other(
                "cannot resume: it was written with another format, other settings or other input",
            ));
        }
        self.old_length = self.place;
        self.file.set_len(self.place)?;
        self.file.seek(SeekFrom::Start(self.place)).map(drop)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut there = vec![0; self.old_bytes_ahead().min(bytes.len() as u64) as usize];
        self.file.read_exact(&mut there)?;
        if !bytes.starts_with(&there) {
            self.drop_old_bytes()?;
            there.clear();
        }
        self.file.write_all(&bytes[there.len()..]).inspect_err(|_| {
            // A full disk may have taken a part of it.
            let _ = self.file.set_len(self.place);
            let _ = self.file.seek(SeekFrom::Start(self.place));
        })?;
        self.place += bytes.len() as u64;
        Ok(())
    }
}

impl Write for ResumableFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(bytes).map(|()| bytes.len()).map_err(named(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a file holds after these writes over its old bytes, and whether they were taken.
    fn rewritten(old: &str, rule: Old, writes: &[&str]) -> (String, bool) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, old).unwrap();
        let mut open = ResumableFile::open(file.path(), rule).unwrap();
        let outcome = writes
            .iter()
            .try_for_each(|text| open.write_all(text.as_bytes()))
            .and_then(|()| open.finish());
        (std::fs::read_to_string(&file).unwrap(), outcome.is_ok())
    }

    #[test]
    fn a_torn_start_is_continued_and_other_bytes_are_refused_or_repaired() {
        let writes = ["one ", "two ", "three"];
        for rule in [Old::Checked, Old::Repaired] {
            assert_eq!(rewritten("one tw", rule, &writes), (writes.concat(), true));
        }
        for old in ["one 2 three", "one two three four"] {
            assert_eq!(rewritten(old, Old::Checked, &writes), (old.to_owned(), false));
            assert_eq!(rewritten(old, Old::Repaired, &writes), (writes.concat(), true));
        }
    }
}
