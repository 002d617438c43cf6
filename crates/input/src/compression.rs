//! Undoes gzip, bzip2 and zstd.

use std::io::{self, Cursor, Read};

use crate::bytes::{Bytes, is_cut, with_its_limit};

/// A stream that fails as every decoder does when its input ends too soon.
pub struct CutShort;

impl Read for CutShort {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

#[cfg(target_arch = "wasm32")]
#[allow(clippy::unnecessary_wraps, reason = "the other decoder can fail")]
pub fn unzstd(bytes: impl Read + Send + 'static) -> io::Result<Bytes> {
    Ok(Box::new(crate::zstd_frames::Frames::new(bytes)))
}

#[cfg(not(target_arch = "wasm32"))]
pub fn unzstd(bytes: impl Read + Send + 'static) -> io::Result<Bytes> {
    let mut decoder = zstd::Decoder::new(bytes)?;
    decoder.window_log_max(crate::bytes::LARGEST_WINDOW_LOG)?;
    Ok(Box::new(decoder))
}

/// Undoes gzip, bzip2 or zstd, and passes anything else through.
pub fn decompress(bytes: Bytes) -> io::Result<Bytes> {
    let (start, bytes) = peek(bytes)?;
    Ok(match start[..] {
        [0x1F, 0x8B, ..] => Box::new(flate2::read::MultiGzDecoder::new(bytes)),
        [b'B', b'Z', b'h', b'1'..=b'9'] => Box::new(bzip2::read::MultiBzDecoder::new(bytes)),
        [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => unzstd(bytes)?,
        [b'P', b'K', 3, 4] | [b'7', b'z', 0xBC, 0xAF] | [0xFD, b'7', b'z', b'X'] => {
            return Err(io::Error::other("this archive cannot be read here; unpack it first"));
        }
        [b'P', b'A', b'R', b'1'] => {
            return Err(io::Error::other(
                "Parquet is not read; give the games or their saved analysis",
            ));
        }
        _ => bytes,
    })
}

/// The first four bytes, and a reader that still gives them.
pub fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    match bytes.by_ref().take(4).read_to_end(&mut start) {
        Err(error) if is_cut(&error) => bytes = Box::new(CutShort),
        outcome => drop(outcome.map_err(with_its_limit)?),
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}
