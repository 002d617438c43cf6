//! Shard K of N takes every Nth position, so that shards are even however long the games are.

use std::fmt;
use std::str::FromStr;

use plydepth::Record;
use plydepth::internal::{ShardMark, Task};
use plydepth_report::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub(crate) part: u32,
    pub(crate) parts: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        let shard = numbers.map(|(part, parts)| Self { part, parts });
        shard
            .filter(|shard| (1..=shard.parts).contains(&shard.part))
            .ok_or("a shard is K/N, with K from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.part, self.parts)
    }
}

/// Every position of the whole run, counted and hashed, so that shards can prove they belong together.
#[derive(Clone, Default)]
pub struct Census {
    pub positions: u64,
    checksum: crc32fast::Hasher,
}

impl Shard {
    /// How many of all positions are its own.
    pub fn share_of(self, all: usize) -> usize {
        (all + (self.parts - self.part) as usize) / self.parts as usize
    }

    /// Counts a position, and says whether it is this shard's.
    pub(crate) fn takes(self, census: &mut Census, task: &Task) -> bool {
        let played = task.played.map(|played| task.position.uci(played));
        let facts = (
            task.position.fen(),
            played,
            task.place,
            task.thinking_time,
            &task.game_text,
            &task.tags,
        );
        census.checksum.update(&serde_json::to_vec(&facts).unwrap_or_default());
        census.positions += 1;
        (census.positions - 1) % u64::from(self.parts) + 1 == u64::from(self.part)
    }
}

/// Marks a shard's records. It holds each back until the next, since the last one says that it is.
pub struct Marker {
    shard: Shard,
    layout: Layout,
    held: Option<Record>,
    passed: u64,
}

impl Marker {
    pub fn new(shard: Shard, layout: Layout) -> Self {
        Self { shard, layout, held: None, passed: 0 }
    }

    /// Takes the next position's record, or none if it failed; gives the one to write now.
    pub fn pass(&mut self, record: Option<Record>) -> Option<Record> {
        let Shard { part, parts } = self.shard;
        let position = u64::from(part) + self.passed * u64::from(parts);
        self.passed += 1;
        let (mut record, format) = (record?, self.layout.name().to_owned());
        record.shard = Some(ShardMark { part, parts, position, format, run: None });
        self.held.replace(record)
    }

    pub fn last(&mut self, census: Census) -> Option<Record> {
        let mut record = self.held.take()?;
        record.shard.as_mut()?.run = Some((census.positions, census.checksum.finalize()));
        Some(record)
    }
}
