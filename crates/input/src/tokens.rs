//! Cuts PGN text into tokens.

use std::ops::Range;

use shakmaty::Outcome;

use crate::glyphs::is_decoration;
use crate::result::{SPACED_RESULTS, before_result, outcome};
use crate::tag_pair::{LONGEST_TAG, is_overlong_tag, read_tag, read_unquoted_tag};
use crate::{Glyph, InputError, Lines};

pub const LONGEST_COMMENT: usize = 16 << 20;
/// How far it looks ahead for a tag.
const LINES_AHEAD: usize = 20;

#[derive(Debug)]
pub enum Token {
    Tag {
        name: String,
        value: String,
        is_quoted: bool,
    },
    OverlongTag,
    MoveNumber(u32),
    /// Anything that may be a move; [`Tokens::word`] has its text.
    Word,
    NullMove,
    Glyph(Glyph),
    Comment(String),
    OpenVariation,
    CloseVariation,
    Result(Outcome),
    /// A comment that never ends. Reading goes on from the first tag inside it.
    UnclosedComment,
}

pub struct Tokens {
    pub lines: Lines,
    line: String,
    /// Where the last token stands in `line`. The next is sought from its end.
    last: Range<usize>,
    /// A result that only the game's tag shows to be one, such as `0-0` or `+/-`.
    pub arbiters_result: Option<String>,
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == ','
}

impl Tokens {
    pub fn new(lines: Lines) -> Self {
        Self { lines, line: String::new(), last: 0..0, arbiters_result: None }
    }

    /// The text of the last token, unless that was a comment.
    pub fn word(&self) -> &str {
        &self.line[self.last.clone()]
    }

    /// Passes over the rest of the line, up to any tag in it, and gives the whole line.
    pub fn skip_text(&mut self) -> &str {
        let rest = &self.line[self.last.end..];
        let tag = rest.match_indices('[').find(|(start, _)| read_tag(&rest[*start..]).is_some());
        self.last.end += tag.map_or(rest.len(), |(start, _)| start);
        self.line.trim()
    }

    /// Makes the last token come again, unless that was a comment.
    pub fn unread(&mut self) {
        self.last = if self.starts_line() { 0..0 } else { self.last.start..self.last.start };
    }

    pub fn starts_line(&self) -> bool {
        self.line[..self.last.start].chars().all(char::is_whitespace)
    }

    /// The name of the next tag, if the last token starts its line and only such lines lie between.
    pub fn tag_below(&mut self) -> Result<Option<String>, InputError> {
        if !self.starts_line() {
            return Ok(None);
        }
        let is_text = |line: &str| {
            line.starts_with(|c: char| !c.is_ascii_digit()) && tag_name(line).is_none()
        };
        Ok(self.line_below(is_text)?.and_then(|line| tag_name(line.trim()).map(str::to_owned)))
    }

    /// Whether the last token is no numbered move, and only comments stand between it and the next game.
    pub fn ends_game(&mut self) -> Result<bool, InputError> {
        let before = &self.line[..self.last.start];
        let after = self.line[self.last.end..].trim_start();
        let is_comment =
            after.starts_with('{') && after.find('}') == Some(after.trim_end().len() - 1);
        if before.trim_end().ends_with('.') || !(after.is_empty() || is_comment) {
            return Ok(false);
        }
        Ok(self.line_below(str::is_empty)?.is_none_or(|line| tag_name(line.trim()).is_some()))
    }

