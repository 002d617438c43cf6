//! A stream of bytes, and the errors that reading one can give.

use std::io::{self, Read};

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
