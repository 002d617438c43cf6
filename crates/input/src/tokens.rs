//! Cuts PGN text into tokens.

use std::ops::Range;

use shakmaty::Outcome;

use crate::glyphs::is_decoration;
use crate::tag_pair::read_tag;
use crate::{Glyph, InputError, Lines};

pub const LONGEST_COMMENT: usize = 16 << 20;
const SPACED_RESULTS: [&str; 4] = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"];

#[derive(Debug)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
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
}

pub fn outcome(text: &str) -> Option<Outcome> {
    if !text.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    text.parse().ok().or_else(|| {
        let text = text.replace(['–', '—', '−', ':'], "-").replace(' ', "");
        let text = text.replace('½', "1/2").replace("0.5", "1/2");
        if text == "1/2" { "1/2-1/2" } else { &text }.parse().ok()
    })
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == ','
}

impl Tokens {
    pub fn new(lines: Lines) -> Self {
        Self { lines, line: String::new(), last: 0..0 }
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

    /// The name of the tag that starts the next line, if the last token starts its own.
    pub fn tag_below(&mut self) -> Result<Option<String>, InputError> {
        let starts_line = self.line[..self.last.start].trim().is_empty();
        let below = if starts_line { self.lines.next_line()? } else { None };
        let name = below.as_ref().and_then(|line| Some(read_tag(line.trim_start())?.0.to_owned()));
        self.lines.put_back(below.into_iter().collect());
        Ok(name)
    }

    /// A comment that comes next and ends on the same line.
    pub fn comment_on_this_line(&mut self) -> Option<String> {
        let rest = self.line[self.last.end..].trim_start().strip_prefix('{')?;
        let (text, after) = rest.split_once('}')?;
        self.last.end = self.line.len() - after.len();
        Some(text.trim().to_owned())
    }

    pub fn next_token(&mut self) -> Result<Option<Token>, InputError> {
        loop {
            let rest = self.line[self.last.end..].trim_start_matches(is_blank);
            let start = self.line.len() - rest.len();
            let (token, length) = match rest.bytes().next() {
                None => {
                    let has_line = self.lines.read_line(&mut self.line)?;
                    self.last = 0..if self.line.starts_with('%') { self.line.len() } else { 0 };
                    if !has_line {
                        return Ok(None);
                    }
                    continue;
                }
                Some(b';') => (Some(Token::Comment(rest[1..].trim().to_owned())), rest.len()),
                Some(b'{') => return self.read_comment(start + 1).map(Some),
                Some(b'(') => (Some(Token::OpenVariation), 1),
                Some(b')') => (Some(Token::CloseVariation), 1),
                Some(b'[') if let Some((name, value, length)) = read_tag(rest) => {
                    (Some(Token::Tag { name: name.to_owned(), value }), length)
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
        let (mut text, mut from_tag) = (String::new(), Vec::new());
        loop {
            let rest = &self.line[start..];
            let end = rest.find('}');
            let inside = &rest[..end.unwrap_or(rest.len())];
            if !from_tag.is_empty() && inside.contains('{') {
                break;
            }
            text.extend([inside, "\n"]);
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

/// The token, if any, that a word at the start of `text` makes, and the length that it takes up.
fn read_word(text: &str) -> (Option<Token>, usize) {
    /// No move is nearly so long; the bound keeps a line without blanks from being scanned again
    /// for each token in it.
    const LONGEST_WORD: usize = 256;
    let text = &text[..text.floor_char_boundary(LONGEST_WORD)];
    let ends_word = |c: char| is_blank(c) || matches!(c, '{' | '(' | ')' | '[' | ';' | '$');
    let plain = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric()).count();
    let first = text.ceil_char_boundary(plain.max(1));
    let mut length = text[first..].find(ends_word).map_or(text.len(), |end| first + end);
    if let [.., b'1' | b'8'] = text.as_bytes()[..length]
        && let [b'(', b'A'..=b'Z', b')', ..] = text.as_bytes()[length..]
    {
        length += "(Q)".len();
    }
    let word = &text[..length];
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
