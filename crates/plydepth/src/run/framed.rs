//! Records into whole writes. The same records give the same writes, which resuming relies on.

use std::io::{self, Write};
use std::path::Path;

const LEVEL: i32 = 6;
const RECORDS_IN_A_FRAME: usize = 64;

/// Compressed output is independent zstd frames, so that a file cut at a frame is whole.
pub struct Framed<W> {
    pub inner: W,
    is_compressed: bool,
    pending: Vec<u8>,
    records: usize,
}

pub fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zst"))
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
