//! The file: a header, then the episodes, the decisions and the stored tallies, all little-endian
//! and laid out as in memory. docs/books.md lists the fields.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use memmap2::Mmap;

use crate::knowledge::{Contents, Settings};
use crate::{Decision, Episode, Knowledge, Tally};

const _: () = assert!(cfg!(target_endian = "little"), "the file is read in place");

const MAGIC: [u8; 8] = *b"PLYDBOOK";
const VERSION: u32 = 1;
const CHECKED_FROM: usize = std::mem::offset_of!(Header, lengths);

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("{}: {cause}", file.display())]
    Io { file: PathBuf, cause: io::Error },
    #[error("{}: not an extended book", file.display())]
    NotABook { file: PathBuf },
    #[error("{}: book format version {version} is not known to this release", file.display())]
    Version { file: PathBuf, version: u32 },
    #[error("{}: damaged book: {cause}", file.display())]
    Damaged { file: PathBuf, cause: &'static str },
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// The CRC-32 of all that follows it.
    checksum: u32,
    /// The bytes of each table.
    lengths: [u64; 3],
    settings: Settings,
}

#[derive(Debug)]
pub(crate) struct Mapped {
    bytes: Mmap,
    header: Header,
}

impl Mapped {
    pub fn tables(&self) -> (&[Episode], &[Decision], &[Tally]) {
        let [episodes, decisions, _] = self.header.lengths.map(|length| length as usize);
        let (episodes, rest) = self.bytes[size_of::<Header>()..].split_at(episodes);
        let (decisions, summaries) = rest.split_at(decisions);
        (cast_slice(episodes), cast_slice(decisions), cast_slice(summaries))
    }

    pub fn checksum(&self) -> u32 {
        self.header.checksum
    }
}

impl Knowledge {
    /// Maps a file into memory, after checking all of it.
    ///
    /// # Errors
    /// If it cannot be read, is of another kind or a later version, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = || path.as_ref().to_owned();
        let damaged = |cause| Error::Damaged { file: file(), cause };
        let bytes = map(path.as_ref())?;
        if !bytes.starts_with(&MAGIC) {
            return Err(Error::NotABook { file: file() });
        }
        let start = bytes.get(..size_of::<Header>()).ok_or_else(|| damaged("it is cut short"))?;
        let header: Header = bytemuck::pod_read_unaligned(start);
        if header.version != VERSION {
            return Err(Error::Version { file: file(), version: header.version });
        }
        let sizes = [size_of::<Episode>(), size_of::<Decision>(), size_of::<Tally>()];
        let is_whole = |(length, size): (&u64, usize)| length.is_multiple_of(size as u64);
        let length = header.lengths.into_iter().fold(start.len() as u64, u64::saturating_add);
        if length != bytes.len() as u64 || !header.lengths.iter().zip(sizes).all(is_whole) {
            return Err(damaged("its length is not what its header says"));
        }
        if header.checksum != crc32fast::hash(&bytes[CHECKED_FROM..]) {
            return Err(damaged("its checksum does not match"));
        }
        Ok(Self::new(header.settings, Contents::Mapped(Mapped { bytes, header })))
    }

    /// Replaces the file whole, or not at all.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (episodes, decisions, summaries) = self.tables();
        let tables: [&[u8]; 3] =
            [cast_slice(episodes), cast_slice(decisions), cast_slice(summaries)];
        let lengths = tables.map(|table| table.len() as u64);
        let mut header = Header {
            magic: MAGIC,
            version: VERSION,
            checksum: 0,
            lengths,
            settings: self.settings,
        };
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&bytes_of(&header)[CHECKED_FROM..]);
        for table in tables {
            checksum.update(table);
        }
        header.checksum = checksum.finalize();
        write_atomically(path.as_ref(), |file| {
            [bytes_of(&header)].into_iter().chain(tables).try_for_each(|part| file.write_all(part))
        })
    }
}

/// A whole file, read-only.
///
/// # Errors
/// If it cannot be opened or is no plain file.
pub fn map(path: &Path) -> Result<Mmap, Error> {
    let mapped = File::open(path).and_then(|file| {
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("not a plain file"));
        }
        // SAFETY: the bytes must not change while they are mapped. Books are only ever replaced by
        // renaming, which leaves a mapping with the old file.
        unsafe { Mmap::map(&file) }
    });
    mapped.map_err(|cause| Error::Io { file: path.to_owned(), cause })
}

/// Writes beside `path` and renames, so that a failure or a power cut leaves what was there.
///
/// # Errors
/// If `write` or the file system fails.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered).and_then(|()| buffered.flush())
    };
    let replace = || {
        // Renaming would put a plain file in the place of a device or a pipe.
        if path.exists() && !path.is_file() {
            return fill(&File::create(path)?);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let temporary = tempfile::Builder::new()
            .prefix(".plydepth-")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
        fill(temporary.as_file())?;
        temporary.as_file().sync_all()?;
        Ok(temporary.persist(&target).map(drop)?)
    };
    replace().map_err(|cause| Error::Io { file: path.to_owned(), cause })
}
