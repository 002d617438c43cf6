//! A file that only ever holds whole writes, and that can be written again over its own start.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::named;

static WRITING: Mutex<()> = Mutex::new(());

/// Calls `act` while no output is half written, or after a second if one is stuck.
pub fn between_writes<R>(act: impl FnOnce() -> R) -> R {
    let try_lock =
        |_| WRITING.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(1))).ok();
    let _guard = (0..1000).find_map(try_lock);
    act()
}

pub fn write_whole(output: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
    let _guard = WRITING.lock();
    output.write_all(bytes).and_then(|()| output.flush())
}

/// What becomes of the bytes that the file already holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Old {
    /// They are lost, but only at the first write, so that a run which fails at once destroys nothing.
    Replaced,
    /// They must be what is written again; a difference is an error and changes nothing.
    Checked,
    /// They are known to be from the same run, so a difference is damage, and is written over.
    Mended,
}

pub struct OutputFile {
    path: PathBuf,
    file: File,
    /// False for a device or a pipe.
    is_plain: bool,
    pub(crate) old: Old,
    /// Where the next write belongs, and where the old bytes end.
    place: u64,
    old_length: u64,
}

impl OutputFile {
    /// # Errors
    /// If the file cannot be opened for writing.
    pub fn open(path: &Path) -> io::Result<Self> {
        let is_plain = path.is_file() || !path.exists();
        let opened =
            File::options().read(is_plain).write(true).create(true).truncate(false).open(path);
        let (path, file) = (path.to_owned(), opened.map_err(named(path))?);
        let old_length = if is_plain { file.metadata()?.len() } else { 0 };
        Ok(Self { path, file, is_plain, old: Old::Replaced, place: 0, old_length })
    }

    /// Waits for any other run that has this file. Where the file system has no locks, it goes on.
    pub(crate) fn lock(&mut self, on_wait: impl FnOnce()) -> io::Result<()> {
        if self.is_plain && matches!(self.file.try_lock(), Err(TryLockError::WouldBlock)) {
            on_wait();
            self.file.lock().map_err(named(&self.path))?;
            self.old_length = self.file.metadata()?.len();
        }
        Ok(())
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The old bytes that have not been written again yet.
    pub(crate) fn old_bytes_ahead(&self) -> u64 {
        self.old_length.saturating_sub(self.place)
    }

    /// Drops what is left of the old bytes, and gives the length once all is on the disk.
    pub(crate) fn finish(&mut self) -> io::Result<u64> {
        if self.old_bytes_ahead() > 0 {
            self.drop_old_bytes().map_err(named(&self.path))?;
        }
        if self.is_plain {
            self.file.sync_all().map_err(named(&self.path))?;
        }
        Ok(self.place)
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
        if !there.is_empty()
            && (self.old == Old::Replaced || {
                self.file.read_exact(&mut there)?;
                !bytes.starts_with(&there)
            })
        {
            self.drop_old_bytes()?;
            there.clear();
        }
        write_whole(&mut self.file, &bytes[there.len()..]).inspect_err(|_| {
            // A full disk may have taken a part of it.
            let _ = self.file.set_len(self.place);
            let _ = self.file.seek(SeekFrom::Start(self.place));
        })?;
        self.place += bytes.len() as u64;
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(bytes).map(|()| bytes.len()).map_err(named(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.old == Old::Replaced && self.old_bytes_ahead() > 0 {
            self.drop_old_bytes().map_err(named(&self.path))?;
        }
        Ok(())
    }
}
