//! The members of a zip archive, read one at a time from its file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use zip::ZipArchive;

use crate::decoding::{self, Bytes, CutShort, ZIP_START};

const STORED: u16 = 0;
const DEFLATED: u16 = 8;
const BZIP2: u16 = 12;
const ZSTD: u16 = 93;
const ENCRYPTED: &str = "the archive is encrypted; unpack it first";

pub struct Member {
    pub name: String,
    start: u64,
    length: u64,
    method: u16,
    /// None if the archive ends within it.
    checksum: Option<u32>,
}

/// In the order of their names, and whether the archive is whole.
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
        #[allow(deprecated, reason = "a local header has only the number")]
        members.extend(entry.is_file().then(|| Member {
            name: entry.name().to_owned(),
            start: entry.data_start(),
            length: entry.compressed_size(),
            method: entry.compression().to_u16(),
            checksum: Some(entry.crc32()),
        }));
    }
    Ok(members)
}

/// The directory is at an archive's end, so one that is cut short is read by its local headers.
fn unlisted_members(file: &File) -> io::Result<Vec<Member>> {
    let (end, mut file, mut members) = (file.metadata()?.len(), BufReader::new(file), Vec::new());
    file.rewind()?;
    let mut header = [0; 30];
    while file.read_exact(&mut header).is_ok() && header.starts_with(&ZIP_START) {
        let short = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let (flags, method, mut name) = (short(6), short(8), Vec::new());
        if flags & 1 != 0 {
            return Err(io::Error::other(ENCRYPTED));
        }
        file.by_ref().take(short(26).into()).read_to_end(&mut name)?;
        let start = file.seek(SeekFrom::Current(short(28).into()))?;
        let has_descriptor = flags & 8 != 0;
        let whole = if has_descriptor {
            (method == DEFLATED).then(|| inflate_to_end(&mut file)).flatten()
        } else {
            Some((long(18).into(), long(14))).filter(|&(length, _)| start + length <= end)
        };
        let length = whole.map_or(end.saturating_sub(start), |(length, _)| length);
        let name = String::from_utf8_lossy(&name).into_owned();
        members.push(Member { name, start, length, method, checksum: whole.map(|(_, sum)| sum) });

        // A descriptor has 12 to 24 bytes.
        let mut after = Vec::new();
        file.seek(SeekFrom::Start(start + length))?;
        file.by_ref().take(28).read_to_end(&mut after)?;
        let Some(gap) = after.windows(4).position(|bytes| bytes == ZIP_START) else { break };
        file.seek(SeekFrom::Start(start + length + gap as u64))?;
    }
    Ok(members)
}

/// The packed length and the checksum, if the stream is whole.
fn inflate_to_end(file: &mut BufReader<&File>) -> Option<(u64, u32)> {
    let mut bytes = flate2::CrcReader::new(flate2::bufread::DeflateDecoder::new(file));
    io::copy(&mut bytes, &mut io::sink()).ok()?;
    Some((bytes.get_ref().total_in(), bytes.crc().sum()))
}

impl Member {
    pub fn open(&self, archive: &File) -> io::Result<Bytes> {
        let mut file = archive.try_clone()?;
        file.seek(SeekFrom::Start(self.start))?;
        let packed = file.take(self.length);
        let bytes: Bytes = match self.method {
            STORED => Box::new(packed),
            DEFLATED => Box::new(flate2::read::DeflateDecoder::new(packed)),
            BZIP2 => Box::new(bzip2::read::BzDecoder::new(packed)),
            ZSTD => decoding::unzstd(packed)?,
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