    /// The first that is not passed over. It stays unread.
    fn line_below(
        &mut self,
        is_passed: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, InputError> {
        let mut seen = Vec::new();
        let found = loop {
            let Some(line) = self.lines.next_line()? else { break None };
            let is_passed =
                seen.len() < LINES_AHEAD && line.len() <= LONGEST_TAG && is_passed(line.trim());
            seen.push(line);
            if !is_passed {
                break seen.last().cloned();
            }
        };
        self.lines.put_back(seen);
        Ok(found)
    }

    /// A comment that comes next and ends on the same line.
    pub fn comment_on_this_line(&mut self) -> Option<String> {
        let rest = self.line[self.last.end..].trim_start().strip_prefix('{')?;
        let (text, after) = rest.split_once('}')?;
        self.last.end = self.line.len() - after.len();
        let end = self.last.end - 1;
        Some(self.lines.as_written(&self.line, end - text.len()..end).trim().to_owned())
    }

    pub fn next_token(&mut self) -> Result<Option<Token>, InputError> {
        loop {
            let rest = self.line[self.last.end..].trim_start_matches(is_blank);
            let start = self.line.len() - rest.len();
            let is_first = self.last.end == 0;
            let was = self.last.clone();
            if let Some(result) =
                self.arbiters_result.as_ref().filter(|result| rest.starts_with(*result))
            {
                self.last = start..start + result.len();
                if self.ends_game()? {
                    return Ok(Some(Token::Result(Outcome::Unknown)));
                }
                self.last = was;
            }
            let rest = &self.line[start..];
            let (token, length) = match rest.bytes().next() {
                None => {
                    let has_line = self.lines.read_line(&mut self.line)?;
                    self.last = 0..if self.line.starts_with('%') { self.line.len() } else { 0 };
                    if !has_line {
                        return Ok(None);
                    }
                    continue;
                }
                Some(b';') => {
                    let text = self.lines.as_written(&self.line, start + 1..self.line.len());
                    (Some(Token::Comment(text.trim().to_owned())), rest.len())
                }
                Some(b'{') => return self.read_comment(start + 1).map(Some),
                Some(b'(') => (Some(Token::OpenVariation), 1),
                Some(b')') => (Some(Token::CloseVariation), 1),
                Some(b'[') if let Some((name, value, length)) = read_tag(rest) => {
                    (Some(Token::Tag { name: name.to_owned(), value, is_quoted: true }), length)
                }
                Some(b'[') if is_first && let Some((name, value)) = read_unquoted_tag(rest) => {
                    let name = name.to_owned();
                    let value = value.to_owned();
                    (Some(Token::Tag { name, value, is_quoted: false }), rest.len())
                }
                Some(b'[') if is_first && is_overlong_tag(rest) => {
                    (Some(Token::OverlongTag), rest.len())
                }
                Some(_) => read_word(rest),
            };
            self.last = start..start + length;
            if token.is_some() {
                return Ok(token);
            }
        }
    }

    /// A comment's text may be anything, so it only counts as unclosed at the end of the file, or
    /// where another comment opens after a game's first tag.
    fn read_comment(&mut self, mut start: usize) -> Result<Token, InputError> {
        let mut text = String::new();
        let mut from_tag = Vec::new();
        loop {
            let rest = &self.line[start..];
            let end = rest.find('}');
            let inside = &rest[..end.unwrap_or(rest.len())];
            if !from_tag.is_empty() && inside.contains('{') {
                break;
            }
            text.extend([&self.lines.as_written(&self.line, start..start + inside.len()), "\n"]);
            if let Some(end) = end {
                self.last = start + end..start + end + 1;
                return Ok(Token::Comment(text.trim().to_owned()));
            }
            if text.len() + from_tag.len() * size_of::<String>() > LONGEST_COMMENT {
                return Err(self.lines.too_long("a comment", LONGEST_COMMENT));
            }
            if !self.lines.read_line(&mut self.line)? {
                break;
            }
            if !from_tag.is_empty() || read_tag(self.line.trim_start()).is_some() {
                from_tag.push(self.line.clone());
            }
            start = 0;
        }
        self.lines.put_back(from_tag);
        self.last = self.line.len()..self.line.len();
        Ok(Token::UnclosedComment)
    }
}

fn tag_name(line: &str) -> Option<&str> {
    read_tag(line).map(|tag| tag.0).or_else(|| Some(read_unquoted_tag(line)?.0))
}

/// The token, if any, that a word at the start of `text` makes, and the length that it takes up.
fn read_word(text: &str) -> (Option<Token>, usize) {
    /// No move is nearly so long; the bound keeps a line without blanks from being scanned again
    /// for each token in it.
    const LONGEST_WORD: usize = 256;
    let text = &text[..text.floor_char_boundary(LONGEST_WORD)];
    let ends_word =
        |c: char| is_blank(c) || matches!(c, '{' | '}' | '(' | ')' | '[' | ']' | ';' | '$');
    let plain = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric()).count();
    if text.starts_with(['}', '[', ']']) {
        return (Some(Token::Word), 1);
    }
    let first = text.ceil_char_boundary(plain.max(1));
    let mut length = text[first..].find(ends_word).map_or(text.len(), |end| first + end);
    if let [.., b'1' | b'8'] = text.as_bytes()[..length]
        && let [b'(', b'A'..=b'Z', b')', ..] = text.as_bytes()[length..]
    {
        length += "(Q)".len();
    }
    let word = before_result(&text[..length]);
    let length = word.len();
    if !word.starts_with(|c: char| c.is_ascii_alphabetic())
        && let Some(token) = read_number(text, word).or_else(|| read_signs(word))
    {
        return token;
    }
    match word {
        "Z0" => (Some(Token::NullMove), length),
        "N" => (Some(Token::Glyph(Glyph::NOVELTY)), length),
        _ => match word.trim_end_matches(is_decoration) {
            bare @ ("e.p." | "ep") => (None, bare.len()),
            bare => (Some(Token::Word), bare.len()),
        },
    }
}

/// A result or a move number.
fn read_number(text: &str, word: &str) -> Option<(Option<Token>, usize)> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if !matches!(after_digits, "." | "...") {
        let spaced = SPACED_RESULTS.into_iter().find(|result| text.starts_with(result));
        let whole = spaced.unwrap_or(word);
        let may_be_result = !after_digits.starts_with('.') || word.starts_with("0.5");
        if let Some(outcome) = may_be_result.then(|| outcome(whole)).flatten() {
            return Some((Some(Token::Result(outcome)), whole.len()));
        }
    }
    if matches!(word, "--" | "0000" | "@@@@") {
        return Some((Some(Token::NullMove), word.len()));
    }
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    let number = word[..word.len() - after_digits.len()].parse().ok();
    (after_dots.len() < after_digits.len() || after_digits.is_empty())
        .then(|| (number.map(Token::MoveNumber), word.len() - after_dots.len()))
}

fn read_signs(word: &str) -> Option<(Option<Token>, usize)> {
    if let Some(rest) = word.strip_prefix('$') {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let glyph = rest[..digits].parse().ok().map(|number| Token::Glyph(Glyph(number)));
        return (digits > 0).then_some((glyph, 1 + digits));
    }
    word.chars().all(is_decoration).then(|| {
        let first = Glyph::first_in(word).map(|(glyph, end)| (Some(Token::Glyph(glyph)), end));
        first.unwrap_or((None, word.len()))
    })
}
