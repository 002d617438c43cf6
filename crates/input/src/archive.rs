//! The members of a zip archive, read one at a time from its file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use zip::read::{ZipFile, read_zipfile_from_stream};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use crate::bytes::Bytes;
use crate::compression::{self, CutShort};

const ENCRYPTED: &str = "the archive is encrypted; unpack it first";

pub struct Member {
    pub name: String,
    start: u64,
    length: u64,
    method: CompressionMethod,
    /// A member has no checksum if the archive ends within it.
    checksum: Option<u32>,
}

/// Returns the members in the order of their names, and whether the archive is whole.
pub fn members(file: &File) -> io::Result<(Vec<Member>, bool)> {
    let archive = ZipArchive::new(BufReader::new(file));
    // The directory that was found may be that of a stored archive within this one.
    let archive = archive.ok().filter(|archive| archive.offset() == 0);
    let is_whole = archive.is_some();
    let mut members = archive.map_or_else(|| unlisted_members(file), listed_members)?;
    members.retain(|member| !member.name.ends_with(['/', '\\']));
    members.sort_by(|one, other| one.name.cmp(&other.name));
    Ok((members, is_whole))
}

fn listed_members(mut archive: ZipArchive<BufReader<&File>>) -> io::Result<Vec<Member>> {
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        if entry.encrypted() {
            return Err(io::Error::other(ENCRYPTED));
        }
        members.extend(entry.is_file().then(|| Member::of(&entry, entry.data_start())));
    }
    Ok(members)
}

/// Lists an archive that is cut short, and so has lost its directory, by its members' own headers.
fn unlisted_members(mut file: &File) -> io::Result<Vec<Member>> {
    let end = file.metadata()?.len();
    let mut members = Vec::new();
    file.rewind()?;
    // Both references share one place in the file, which tells where a member's bytes start.
    let mut headers = file;
    loop {
        let entry = match read_zipfile_from_stream(&mut headers) {
            Ok(Some(entry)) => entry,
            Err(ZipError::UnsupportedArchive(cause)) => {
                let refusal =
                    format!("the archive is cut short, and cannot be read in part: {cause}");
                return Err(io::Error::other(refusal));
            }
            Ok(None) | Err(_) => return Ok(members),
        };
        let mut member = Member::of(&entry, file.stream_position()?);
        member.checksum.take_if(|_| member.start.saturating_add(member.length) > end);
        members.push(member);
    }
}

impl Member {
    fn of(entry: &ZipFile<impl Read>, start: u64) -> Self {
        Self {
            name: entry.name().to_owned(),
            start,
            length: entry.compressed_size(),
            method: entry.compression(),
            checksum: Some(entry.crc32()),
        }
    }
    pub fn open(&self, archive: &File) -> io::Result<Bytes> {
        let mut file = archive.try_clone()?;
        file.seek(SeekFrom::Start(self.start))?;
        let packed = file.take(self.length);
        let bytes: Bytes = match self.method {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(flate2::read::DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Box::new(bzip2::read::BzDecoder::new(packed)),
            CompressionMethod::ZSTD => compression::unzstd(packed)?,
            _ => return Err(io::Error::other("its zip method is not supported; unpack it first")),
        };
        Ok(match self.checksum {
            Some(checksum) => Box::new(Checked { bytes: flate2::CrcReader::new(bytes), checksum }),
            None => Box::new(bytes.chain(CutShort)),
        })
    }

    pub fn is_cut(&self) -> bool {
        self.checksum.is_none()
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
