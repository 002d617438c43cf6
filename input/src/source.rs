//! From a file's bytes to bytes of text: undoes compression and UTF-16, both known by content.

use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};

pub type Bytes = Box<dyn Read + Send>;

pub const ZIP_START: [u8; 4] = *b"PK\x03\x04";

/// Undoes gzip, bzip2 or zstd, and passes anything else through.
///
/// # Errors
/// If the first bytes cannot be read, or are those of a format that must be unpacked first.
#[doc(hidden)]
pub fn decompress(bytes: Bytes) -> io::Result<Bytes> {
    let (start, bytes) = peek(bytes)?;
    Ok(match start[..] {
        [0x1F, 0x8B, ..] => Box::new(flate2::read::MultiGzDecoder::new(bytes)),
        [b'B', b'Z', b'h', b'1'..=b'9'] => Box::new(bzip2::read::MultiBzDecoder::new(bytes)),
        [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
            Box::new(zstd::Decoder::new(bytes)?)
        }
        [b'P', b'K', 3, 4] | [b'7', b'z', 0xBC, 0xAF] | [0xFD, b'7', b'z', b'X'] => {
            return Err(io::Error::other("this archive cannot be read here; unpack it first"));
        }
        _ => bytes,
    })
}

pub fn unwrap_text(bytes: Bytes) -> io::Result<Bytes> {
    // Downloads are sometimes compressed a second time.
    let (start, bytes) = peek(decompress(decompress(bytes)?)?)?;
    let encoding = match start[..] {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, 1..=0xFF, 0] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, 0, 1..=0xFF] => UTF_16BE,
        _ => return Ok(bytes),
    };
    Ok(Box::new(Utf16 { bytes, decoder: Some(encoding.new_decoder()), decoded: Cursor::default() }))
}

/// The first four bytes, and a reader that still gives them.
pub fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

struct Utf16 {
    bytes: Bytes,
    /// None once the input has ended.
    decoder: Option<Decoder>,
    decoded: Cursor<String>,
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const CHUNK: usize = 8192;
        loop {
            let count = self.decoded.read(buffer)?;
            let Some(decoder) = self.decoder.as_mut().filter(|_| count == 0 && !buffer.is_empty())
            else {
                return Ok(count);
            };
            let mut chunk = [0; CHUNK];
            let length = self.bytes.read(&mut chunk)?;
            let mut text = String::with_capacity(2 * CHUNK);
            let _ = decoder.decode_to_string(&chunk[..length], &mut text, length == 0);
            self.decoded = Cursor::new(text);
            self.decoder.take_if(|_| length == 0);
        }
    }
}
