//! Reads one game's moves. A game is skipped whole if its main line is in doubt.

use shakmaty::{Bitboard, Outcome, Position as _, Role};

use crate::draft::{DEEPEST_NESTING, Draft};
use crate::error::excerpt;
use crate::lines::Ending;
use crate::prelude::*;
use crate::result::{may_signal_result, outcome};
use crate::tokens::{Token, Tokens};
use crate::{
    Annotation, InputError, Language, Line, Position, PositionError, Tags, Warning, notation,
};

/// The rules allow no game of even 18,000 plies.
const MOST_PLIES: usize = 20_000;
/// What one game may keep in memory: its comments' bytes, and so many for each token.
const LARGEST_GAME: usize = 128 << 20;
const TOKEN_BYTES: usize = 64;

pub struct MoveReader<'a> {
    tokens: &'a mut Tokens,
    tags: &'a Tags,
    language: Language,
    /// There is no draft if the game is faulty or unwanted; its text is then only read to find its end.
    draft: Option<Draft>,
    warnings: Vec<Warning>,
    open_variations: usize,
    numbering: Numbering,
    /// The main line's length and move number, which outlast the draft.
    plies: usize,
    move_number: u32,
    bytes: usize,
    is_partial: bool,
    /// The first word of the main line that was passed over, and the last line that began with one.
    stray: Option<String>,
    stray_line: u64,
    /// Illegal king moves, which are a fault, as here, unless the game ends with them.
    signal: Option<(Warning, Vec<String>)>,
}

pub struct Movetext {
    /// A game that is skipped has no line.
    pub line: Option<Line>,
    /// What closed the moves, if anything did.
    pub result: Option<Outcome>,
    /// Whether moves after the last may be missing.
    pub is_partial: bool,
    pub warnings: Vec<Warning>,
}

#[derive(Default)]
struct Numbering {
    /// What the text's move numbers add to the position's.
    offset: Option<i64>,
    was_wrong: bool,
}

impl<'a> MoveReader<'a> {
    pub fn new(
        tokens: &'a mut Tokens,
        tags: &'a Tags,
        start: &Position,
        language: Language,
    ) -> Self {
        let is_irregular = |text: &&str| !matches!(*text, "" | "?") && outcome(text).is_none();
        tokens.arbiters_result =
            tags.get("Result").map(str::trim).filter(is_irregular).map(str::to_owned);
        Self {
            tokens,
            tags,
            language,
            draft: Some(Draft::new(start.chess().clone())),
            warnings: Vec::new(),
            open_variations: 0,
            numbering: Numbering::default(),
            plies: 0,
            move_number: start.chess().fullmoves().get(),
            bytes: 0,
            is_partial: false,
            stray: None,
            stray_line: 0,
            signal: None,
        }
    }

    pub fn preface(&mut self, text: &str) {
        if let Some(draft) = self.draft.as_mut().filter(|_| !text.trim().is_empty()) {
            draft.annotate(Annotation::Comment(text.trim().to_owned()));
        }
    }

    pub fn only_find_end(&mut self) {
        self.draft = None;
    }

    /// `carried` is the game's first token, and then the next game's.
    pub fn read(mut self, carried: &mut Option<Token>) -> Result<Movetext, InputError> {
        // The first token was cut before the tags were known to be whole.
        if carried.as_ref().is_some_and(|token| !matches!(token, Token::UnclosedComment))
            && self.tokens.arbiters_result.is_some()
        {
            self.tokens.unread();
            *carried = None;
        }
        let mut result = None;
        while let Some(token) =
            carried.take().map_or_else(|| self.tokens.next_token(), |token| Ok(Some(token)))?
        {
            if self.starts_next_game(&token) {
                *carried = Some(token);
                break;
            }
            result = self.as_result(&token)?;
            if result.is_some() {
                let comment = self.tokens.comment_on_this_line();
                self.preface(&comment.unwrap_or_default());
                break;
            }
            self.bytes += TOKEN_BYTES;
            self.take(token);
            if self.bytes > LARGEST_GAME {
                let limit = LARGEST_GAME >> 20;
                self.fault(format!("the game's notes are over the limit of {limit} MiB"));
            }
        }
        self.tokens.arbiters_result = None;
        self.check_ending(result, carried.is_none());
        Ok(Movetext {
            line: self.draft.map(Draft::into_main_line),
            result,
            is_partial: self.is_partial,
            warnings: self.warnings,
        })
    }

