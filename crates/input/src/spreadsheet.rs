//! Lists of positions as CSV: a FEN in one column, and tags in the others.

use crate::position_list::{read_record, starts_with_board};
use crate::rows::{Rows, SEPARATORS, cells};
use crate::{InputError, Item, Warning};

pub struct Columns {
    pub separator: u8,
    fen: usize,
    /// Empty without a header.
    names: Vec<String>,
}

impl Columns {
    /// The layout if `line` is a row with a FEN, and the place among the lines `above` it of the
    /// first that is a row too.
    pub fn find(above: &[String], line: &str) -> Option<(Self, usize)> {
        if line.matches('/').count() < 5 {
            return None;
        }
        let candidate = |separator: u8| {
            let row = cells(line, separator);
            let is_whole = |cell: &String| !cell.contains([',', '|']) && starts_with_board(cell);
            let fen = row.iter().position(is_whole)?;
            let earlier: Vec<_> = above.iter().map(|line| cells(line, separator)).collect();
            let is_as_wide = |cells: &Vec<String>| cells.len() == row.len();
            let names_fen = |cells: &Vec<String>| {
                let name = cells.get(fen).map(|name| name.to_lowercase()).unwrap_or_default();
                name == "fen" || row.len() > 1 && is_as_wide(cells) && name.contains("fen")
            };
            let is_full = |cells: &Vec<String>| {
                row.len() > 1 && is_as_wide(cells) && cells.iter().all(|cell| !cell.is_empty())
            };
            let is_comment = |&place: &usize| above[place].starts_with(['#', '%']);
            let titled = earlier.iter().rposition(names_fen);
            let header =
                titled.or_else(|| earlier.iter().position(is_full).filter(|at| !is_comment(at)));
            // A semicolon or a tab after a FEN may as well be EPD's.
            let is_epd = starts_with_board(line) && (row.len() == 1 || b";\t".contains(&separator));
            let names = header.map(|place| earlier[place].clone()).unwrap_or_default();
            let merit = (titled.is_some(), header.is_some(), row.len());
            let first_row = header.map_or(0, |place| place + 1);
            (header.is_some() || !is_epd).then_some((
                merit,
                Self { separator, fen, names },
                first_row,
            ))
        };
        let best = SEPARATORS.into_iter().rev().filter_map(candidate).max_by_key(|found| found.0);
        best.map(|(_, columns, first_row)| (columns, first_row))
    }

    pub fn next_item(&self, rows: &mut Rows) -> Result<Option<Item>, InputError> {
        let Some(row) = rows.next_row()? else { return Ok(None) };
        let fen = row.get(self.fen).map(String::as_str).unwrap_or_default();
        Ok(Some(match read_record(fen) {
            Ok((position, mut tags)) => {
                for (column, cell) in row.into_iter().enumerate() {
                    let unnamed = format!("column{}", column + 1);
                    let name = self.names.get(column).filter(|name| !name.is_empty());
                    if column != self.fen && !cell.is_empty() {
                        tags.add(name.unwrap_or(&unnamed), cell);
                    }
                }
                Item::Position(position, tags)
            }
            Err(error) => {
                Item::Warning(Warning { skipped: true, ..rows.lines().warning(error.to_string()) })
            }
        }))
    }
}
