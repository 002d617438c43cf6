//! Many shards in one temporary file, since a process may only have so many files open.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use crate::render::json_line;
use plydepth_core::record::Entry;

/// Each entry is its length and a zstd frame.
pub struct Spool {
    file: File,
    /// What is unread of each shard.
    shards: Vec<Range<u64>>,
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, shards: Vec::new() })
    }

    /// All shards are added before any is read.
    pub fn add_shard<E: From<io::Error>>(
        &mut self,
        entries: impl Iterator<Item = Result<Entry, E>>,
    ) -> Result<(), E> {
        let start = self.file.stream_position()?;
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        for entry in entries {
            let frame = compressor.compress(json_line(&entry?).as_bytes())?;
            self.file.write_all(&[&(frame.len() as u64).to_le_bytes()[..], &frame].concat())?;
        }
        self.shards.push(start..self.file.stream_position()?);
        Ok(())
    }

    pub fn next_of(&mut self, shard: usize) -> io::Result<Option<Entry>> {
        let unread = &mut self.shards[shard];
        let mut length = [0; 8];
        if unread.is_empty() {
            return Ok(None);
        }
        self.file.seek(SeekFrom::Start(unread.start))?;
        self.file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        unread.start += 8 + length;
        Ok(Some(serde_json::from_slice(&zstd::decode_all((&self.file).take(length))?)?))
    }
}
