//! From a file's bytes to bytes of text: undoes compression and UTF-16.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub type Bytes = Box<dyn Read + Send>;

/// This is the window of `zstd --long=31`, which is the largest that it writes.
pub const LARGEST_WINDOW_LOG: u32 = if usize::BITS > 32 { 31 } else { 30 };

pub fn is_cut(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::UnexpectedEof
}

/// Names the limit where zstd refuses a window, which it tells only in words.
pub fn with_its_limit(error: io::Error) -> io::Error {
    if !error.to_string().contains("requires too much memory") {
        return error;
    }
    let limit = 1 << (LARGEST_WINDOW_LOG - 30);
    io::Error::other(format!("its zstd window is over the limit of {limit} GiB"))
}

/// Bytes of UTF-8, or of a single-byte encoding. UTF-16 is known by its byte-order mark.
#[cfg_attr(
    not(feature = "files"),
    allow(clippy::unnecessary_wraps, reason = "only decompression fails")
)]
pub fn text(bytes: Bytes) -> io::Result<Bytes> {
    // Downloads are sometimes compressed a second time.
    #[cfg(feature = "files")]
    let bytes = crate::compression::decompress(bytes).and_then(crate::compression::decompress)?;
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)))
}
