//! Cuts PGN text into tokens. Comments and annotation signs are passed over.

use shakmaty::Outcome;

use crate::notation::is_decoration;
use crate::{InputError, Lines};

const LONGEST_COMMENT: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    MoveNumber(u32),
    /// Anything that may be a move.
    Word(String),
    NullMove,
    OpenVariation,
    CloseVariation,
    Result(Outcome),
    /// A comment that never ends. Reading goes on from the first tag inside it.
    UnclosedComment,
}

pub struct Tokens {
    pub lines: Lines,
    line: String,
    offset: usize,
}

pub fn outcome(text: &str) -> Option<Outcome> {
    if !text.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    let text = text.replace(['–', '—', '−', ':'], "-").replace('½', "1/2").replace("0.5", "1/2");
    if text == "1/2" { "1/2-1/2" } else { &text }.parse().ok()
}

impl Tokens {
    pub fn new(lines: Lines) -> Self {
        Self { lines, line: String::new(), offset: 0 }
    }

    /// Passes over the rest of the line, up to any tag in it, and gives the whole line.
    pub fn skip_text(&mut self) -> &str {
        let rest = &self.line[self.offset..];
        let tag = rest.match_indices('[').find(|(start, _)| read_tag(&rest[*start..]).is_some());
        self.offset += tag.map_or(rest.len(), |(start, _)| start);
        self.line.trim()
    }

    pub fn next_token(&mut self) -> Result<Option<Token>, InputError> {
        loop {
            let rest = self.line[self.offset..].trim_start();
            self.offset = self.line.len() - rest.len();
            let (token, length) = match rest.bytes().next() {
                None | Some(b';') => {
                    let Some(line) = self.lines.next_line()? else { return Ok(None) };
                    self.offset = if line.starts_with('%') { line.len() } else { 0 };
                    self.line = line;
                    continue;
                }
                Some(b'{') if self.skip_comment()? => continue,
                Some(b'{') => return Ok(Some(Token::UnclosedComment)),
                Some(b'(') => (Some(Token::OpenVariation), 1),
                Some(b')') => (Some(Token::CloseVariation), 1),
                Some(_) => {
                    let rest = &self.line[self.offset..];
                    read_tag(rest)
                        .map_or_else(|| read_word(rest), |(tag, length)| (Some(tag), length))
                }
            };
            self.offset += length;
            if token.is_some() {
                return Ok(token);
            }
        }
    }

    /// Whether the comment ends. Its text may be anything, so it only counts as unclosed at the end
    /// of the file, or where another comment opens after a game's first tag.
    fn skip_comment(&mut self) -> Result<bool, InputError> {
        let mut from_tag: Vec<String> = Vec::new();
        let mut length = 0;
        loop {
            let rest = &self.line[self.offset..];
            let end = rest.find('}');
            if !from_tag.is_empty() && rest[..end.unwrap_or(rest.len())].contains('{') {
                break;
            }
            if let Some(end) = end {
                self.offset += end + 1;
                return Ok(true);
            }
            length += rest.len() + 1;
            if length > LONGEST_COMMENT {
                return Err(self.lines.too_long("a comment", LONGEST_COMMENT));
            }
            let Some(line) = self.lines.next_line()? else { break };
            if !from_tag.is_empty() || read_tag(line.trim_start()).is_some() {
                from_tag.push(line.clone());
            }
            (self.line, self.offset) = (line, 0);
        }
        self.lines.put_back(from_tag);
        self.offset = self.line.len();
        Ok(false)
    }
}

/// A tag pair at the start of `text`, and its length. Quotes inside the value need no escape, and
/// the closing one may be missing.
fn read_tag(text: &str) -> Option<(Token, usize)> {
    /// Bounds the search for the tag's end, so that a long line of brackets is read in linear time.
    const LONGEST_TAG: usize = 4096;
    let text = &text[..text.floor_char_boundary(LONGEST_TAG)];
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))?);
    let quoted = rest.trim_start().strip_prefix(['"', '“']).filter(|_| !name.is_empty())?;

    let closings = || quoted.match_indices(']').map(|(end, _)| end);
    let value_before = |end: usize| quoted[..end].trim_end().strip_suffix(['"', '”']);
    let is_escaped = |value: &str| (value.len() - value.trim_end_matches('\\').len()) % 2 == 1;
    let end = closings()
        .find(|&end| value_before(end).is_some_and(|value| !is_escaped(value)))
        .or_else(|| closings().next())?;
    let mut value = value_before(end).unwrap_or(&quoted[..end]).to_owned();
    if value.contains('\\') {
        value = value
            .split("\\\\")
            .map(|part| part.replace("\\\"", "\""))
            .collect::<Vec<_>>()
            .join("\\");
    }
    Some((Token::Tag { name: name.to_owned(), value }, text.len() - quoted.len() + end + 1))
}

/// The token, if any, that a word at the start of `text` makes, and the length that it takes up.
fn read_word(text: &str) -> (Option<Token>, usize) {
    let ends_word = |c: char| c.is_whitespace() || matches!(c, '{' | '(' | ')' | '[' | ';' | '$');
    let length =
        text.char_indices().skip(1).find(|&(_, c)| ends_word(c)).map_or(text.len(), |(end, _)| end);
    let word = &text[..length];
    if let Some(outcome) = outcome(word) {
        return (Some(Token::Result(outcome)), length);
    }
    if matches!(word, "--" | "Z0" | "0000" | "@@@@") {
        return (Some(Token::NullMove), length);
    }

    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.len() < after_digits.len() || after_digits.is_empty() {
        let number = word[..length - after_digits.len()].parse().ok();
        return (number.map(Token::MoveNumber), length - after_dots.len());
    }
    let is_glyph = word.strip_prefix('$').is_some_and(|number| number.parse::<u16>().is_ok());
    let is_sign =
        is_glyph || word.chars().all(is_decoration) || matches!(word, "e.p." | "ep" | "N");
    ((!is_sign).then(|| Token::Word(word.to_owned())), length)
}
