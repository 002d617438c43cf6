//! From the paths that a user gives to streams: files, standard input, folders and zip archives.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use zip::{CompressionMethod, ZipArchive};

use crate::source::{self, Bytes};
use crate::{InputError, Lines, content};

const CHESS_ENDINGS: [&str; 3] = ["pgn", "epd", "fen"];
/// An archive from a pipe is first copied to a temporary file, up to this size.
const LARGEST_PIPED_ARCHIVE: u64 = 64 << 30;

/// The files that `paths` stand for. Of a folder, those are the ones at any depth that are named
/// or start like chess, in the order of their names.
///
/// # Errors
/// If a path does not exist, or a folder cannot be listed or holds no such file.
#[doc(hidden)]
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if path != Path::new("-") && fs::metadata(path).map_err(failure(path))?.is_dir() {
            collect(path, &mut files)?;
        } else {
            files.push(path.clone());
        }
        if files.len() == before {
            return Err(InputError::NothingUsable { file: path.display().to_string() });
        }
    }
    Ok(files)
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), InputError> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = listing.map_err(failure(folder))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if is_hidden(&name) {
            continue;
        }
        // Links to folders are not followed, since they may lead in a circle.
        if entry.file_type().map_err(failure(&path))?.is_dir() {
            collect(&path, files)?;
        } else if is_named_as_chess(&name) || path.is_file() && holds_chess(&path) {
            files.push(path);
        }
    }
    Ok(())
}

fn holds_chess(path: &Path) -> bool {
    let first = Streams::open(path).and_then(|mut streams| streams.next_stream());
    matches!(first.map(|lines| lines.map(starts_like_chess)), Ok(Some(true)))
}

fn starts_like_chess(mut lines: Lines) -> bool {
    content::recognise(&mut lines).is_ok_and(|kind| kind.is_some())
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') && name != "." || name == "__MACOSX")
}

fn is_named_as_chess(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_packed = |ending: &&str| matches!(*ending, "gz" | "bz2" | "zst" | "zip");
    let ending = name.rsplit('.').find(|ending| !is_packed(ending));
    name.contains('.') && ending.is_some_and(|ending| CHESS_ENDINGS.contains(&ending))
}

fn failure(path: &Path) -> impl Fn(io::Error) -> InputError {
    move |cause| InputError::Open { file: path.display().to_string(), cause }
}

/// What one file holds: itself, or an archive's members in the order of their names.
pub enum Streams {
    Plain(Option<Lines>),
    Archive { name: String, file: File, members: VecDeque<Member> },
}

pub struct Member {
    name: String,
    start: u64,
    length: u64,
    method: CompressionMethod,
    checksum: u32,
}

impl Streams {
    pub fn open(path: &Path) -> Result<Self, InputError> {
        if path == Path::new("-") {
            return Self::of("standard input", Box::new(io::stdin()), None);
        }
        let file = File::open(path).map_err(failure(path))?;
        let seekable = path.is_file().then(|| file.try_clone().ok()).flatten();
        Self::of(&path.display().to_string(), Box::new(file), seekable)
    }

    pub fn of(name: &str, bytes: Bytes, seekable: Option<File>) -> Result<Self, InputError> {
        let failure = failure(Path::new(name));
        let (start, bytes) = source::peek(bytes).map_err(&failure)?;
        if start != source::ZIP_START {
            return Ok(Self::Plain(Some(Lines::new(name, bytes)?)));
        }
        let spool = || {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut bytes.take(LARGEST_PIPED_ARCHIVE), &mut file).map(|_| file)
        };
        let file = seekable.map_or_else(spool, Ok).map_err(&failure)?;
        let members = members(&file).map_err(&failure)?;
        Ok(Self::Archive { name: name.to_owned(), file, members })
    }

    /// The stream before it must not be read any further.
    pub fn next_stream(&mut self) -> Result<Option<Lines>, InputError> {
        let (archive, file, members) = match self {
            Self::Plain(lines) => return Ok(lines.take()),
            Self::Archive { name, file, members } => (name, file, members),
        };
        while let Some(member) = members.pop_front() {
            let name = format!("{archive}/{}", member.name);
            let open = || Lines::new(&name, member.open(file).map_err(failure(Path::new(&name)))?);
            if is_named_as_chess(&member.name) || open().is_ok_and(starts_like_chess) {
                return open().map(Some);
            }
        }
        Ok(None)
    }
}

fn members(file: &File) -> io::Result<VecDeque<Member>> {
    let mut archive = ZipArchive::new(io::BufReader::new(file))?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        if entry.encrypted() {
            return Err(io::Error::other("the archive is encrypted; unpack it first"));
        }
        if entry.is_file() && !is_hidden(entry.name()) {
            members.push(Member {
                name: entry.name().to_owned(),
                start: entry.data_start(),
                length: entry.compressed_size(),
                method: entry.compression(),
                checksum: entry.crc32(),
            });
        }
    }
    members.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(members.into())
}

impl Member {
    fn open(&self, archive: &File) -> io::Result<Checked> {
        let mut file = archive.try_clone()?;
        file.seek(SeekFrom::Start(self.start))?;
        let packed = file.take(self.length);
        let bytes: Bytes = match self.method {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(flate2::read::DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Box::new(bzip2::read::BzDecoder::new(packed)),
            CompressionMethod::ZSTD => Box::new(zstd::Decoder::new(packed)?),
            _ => return Err(io::Error::other("its zip method is not supported; unpack it first")),
        };
        Ok(Checked { bytes: flate2::CrcReader::new(bytes), checksum: self.checksum })
    }
}

struct Checked {
    bytes: flate2::CrcReader<Bytes>,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer)? {
            0 if !buffer.is_empty() && self.bytes.crc().sum() != self.checksum => {
                Err(io::Error::other("the archive is damaged: a checksum does not match"))
            }
            count => Ok(count),
        }
    }
}