    fn starts_next_game(&self, token: &Token) -> bool {
        match token {
            Token::Tag { name, is_quoted, .. } => *is_quoted || Tags::is_known(name),
            // In a file with neither tags nor results.
            Token::MoveNumber(1) => {
                self.open_variations == 0
                    && self.plies > 1
                    && self.numbering.offset != Some(self.offset_of(1))
                    && !self.is_on_stray_line()
            }
            _ => false,
        }
    }

    fn as_result(&mut self, token: &Token) -> Result<Option<Outcome>, InputError> {
        let cannot_castle =
            |draft: &Draft| notation::read_move(draft.position(), "O-O", self.language).is_err();
        Ok(match token {
            _ if self.open_variations > 0 => None,
            Token::Result(result) => Some(*result),
            Token::Word
                if self.tokens.word() == "0-0"
                    && self.draft.as_ref().is_some_and(cannot_castle) =>
            {
                self.tokens.ends_game()?.then_some(Outcome::Unknown)
            }
            _ => None,
        })
    }

    fn take(&mut self, token: Token) {
        let in_main_line = self.open_variations == 0;
        match token {
            Token::OpenVariation => self.open_variations += 1,
            Token::CloseVariation if !in_main_line => self.open_variations -= 1,
            Token::Word if in_main_line => self.follow_signal(),
            _ => {}
        }
        let is_on_stray_line = self.is_on_stray_line();
        let Some(draft) = &mut self.draft else { return };
        match token {
            Token::Comment(text) => {
                self.bytes += text.len();
                draft.annotate(Annotation::Comment(text));
            }
            Token::Glyph(glyph) => draft.annotate(Annotation::Glyph(glyph)),
            Token::UnclosedComment => self.fault("a comment is never closed".into()),
            Token::OpenVariation if self.open_variations > DEEPEST_NESTING => {
                self.fault(format!("variations nest deeper than the limit of {DEEPEST_NESTING}"));
            }
            Token::OpenVariation => draft.open_variation(),
            Token::CloseVariation if !in_main_line => draft.close_variation(),
            _ if !draft.is_readable() => {
                self.bytes += self.tokens.word().len();
                draft.keep_as_text(self.tokens.word());
            }
            Token::Word if draft.plies() >= MOST_PLIES => {
                self.fault(format!("the game is longer than the limit of {MOST_PLIES} plies"));
            }
            Token::Word => {
                match notation::read_move(draft.position(), self.tokens.word(), self.language) {
                    Ok(chess_move) => {
                        draft.play(chess_move);
                        if in_main_line {
                            self.move_number = draft.position().fullmoves().get();
                            self.count_ply();
                        }
                    }
                    Err(error) if in_main_line => self.take_bad_word(&error),
                    Err(_) => draft.keep_as_text(self.tokens.word()),
                }
            }
            Token::MoveNumber(_) if !in_main_line => {}
            Token::MoveNumber(number) if !is_on_stray_line => self.check_number(number),
            Token::NullMove if in_main_line => {
                draft.keep_as_text(self.tokens.word());
                self.is_partial = true;
                self.warn("null move; the game is cut there".into());
            }
            _ if in_main_line => self.take_stray_word(),
            _ => draft.keep_as_text(self.tokens.word()),
        }
    }

    /// A stray word may have been a move. Only the numbers that follow can show that it was not.
    fn count_ply(&mut self) {
        self.plies += 1;
        let is_vouched_for = self.numbering.offset.is_some() && !self.numbering.was_wrong;
        if let Some(word) = self.stray.as_ref().filter(|_| !is_vouched_for) {
            self.fault(PositionError::UnreadableMove { text: word.clone() }.to_string());
        }
    }

    fn take_bad_word(&mut self, error: &PositionError) {
        let (word, Some(draft)) = (self.tokens.word(), &mut self.draft) else { return };
        let names_square = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit();
        if matches!(error, PositionError::UnreadableMove { .. })
            && !word.as_bytes().windows(2).any(names_square)
        {
            return self.take_stray_word();
        }
        let is_king = notation::is_romance_king_move(draft.position(), word);
        let note = if is_king { " (R is the king in some languages)" } else { "" };
        let fault = Warning {
            skipped: true,
            suggests_language: is_king || matches!(error, PositionError::ForeignMove { .. }),
            ..self.tokens.lines.warning(format!("{error}{note}"))
        };
        if !may_signal_result(word, self.language) {
            self.draft = None;
            return self.warnings.push(fault);
        }
        // The first king to be put down may have made a legal move by chance.
        let last = draft
            .last_move()
            .filter(|last| last.role() == Role::King && Bitboard::CENTER.contains(last.to()));
        let is_pair = last.is_some() && !draft.position().is_game_over();
        let words =
            is_pair.then(|| draft.take_back()).into_iter().chain([word.to_owned()]).collect();
        draft.keep_as_text(word);
        self.signal = Some((fault, words));
    }

