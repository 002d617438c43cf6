//! zstd output as independent frames, so that a file cut at a frame is whole.

use std::io::{self, BufWriter, Write};
use std::path::Path;

const LEVEL: i32 = 6;
const LARGEST_FRAME: usize = 4 << 20;

pub fn is_wanted(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zst"))
}

/// Buffered, and compressed if the name ends in `.zst`. It must be flushed.
pub fn writer_for(path: &Path, file: impl Write + 'static) -> Box<dyn Write> {
    if is_wanted(path) {
        Box::new(Frames { output: file, pending: Vec::new() })
    } else {
        Box::new(BufWriter::new(file))
    }
}

pub fn frame(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(LEVEL)?;
    compressor.include_checksum(true)?;
    compressor.compress(bytes)
}

struct Frames<W> {
    output: W,
    pending: Vec<u8>,
}

impl<W: Write> Write for Frames<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() >= LARGEST_FRAME {
            self.flush()?;
        }
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.pending.is_empty() {
            self.output.write_all(&frame(&std::mem::take(&mut self.pending))?)?;
        }
        self.output.flush()
    }
}
