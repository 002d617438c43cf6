//! The entries in the lines of some streams.

use std::collections::VecDeque;
use std::path::Path;

use plydepth_input::{Lines, Streams};

use crate::parallel::{map_in_order, until_error};
use crate::{Error, Monitor};
use plydepth_core::record::Entry;

/// Each entry is checked, so that later code can rely on its shape.
#[derive(Default)]
pub struct Entries {
    streams: Streams,
    lines: Option<Lines>,
    /// If above 1, lines are read ahead in batches and parsed on so many threads.
    pub(super) threads: usize,
    parsed: VecDeque<Result<Entry, Error>>,
}

impl Entries {
    pub fn new(streams: Streams) -> Self {
        Self { streams, ..Self::default() }
    }

    pub fn open(path: &Path) -> Self {
        Self::new(Streams::new([path.to_owned()]))
    }

    pub fn of_lines(lines: Lines) -> Self {
        Self { lines: Some(lines), ..Self::default() }
    }

    /// Returns the next line, with its file and its number.
    fn next_line(&mut self) -> Result<Option<(String, String, u64)>, Error> {
        loop {
            if let Some(lines) = &mut self.lines
                && let Some(line) = lines.next_line()?
            {
                if !line.trim().is_empty() {
                    return Ok(Some((line, lines.name().to_owned(), lines.number().max(1))));
                }
            } else if let Some(lines) = self.streams.next_stream()? {
                self.lines = Some(lines);
            } else {
                return Ok(None);
            }
        }
    }

    fn parse_batch(&mut self) -> Result<(), Error> {
        const BATCH: usize = 1024;
        let mut threads = vec![(); self.threads];
        let mut parsed = VecDeque::new();
        let lines = std::iter::from_fn(|| self.next_line().transpose()).take(BATCH);
        let outcome = until_error(lines, |lines| {
            map_in_order(
                &mut threads,
                lines.map(Some),
                &Monitor::default(),
                |(), line| parse(line),
                |entry| {
                    parsed.push_back(entry);
                    Ok(())
                },
            )
        });
        self.parsed = parsed;
        outcome
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.threads < 2 {
            return self.next_line().transpose().map(|line| line.and_then(parse));
        }
        if self.parsed.is_empty()
            && let Err(error) = self.parse_batch()
        {
            self.parsed.push_back(Err(error));
        }
        self.parsed.pop_front()
    }
}

fn parse((text, file, line): (String, String, u64)) -> Result<Entry, Error> {
    text.parse().map_err(|cause| Error::Table { file, line, cause })
}
