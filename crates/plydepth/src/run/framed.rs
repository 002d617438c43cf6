//! Records into whole writes. The same records give the same writes, which resuming relies on.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

const LEVEL: i32 = 6;
const RECORDS_IN_A_FRAME: usize = 64;

/// Compressed output is independent zstd frames, so that a file cut at a frame is whole.
pub struct Framed<W> {
    pub inner: W,
    pub is_compressed: bool,
    pending: Vec<u8>,
    records: usize,
}

pub fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zst"))
}

/// The length of a compressed file up to its first frame that is damaged or cut short.
pub fn sound_length(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::new(File::open(path)?);
    let mut length = 0;
    while !file.fill_buf()?.is_empty() {
        let mut frame = zstd::Decoder::with_buffer(&mut file)?.single_frame();
        if io::copy(&mut frame, &mut io::sink()).is_err() {
            break;
        }
        length = file.stream_position()?;
    }
    Ok(length)
}

impl<W: Write> Framed<W> {
    pub fn new(inner: W, is_compressed: bool) -> Self {
        Self { inner, is_compressed, pending: Vec::new(), records: 0 }
    }

    pub fn write_record(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.records += 1;
        if self.is_compressed && !self.records.is_multiple_of(RECORDS_IN_A_FRAME) {
            return self.pending.write_all(bytes);
        }
        self.end_frame(bytes)
    }

    /// Writes what is pending, and then `last`.
    pub fn end_frame(&mut self, last: &[u8]) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.pending);
        bytes.extend(last);
        if self.is_compressed && !bytes.is_empty() {
            let mut compressor = zstd::bulk::Compressor::new(LEVEL)?;
            compressor.include_checksum(true)?;
            bytes = compressor.compress(&bytes)?;
        }
        self.inner.write_all(&bytes).and_then(|()| self.inner.flush())
    }
}
