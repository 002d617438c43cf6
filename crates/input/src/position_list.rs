//! Lists of positions: a FEN or an EPD record on each line.

use crate::{InputError, Item, Lines, Position, PositionError, Tags, Warning};

/// Whether a line starts with something like a board, right or wrong.
pub fn starts_with_board(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    first.matches('/').count() >= 5
        && !first.starts_with('/')
        && first.bytes().any(|byte| byte.is_ascii_digit())
        && first.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'/')
}

pub fn next_item(lines: &mut Lines) -> Result<Option<Item>, InputError> {
    while let Some(line) = lines.next_line()? {
        let line = line.trim();
        if !line.is_empty() && !line.starts_with(['#', '%', ';']) {
            return Ok(Some(match read_record(line) {
                Ok((position, tags)) => Item::Position(position, tags),
                Err(error) => {
                    Item::Warning(Warning { skipped: true, ..lines.warning(error.to_string()) })
                }
            }));
        }
    }
    Ok(None)
}

/// Four fields, perhaps two counters, then operations that end in semicolons.
pub fn read_record(line: &str) -> Result<(Position, Tags), PositionError> {
    let (mut fields, mut rest) = (Vec::new(), line);
    while fields.len() < 6 {
        let field = rest.split(|c: char| c.is_whitespace() || c == ';').next().unwrap_or_default();
        let is_counter = field.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if field.is_empty() || (fields.len() >= 4 && !is_counter) {
            break;
        }
        fields.push(field);
        rest = rest[field.len()..].trim_start();
    }

    let mut tags = Tags::default();
    let mut in_quotes = false;
    let ends_operation = |character: char| {
        in_quotes ^= character == '"';
        character == ';' && !in_quotes
    };
    let operations = rest.split(ends_operation).map(str::trim).filter(|text| !text.is_empty());
    for operation in operations {
        let (name, value) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        tags.add(name, value.trim().trim_matches('"').to_owned());
    }
    if fields.len() == 4 {
        fields.extend([tags.get("hmvc").unwrap_or("0"), tags.get("fmvn").unwrap_or("1")]);
    }
    Ok((Position::from_fen(&fields.join(" "))?, tags))
}
