//! CSV as spreadsheets save it, from lines that are already decoded.

use std::io::{self, Cursor, Read};

use crate::{InputError, Lines};

pub const SEPARATORS: [u8; 4] = *b",;\t|";
const LONGEST_ROW: usize = 16 << 20;
const LINES_ABOVE_HEADER: usize = 100;

/// The rows below a header.
pub struct Rows {
    reader: csv::Reader<LineFeed>,
    record: csv::StringRecord,
    separator: u8,
}

/// Gives the CSV reader one line at a time, so that the line's number is that of the row.
struct LineFeed {
    lines: Lines,
    line: Cursor<String>,
    /// The bytes of the row so far.
    row_length: usize,
    has_ended: bool,
}

impl Read for LineFeed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let line = self.lines.next_line().map_err(io::Error::other)?;
            self.has_ended = line.is_none();
            self.row_length +=
                line.as_ref().map_or(0, |line| line.len() + usize::from(self.row_length > 0));
            self.line = Cursor::new(line.map(|line| line + "\n").unwrap_or_default());
        }
        if self.row_length > LONGEST_ROW {
            return Err(io::Error::other(self.lines.too_long("the row", LONGEST_ROW)));
        }
        self.line.read(buffer)
    }
}

impl Rows {
    pub(crate) fn new(lines: Lines, separator: u8) -> Self {
        let feed = LineFeed { lines, line: Cursor::default(), row_length: 0, has_ended: false };
        let reader = reader(separator, feed);
        let record = csv::StringRecord::new();
        Self { reader, record, separator }
    }

    /// Returns the lines, which know the file's name and the number of the row's last line.
    pub fn lines(&self) -> &Lines {
        &self.reader.get_ref().lines
    }

    /// Finds the first line that has all of `names` as cells, in any case, and gives its cells in
    /// lower case. Without one, `lines` is given back as it was.
    pub fn below_header(
        mut lines: Lines,
        names: &[&str],
    ) -> Result<Result<(Self, Vec<String>), Lines>, InputError> {
        let mut seen = Vec::new();
        let mut bytes = 0;
        while seen.len() < LINES_ABOVE_HEADER && bytes < LONGEST_ROW {
            let Some(line) = lines.next_line()? else { break };
            for separator in SEPARATORS {
                let header = cells(&line.to_lowercase(), separator);
                if names.iter().all(|name| header.iter().any(|cell| cell == name)) {
                    return Ok(Ok((Self::new(lines, separator), header)));
                }
            }
            let is_json = line.trim_start().starts_with('{');
            bytes += line.len();
            seen.push(line);
            if is_json {
                break;
            }
        }
        lines.put_back(seen);
        Ok(Err(lines))
    }

    /// The cells of the next row that has any text.
    pub fn next_row(&mut self) -> Result<Option<Vec<String>>, InputError> {
        loop {
            self.reader.get_mut().row_length = 0;
            match self.reader.read_record(&mut self.record).map_err(csv::Error::into_kind) {
                Ok(false) => return Ok(None),
                // Every line ends in a newline, so only an open quotation reads on to the end.
                Ok(true) if self.reader.get_ref().has_ended => {
                    return Err(self
                        .lines()
                        .unreadable("a cell's quotation marks are never closed"));
                }
                Ok(true) if self.record.iter().all(|cell| cell.trim().is_empty()) => {}
                Ok(true) => return Ok(Some(trimmed(&self.record))),
                Err(kind) => {
                    let io_error = if let csv::ErrorKind::Io(cause) = kind {
                        cause.downcast().ok()
                    } else {
                        None
                    };
                    return Err(
                        io_error.unwrap_or_else(|| self.lines().unreadable("it is not CSV"))
                    );
                }
            }
        }
    }

    /// A row's cells under these names of the header, or what is wrong with it.
    pub fn named_cells<'a, const N: usize>(
        &self,
        header: &[String],
        row: &'a [String],
        names: [&str; N],
    ) -> Result<[&'a str; N], String> {
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            let separator = char::from(self.separator);
            return Err(format!(
                "the row has more cells than the header; quote any {separator:?} within one"
            ));
        }
        let cell = |name| {
            header
                .iter()
                .zip(row)
                .find(|(heading, _)| *heading == name)
                .map_or("", |(_, cell)| cell)
        };
        match names.iter().find(|&&name| cell(name).is_empty()) {
            Some(name) => Err(format!("the row has no {name}")),
            None => Ok(names.map(cell)),
        }
    }
}

fn reader<R: Read>(separator: u8, bytes: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(bytes)
}

fn trimmed(record: &csv::StringRecord) -> Vec<String> {
    record.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// Returns the cells of a single line, to find the header and the separator.
pub fn cells(row: &str, separator: u8) -> Vec<String> {
    trimmed(
        &reader(separator, row.as_bytes())
            .records()
            .next()
            .and_then(Result::ok)
            .unwrap_or_default(),
    )
}
