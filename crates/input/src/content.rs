//! Tells games, lists of positions and saved analysis apart by a file's first lines.

use crate::position_list::starts_with_board;
use crate::prelude::*;
use crate::spreadsheet::Columns;
use crate::tag_pair::{read_tag, read_unquoted_tag};
use crate::{InputError, Lines, Position, Tags, json_games};

/// Every zip archive starts with these bytes.
pub const ZIP_START: [u8; 4] = *b"PK\x03\x04";
/// So many archives may lie within each other. An archive may hold itself, so there must be a limit.
pub const DEEPEST_ARCHIVE: usize = 4;
const LINES_TO_RECOGNISE: usize = 100;
const BYTES_TO_RECOGNISE: usize = 1 << 20;

pub enum Kind {
    Games,
    /// A FEN or an EPD record on each line.
    List,
    /// A CSV file has its columns, and the number of lines above its first row.
    Spreadsheet(Columns, usize),
    /// Games as a server gives them.
    Json,
    Analysis,
}

/// Tells what kind of text the lines are, unless nothing looks like chess. It leaves `lines` as they were.
pub fn peek(lines: &mut Lines) -> Result<Option<Kind>, InputError> {
    let mut seen = Vec::new();
    let mut kind = None;
    let mut bytes = 0;
    while kind.is_none() && seen.len() < LINES_TO_RECOGNISE && bytes < BYTES_TO_RECOGNISE {
        let mut line = String::new();
        if !lines.read_line(&mut line)? {
            break;
        }
        bytes += line.len();
        if is_record(&line) && seen.iter().all(|above: &String| above.trim().is_empty()) {
            kind = Some(Kind::Analysis);
        } else if json_games::is_start(&seen, &line) {
            kind = Some(Kind::Json);
        } else if starts_game(&line) {
            kind = Some(Kind::Games);
        } else if let Some((columns, first_row)) = Columns::find(&seen, &line) {
            kind = Some(Kind::Spreadsheet(columns, first_row));
        } else if starts_with_board(&line) {
            kind = Some(Kind::List);
        }
        seen.push(line);
    }
    let is_in_comment = |line: &String| line.trim_start().starts_with('{') && !line.contains('}');
    let has_open_comment =
        !matches!(kind, None | Some(Kind::Analysis | Kind::Json)) && seen.iter().any(is_in_comment);
    lines.put_back(seen);
    Ok(if has_open_comment { Some(Kind::Games) } else { kind })
}

fn is_record(line: &str) -> bool {
    let field = line.trim_start().strip_prefix('{').map(str::trim_start);
    field.is_some_and(|field| field.starts_with('"') && field.contains("\"format_version\""))
}

fn starts_game(line: &str) -> bool {
    let line = line.trim_start();
    let first_move = line.strip_prefix("1.").and_then(|rest| rest.split_whitespace().next());
    read_tag(line).is_some()
        || read_unquoted_tag(line).is_some_and(|(name, _)| Tags::is_known(name))
        || first_move.is_some_and(|text| Position::default().read_move(text).is_ok())
}
