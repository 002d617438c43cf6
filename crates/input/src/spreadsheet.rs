//! Lists of positions as CSV: a FEN in one column, and tags in the others.

use std::collections::VecDeque;

use shakmaty::uci::UciMove;

use crate::position_list::{Listed, deliver, read_record, starts_with_board};
use crate::rows::{Rows, SEPARATORS, cells};
use crate::{InputError, Item};

pub struct Columns {
    pub separator: u8,
    fen: usize,
    /// The columns' names. A file without a header has none.
    names: Vec<String>,
}

/// Whether a table with a FEN and `Moves` is of lichess's puzzles, by the other columns that it has.
/// People rename or drop the id.
pub fn is_lichess_puzzle(has_column: impl Fn(&str) -> bool) -> bool {
    const TELLING: [&str; 6] =
        ["PuzzleId", "Rating", "RatingDeviation", "Popularity", "NbPlays", "Themes"];
    TELLING.into_iter().any(has_column)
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
            // So may any separator that first comes within an operand's quotation marks.
            let is_epd = starts_with_board(line)
                && (row.len() == 1 || b";\t".contains(&separator) || row[0].contains(['"', ';']));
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

    /// Reads one row into `items`, and says whether there was any.
    pub fn advance(&self, rows: &mut Rows, items: &mut VecDeque<Item>) -> Result<bool, InputError> {
        let Some(row) = rows.next_row()? else { return Ok(false) };
        let with_cells = |mut listed: Listed| {
            if let Some(blunder) = self.move_before_puzzle(&row) {
                listed.position.play(blunder)?;
            }
            let others = row
                .iter()
                .enumerate()
                .filter(|&(column, cell)| column != self.fen && !cell.is_empty());
            listed.operations.extend(others.map(|(column, cell)| {
                let name = self.names.get(column).filter(|name| !name.is_empty());
                (name.cloned().unwrap_or_else(|| format!("column{}", column + 1)), cell.clone())
            }));
            Ok(listed)
        };
        let fen = row.get(self.fen).map(String::as_str).unwrap_or_default();
        deliver(read_record(fen).and_then(with_cells), rows.lines(), items);
        Ok(true)
    }

    /// In lichess's puzzles the FEN is of one ply earlier, and the first of the moves is the
    /// opponent's. The solver has the last, so their number is even. Older files have no header.
    fn move_before_puzzle<'a>(&self, row: &'a [String]) -> Option<&'a str> {
        let column =
            |name: &str| self.names.iter().position(|heading| heading.eq_ignore_ascii_case(name));
        let moves = if self.names.is_empty() {
            let is_id = |cell: &str| {
                cell.len() == 5 && cell.bytes().all(|byte| byte.is_ascii_alphanumeric())
            };
            let is_lichess = self.fen == 1 && is_id(&row[0]) && row.get(3)?.parse::<u16>().is_ok();
            is_lichess.then_some(2)?
        } else {
            column("Moves").filter(|_| is_lichess_puzzle(|name| column(name).is_some()))?
        };
        let moves: Vec<&str> = row.get(moves)?.split_whitespace().collect();
        let is_uci = moves.iter().all(|text| text.parse::<UciMove>().is_ok());
        moves.first().copied().filter(|_| is_uci && moves.len().is_multiple_of(2))
    }
}