    fn follow_signal(&mut self) {
        let Some((fault, mut words)) = self.signal.take() else { return };
        if words.len() < 2 && may_signal_result(self.tokens.word(), self.language) {
            words.push(self.tokens.word().to_owned());
            self.signal = Some((fault, words));
        } else if self.draft.take().is_some() {
            self.warnings.push(fault);
        }
    }

    /// It is kept as a comment, unless it is only a bracket.
    fn take_stray_word(&mut self) {
        let (word, Some(draft)) = (self.tokens.word(), &mut self.draft) else { return };
        let is_bracket = matches!(word, ")" | "}" | "[" | "]");
        let text = excerpt(word);
        if !is_bracket {
            self.bytes += word.len();
            draft.annotate(Annotation::Comment(word.to_owned()));
            self.stray.get_or_insert_with(|| text.clone());
            if self.tokens.starts_line() {
                self.stray_line = self.tokens.lines.number();
            }
        }
        if !self.warnings.iter().any(|warning| warning.cause.starts_with("stray")) {
            self.warn(format!("stray text among the moves: {text:?}"));
        }
    }

    /// A title such as "Game 1" has no move number.
    fn is_on_stray_line(&self) -> bool {
        self.stray_line == self.tokens.lines.number() && !self.tokens.word().ends_with(['.', '…'])
    }

    fn offset_of(&self, number: u32) -> i64 {
        i64::from(number) - i64::from(self.move_number)
    }

    fn check_number(&mut self, number: u32) {
        let offset = self.offset_of(number);
        if let Some(earlier) = self.numbering.offset.replace(offset)
            && earlier != offset
            && !std::mem::replace(&mut self.numbering.was_wrong, true)
        {
            let due = i64::from(number) - offset + earlier;
            self.warn(format!("move number {number} stands where {due} is due"));
        }
    }

    fn check_ending(&mut self, result: Option<Outcome>, is_last: bool) {
        let Some(draft) = &self.draft else { return };
        let tagged = self.tags.get("Result").and_then(outcome).filter(|result| result.is_known());
        let ending = if is_last { self.tokens.lines.ending() } else { Ending::Whole };
        let is_unfinished =
            result.is_none() && draft.is_readable() && !draft.position().is_game_over();
        let is_empty = result.is_none() && self.plies == 0 && self.tags.get("FEN").is_none();
        match (result, tagged) {
            _ if self.open_variations > 0 => self.fault("a variation is never closed".into()),
            _ if is_unfinished
                && (ending == Ending::Cut || ending == Ending::WithinLine && tagged.is_some()) =>
            {
                self.fault("the game is cut off: the file ends before its result".into());
            }
            _ if is_empty && (is_last || tagged.is_none()) => {
                self.fault("the game is cut off before its first move".into());
            }
            (None, Some(_)) if is_unfinished => {
                self.is_partial = true;
                self.warn("the moves end without the result, so some may be missing".into());
            }
            (Some(result @ Outcome::Known(_)), Some(tagged)) if result != tagged => {
                self.warn(format!("the result {result} disagrees with the tag's {tagged}"));
            }
            _ => {}
        }
        match self.signal.take().filter(|_| self.draft.is_some()) {
            Some((fault, words)) if result.or(tagged).is_some_and(Outcome::is_known) => {
                let words = excerpt(&words.join(" "));
                let cause =
                    format!("{words:?} is taken as an electronic board's signal of the result");
                self.warnings.push(Warning::new(fault.file, fault.line, cause));
            }
            Some((fault, _)) => {
                self.draft = None;
                self.warnings.push(fault);
            }
            None => {}
        }
    }

    pub fn fault(&mut self, cause: String) {
        if self.draft.take().is_some() {
            self.warnings.push(Warning { skipped: true, ..self.tokens.lines.warning(cause) });
        }
    }

    pub fn warn(&mut self, cause: String) {
        self.warnings.push(self.tokens.lines.warning(cause));
    }
}
