//! Lists of positions: a FEN or an EPD record on each line.

use std::collections::VecDeque;

use crate::tag_pair::unescaped;
use crate::{InputError, Item, Lines, Position, PositionError, Tags, Warning};

/// Whether a line starts with something like a board, right or wrong.
pub fn starts_with_board(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    first.matches('/').count() >= 5
        && !first.starts_with('/')
        && first.bytes().any(|byte| byte.is_ascii_digit())
        && first.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'/')
}

/// One line or row.
pub struct Listed {
    pub position: Position,
    pub operations: Vec<(String, String)>,
    warning: Option<String>,
}

/// Reads one line into `items`, and says whether there was any.
pub fn advance(lines: &mut Lines, items: &mut VecDeque<Item>) -> Result<bool, InputError> {
    let Some(line) = lines.next_line()? else { return Ok(false) };
    let line = line.trim();
    if !line.is_empty() && !line.starts_with(['#', '%', ';']) {
        deliver(read_record(line), lines, items);
    }
    Ok(true)
}

pub fn deliver(record: Result<Listed, PositionError>, lines: &Lines, items: &mut VecDeque<Item>) {
    match record {
        Ok(Listed { position, operations, warning }) => {
            items.extend(warning.map(|cause| Item::Warning(lines.warning(cause))));
            items.push_back(Item::Position(position, Tags::of_pairs(operations)));
        }
        Err(error) => items.push_back(Item::Warning(Warning {
            skipped: true,
            ..lines.warning(error.to_string())
        })),
    }
}

/// Four fields, perhaps two counters, then operations that end in semicolons.
pub fn read_record(line: &str) -> Result<Listed, PositionError> {
    let mut fields = Vec::new();
    let mut rest = line;
    while fields.len() < 6 {
        let field = rest.split(|c: char| c.is_whitespace() || c == ';').next().unwrap_or_default();
        let is_counter = field.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if field.is_empty() || (fields.len() >= 4 && !is_counter) {
            break;
        }
        fields.push(field);
        rest = rest[field.len()..].trim_start();
    }
    // Where escapes leave a string open, a backslash was only its last letter.
    let (escaped, is_closed) = operations(rest, true);
    let operations = if is_closed { escaped } else { operations(rest, false).0 };
    if fields.len() == 4 {
        let counter =
            |name: &str| operations.iter().find(|(opcode, _)| opcode.eq_ignore_ascii_case(name));
        let counters = [("hmvc", "0"), ("fmvn", "1")];
        fields
            .extend(counters.map(|(name, usual)| counter(name).map_or(usual, |(_, value)| value)));
    }
    let (position, warning) = Position::from_saved_fen(&fields.join(" "), false)?;
    Ok(Listed { position, operations, warning })
}

/// Returns the operations of an EPD line, and whether every string in them is closed.
fn operations(text: &str, has_escapes: bool) -> (Vec<(String, String)>, bool) {
    let mut in_quotes = false;
    let mut is_escaped = false;
    let ends_operation = |character: char| {
        in_quotes ^= character == '"' && !is_escaped;
        is_escaped = has_escapes && in_quotes && character == '\\' && !is_escaped;
        character == ';' && !in_quotes
    };
    let pair = |operation: &str| {
        let (name, value) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        let value = value.trim();
        let value = value
            .strip_prefix('"')
            .map_or(value, |quoted| quoted.strip_suffix('"').unwrap_or(quoted));
        (name.to_owned(), if has_escapes { unescaped(value) } else { value.to_owned() })
    };
    let pairs = text
        .split(ends_operation)
        .map(str::trim)
        .filter(|text| !text.is_empty())
        .map(pair)
        .collect();
    (pairs, !in_quotes)
}
