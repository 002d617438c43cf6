//! The members of a zip archive, read one at a time from its file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use zip::{CompressionMethod, ZipArchive};

use crate::decoding::Bytes;

pub struct Member {
    pub name: String,
    start: u64,
    length: u64,
    method: CompressionMethod,
    checksum: u32,
}

/// In the order of their names.
pub fn members(file: &File) -> io::Result<Vec<Member>> {
    let mut archive = ZipArchive::new(io::BufReader::new(file))?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        if entry.encrypted() {
            return Err(io::Error::other("the archive is encrypted; unpack it first"));
        }
        if entry.is_file() {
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
    Ok(members)
}

impl Member {
    pub fn open(&self, archive: &File) -> io::Result<impl Read + Send + use<>> {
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
