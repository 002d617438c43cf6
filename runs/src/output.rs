//! From records to bytes in their place. The same records give the same writes.

use std::io::{self, Write};
use std::path::Path;

use plydepth::Record;
use plydepth_report::{Layout, Renderer};

use crate::compressed;
use crate::file::{OutputFile, write_whole};

const RECORDS_IN_A_FRAME: usize = 64;

pub struct Output {
    renderer: Renderer,
    /// None for standard output.
    pub(crate) file: Option<OutputFile>,
    is_compressed: bool,
    pending: Vec<u8>,
    records: usize,
}

#[allow(clippy::missing_errors_doc, reason = "each is the output's failure")]
impl Output {
    /// Without a path, standard output.
    pub fn open(path: Option<&Path>, layout: Layout) -> io::Result<Self> {
        Ok(Self {
            renderer: Renderer::new(layout),
            file: path.map(OutputFile::open).transpose()?,
            is_compressed: path.is_some_and(compressed::is_wanted),
            pending: Vec::new(),
            records: 0,
        })
    }

    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.pending.extend(self.renderer.record(record)?);
        self.records += 1;
        if !self.is_compressed || self.records.is_multiple_of(RECORDS_IN_A_FRAME) {
            self.send()?;
        }
        Ok(())
    }

    /// Gives the file's length.
    pub fn finish(&mut self) -> io::Result<u64> {
        self.pending.extend(self.renderer.finish()?);
        self.send()?;
        self.file.as_mut().map_or(Ok(0), OutputFile::finish)
    }

    fn send(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.pending);
        if self.is_compressed && !bytes.is_empty() {
            bytes = compressed::frame(&bytes)?;
        }
        match &mut self.file {
            Some(file) => file.write_all(&bytes),
            None => write_whole(&mut io::stdout(), &bytes),
        }
    }
}
