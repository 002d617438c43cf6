use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use crate::bytes::{Bytes, is_cut, with_its_limit};
use crate::decoding;
use crate::{InputError, Warning};

const LONGEST_LINE: usize = 16 << 20;
const CUT: &str = "the file is cut short here, as by a download that did not finish";
const DOS_END_MARK: char = '\u{1A}';
const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// Zero-width space, direction marks, and the selectors that follow figurines and emoji. They only
/// belong in comments.
const MARKS: [char; 5] = ['\u{200B}', '\u{200E}', '\u{200F}', '\u{FE0E}', '\u{FE0F}'];
/// This is more lines than are ever read ahead and put back.
const MARKED_LINES: usize = 256;

/// The lines of a text file, whatever its compression, encoding and line ends.
pub struct Lines {
    name: String,
    bytes: BufReader<Bytes>,
    number: u64,
    after_carriage_return: bool,
    put_back: VecDeque<String>,
    /// The marks that were taken out of the last lines that had any, by line number, each with its place.
    marks: VecDeque<(u64, Vec<(usize, char)>)>,
    ending: Ending,
    /// Whether a cut is only the end of the lines, and no error.
    pub(crate) forgives_cut: bool,
}

/// How the bytes ended, once they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Whole,
    WithinLine,
    /// The compression shows that more was to come. The broken last line is dropped.
    Cut,
}

impl Lines {
    pub fn new(name: &str, bytes: impl Read + Send + 'static) -> Result<Self, InputError> {
        let text = decoding::text(Box::new(bytes))
            .map_err(|cause| InputError::Open { file: name.to_owned(), cause })?;
        Ok(Self {
            name: name.to_owned(),
            bytes: BufReader::with_capacity(1 << 16, text),
            number: 0,
            after_carriage_return: false,
            put_back: VecDeque::new(),
            marks: VecDeque::new(),
            ending: Ending::Whole,
            forgives_cut: false,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last given.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn next_line(&mut self) -> Result<Option<String>, InputError> {
        let mut line = String::new();
        match self.read_line(&mut line)? {
            false if self.ending == Ending::Cut && !self.forgives_cut => Err(self.unreadable(CUT)),
            has_line => Ok(has_line.then_some(line)),
        }
    }

    pub(crate) fn ending(&self) -> Ending {
        self.ending
    }

    pub(crate) fn cut_warning(&self) -> Option<Warning> {
        (self.ending == Ending::Cut).then(|| self.warning(CUT.to_owned()))
    }

    /// Reuses the memory of `line`, and says whether there was another. A cut is no error.
    pub(crate) fn read_line(&mut self, line: &mut String) -> Result<bool, InputError> {
        self.number += 1;
        let next = match self.put_back.pop_front() {
            Some(next) => Some(next),
            None => self
                .read_bytes(std::mem::take(line).into_bytes())?
                .map(|bytes| self.unmarked(decode(bytes))),
        };
        self.number -= u64::from(next.is_none());
        Ok(next.map(|next| *line = next).is_some())
    }

    fn unmarked(&mut self, line: String) -> String {
        if line.is_ascii() || !line.contains(MARKS) {
            return line;
        }
        let mut plain = String::new();
        let mut marks = Vec::new();
        for character in line.chars() {
            if MARKS.contains(&character) {
                marks.push((plain.len(), character));
            } else {
                plain.push(character);
            }
        }
        if self.marks.len() == MARKED_LINES {
            self.marks.pop_front();
        }
        self.marks.push_back((self.number, marks));
        plain
    }

    /// A part of the line last given, with the invisible marks that it had.
    pub(crate) fn as_written(&self, line: &str, part: Range<usize>) -> String {
        let found = self.marks.iter().rev().take_while(|(number, _)| *number >= self.number).last();
        let marks =
            found.filter(|(number, _)| *number == self.number).map_or(&[][..], |(_, marks)| marks);
        let marks = &marks[marks.partition_point(|&(place, _)| place < part.start)..];
        let mut text = String::new();
        let mut copied = part.start;
        for &(place, mark) in marks.iter().take_while(|&&(place, _)| place <= part.end) {
            text.push_str(&line[std::mem::replace(&mut copied, place)..place]);
            text.push(mark);
        }
        text + &line[copied..part.end]
    }

    /// Makes the lines last given come again.
    pub(crate) fn put_back(&mut self, lines: Vec<String>) {
        self.number -= lines.len() as u64;
        lines.into_iter().rev().for_each(|line| self.put_back.push_front(line));
    }

    pub(crate) fn warning(&self, cause: String) -> Warning {
        Warning::new(self.name.clone(), self.number.max(1), cause)
    }

    pub(crate) fn unreadable(&self, cause: &str) -> InputError {
        let cause = io::Error::other(cause);
        InputError::Read { file: self.name.clone(), line: self.number.max(1), cause }
    }

    pub(crate) fn too_long(&self, what: &'static str, limit: usize) -> InputError {
        InputError::TooLong { file: self.name.clone(), line: self.number, what, limit }
    }

    fn read_bytes(&mut self, mut line: Vec<u8>) -> Result<Option<Vec<u8>>, InputError> {
        line.clear();
        while self.ending != Ending::Cut {
            let available = match self.bytes.fill_buf() {
                Ok([]) if line.is_empty() => break,
                Ok([]) => {
                    self.ending = Ending::WithinLine;
                    return Ok(Some(line));
                }
                Ok(available) => available,
                Err(cause) if is_cut(&cause) => {
                    self.ending = Ending::Cut;
                    break;
                }
                Err(cause) => {
                    let cause = with_its_limit(cause);
                    return Err(InputError::Read {
                        file: self.name.clone(),
                        line: self.number,
                        cause,
                    });
                }
            };
            if std::mem::take(&mut self.after_carriage_return) && available[0] == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', available);
            let length = end.unwrap_or(available.len());
            line.extend_from_slice(&available[..length]);
            self.after_carriage_return = available.get(length) == Some(&b'\r');
            self.bytes.consume(length + usize::from(end.is_some()));
            if line.len() > LONGEST_LINE {
                return Err(self.too_long("the line", LONGEST_LINE));
            }
            if end.is_some() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

/// A line that is not UTF-8 is Windows-1252, which covers Latin-1. That holds for all of it, since
/// pairs such as `É”` are valid UTF-8 by accident.
fn decode(bytes: Vec<u8>) -> String {
    let mut line = String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
    });
    // Files that were padded to a block's end are sometimes joined.
    line.truncate(line.trim_end_matches('\0').len());
    if !line.is_ascii() || line.contains(DOS_END_MARK) {
        line.retain(|character| ![DOS_END_MARK, BYTE_ORDER_MARK].contains(&character));
    }
    line
}
