//! CSV as spreadsheets save it, from lines that are already decoded.

use std::cell::Cell;

use crate::{InputError, Lines};

pub const SEPARATORS: [u8; 4] = *b",;\t|";
const LONGEST_ROW: usize = 16 << 20;
const LINES_ABOVE_HEADER: usize = 100;

/// The rows below a header.
#[doc(hidden)]
pub struct Rows {
    pub lines: Lines,
    pub separator: u8,
    /// That of the first number that had one.
    decimal_mark: Cell<Option<char>>,
}

#[allow(clippy::missing_errors_doc, reason = "internal; each is the file's failure to be read")]
impl Rows {
    pub(crate) fn new(lines: Lines, separator: u8) -> Self {
        Self { lines, separator, decimal_mark: Cell::new(None) }
    }

    /// Finds the first line that has all of `names` as cells, in any case, and gives its cells in
    /// lower case. Without one, `lines` is given back as it was.
    pub fn below_header(
        mut lines: Lines,
        names: &[&str],
    ) -> Result<Result<(Self, Vec<String>), Lines>, InputError> {
        let (mut seen, mut bytes) = (Vec::new(), 0);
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
        while let Some(mut text) = self.lines.next_line()? {
            let mut is_quoted = ends_in_quotes(&text, self.separator, false);
            while is_quoted {
                let Some(line) = self.lines.next_line()? else {
                    return Err(self.lines.unreadable("a cell's quotation marks are never closed"));
                };
                is_quoted = ends_in_quotes(&line, self.separator, true);
                text.extend(["\n", &line]);
                if text.len() > LONGEST_ROW {
                    return Err(self.lines.too_long("the row", LONGEST_ROW));
                }
            }
            let row = cells(&text, self.separator);
            if row.iter().any(|cell| !cell.is_empty()) {
                return Ok(Some(row));
            }
        }
        Ok(None)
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
            header.iter().zip(row).find(|(own, _)| *own == name).map_or("", |(_, cell)| cell)
        };
        match names.iter().find(|&&name| cell(name).is_empty()) {
            Some(name) => Err(format!("the row has no {name}")),
            None => Ok(names.map(cell)),
        }
    }

    /// A comma may be the decimal mark, unless it is the separator. A file with both marks is
    /// refused, since one of them may group thousands.
    pub fn number(&self, cell: &str) -> Result<f64, String> {
        let text = if self.separator == b',' { cell.to_owned() } else { cell.replace(',', ".") };
        let number = text.replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite());
        let number = number.ok_or_else(|| format!("{cell:?} is not a number"))?;
        let own = cell.chars().find(|mark| ".,".contains(*mark));
        if let Some((own, earlier)) =
            own.zip(self.decimal_mark.get()).filter(|(own, earlier)| own != earlier)
        {
            return Err(format!(
                "{cell:?} has {own:?} where earlier numbers have {earlier:?}; use one decimal mark, and none for thousands"
            ));
        }
        self.decimal_mark.update(|earlier| earlier.or(own));
        Ok(number)
    }
}

/// Quotation marks only open at the start of a cell.
fn ends_in_quotes(line: &str, separator: u8, mut is_quoted: bool) -> bool {
    let mut may_open = !is_quoted;
    for byte in line.bytes() {
        let toggles = byte == b'"' && (is_quoted || may_open);
        is_quoted ^= toggles;
        may_open = !is_quoted && (toggles || byte == separator);
    }
    is_quoted
}

pub fn cells(row: &str, separator: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.has_headers(false).delimiter(separator).from_reader(row.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().to_owned()).collect()
}
