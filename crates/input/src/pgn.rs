//! Puts tokens together into games. A game with a fault in its main line is skipped whole.

use std::collections::VecDeque;

use shakmaty::{Outcome, Position as _};

use crate::draft::{DEEPEST_NESTING, Draft};
use crate::error::excerpt;
use crate::prelude::*;
use crate::tokens::{self, LONGEST_COMMENT, Token, Tokens};
use crate::{Annotation, Game, InputError, Item, Language, Lines, Position, PositionError};
use crate::{Selection, Tags, Warning, notation};

/// The rules allow no game of even 18,000 plies.
const MOST_PLIES: usize = 20_000;
const MOST_TAGS: usize = 1000;
/// What one game may keep in memory: its comments' bytes, and so many for each token.
const LARGEST_GAME: usize = 128 << 20;
const TOKEN_BYTES: usize = 64;
const STANDARD_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// How games are read.
#[derive(Default)]
pub struct Rules {
    pub language: Language,
    pub selection: Selection,
}

pub struct Pgn {
    tokens: Tokens,
    /// The token that ended the last game by starting this one.
    carried: Option<Token>,
    /// Comments since the last game, which go to the next.
    preface: String,
    /// Games begun, in this file and those before it.
    pub games: u64,
    /// Those of this file that were not selected, since the reader last asked.
    pub unselected: u64,
    pub items: VecDeque<Item>,
}

/// What is known of the game whose moves are being read.
struct Progress {
    /// None if the game is faulty or unwanted; its text is then only read to find its end.
    draft: Option<Draft>,
    open_variations: usize,
    /// What the text's move numbers add to the position's, and whether that was warned of.
    numbering: Option<i64>,
    was_misnumbered: bool,
    /// The main line's length and move number, which outlast the draft.
    plies: usize,
    move_number: u32,
    bytes: usize,
}

impl Pgn {
    pub fn new(lines: Lines, games: u64) -> Self {
        let (tokens, preface, items) = (Tokens::new(lines), String::new(), VecDeque::new());
        Self { tokens, carried: None, preface, games, unselected: 0, items }
    }

    /// Reads one game or piece of stray text into `items`, and says whether there was any.
    pub fn advance(&mut self, rules: &Rules) -> Result<bool, InputError> {
        let tags = self.read_tags()?;
        if tags.is_empty() {
            let Some(token) = self.next_token()? else { return Ok(false) };
            if !self.starts_moves(&token, rules.language) {
                self.skip_stray_text("outside any game");
                return Ok(true);
            }
            self.carried = Some(token);
        }
        self.games += 1;
        self.read_game(tags, rules)?;
        Ok(true)
    }

    fn next_token(&mut self) -> Result<Option<Token>, InputError> {
        self.carried.take().map_or_else(|| self.tokens.next_token(), |token| Ok(Some(token)))
    }

    /// Whether a game without tags may start with this token.
    fn starts_moves(&self, token: &Token, language: Language) -> bool {
        match token {
            Token::MoveNumber(number) => *number == 1,
            Token::Word => matches!(
                notation::read_move(Position::default().chess(), self.tokens.word(), language),
                Ok(_) | Err(PositionError::ForeignMove { .. })
            ),
            _ => false,
        }
    }

    fn read_tags(&mut self) -> Result<Tags, InputError> {
        let (mut tags, mut count) = (Tags::with_room(), 0);
        loop {
            let is_next_game = |name: &str, value: &str| {
                let repeats =
                    |earlier: &str| earlier != value || name.eq_ignore_ascii_case("Event");
                count >= MOST_TAGS || (tags.get(name).is_some_and(repeats) && Tags::is_known(name))
            };
            match self.next_token()? {
                Some(Token::Tag { name, value }) if !is_next_game(&name, &value) => {
                    tags.add(&name, value);
                    count += 1;
                }
                Some(Token::Comment(text)) => {
                    self.preface.extend([" ", &text]);
                    if self.preface.len() > 2 * LONGEST_COMMENT {
                        return Err(self.tokens.lines.too_long("a comment", LONGEST_COMMENT));
                    }
                }
                Some(Token::Glyph(_)) => {}
                Some(Token::Word) if self.do_tags_go_on(&tags)? => {
                    self.skip_stray_text("among the tags");
                }
                other => {
                    self.carried = other;
                    return Ok(tags);
                }
            }
        }
    }

    fn do_tags_go_on(&mut self, tags: &Tags) -> Result<bool, InputError> {
        let is_new =
            |name: String| tags.get(&name).is_none() && !name.eq_ignore_ascii_case("Event");
        Ok(!tags.is_empty() && self.tokens.tag_below()?.is_some_and(is_new))
    }

    fn skip_stray_text(&mut self, place: &str) {
        let text = excerpt(self.tokens.skip_text());
        let warning = self.tokens.lines.warning(format!("stray text {place}: {text:?}"));
        self.items.push_back(Item::Warning(warning));
    }

    fn read_game(&mut self, tags: Tags, rules: &Rules) -> Result<(), InputError> {
        let is_wanted = rules.selection.admits_game(self.games, &tags);
        let start = starting_position(&tags);
        let mut progress = Progress::new(start.as_ref().unwrap_or(&Position::default()));
        let preface = std::mem::take(&mut self.preface);
        if !preface.trim().is_empty() {
            progress.annotate(Annotation::Comment(preface.trim().to_owned()));
        }
        // Without tags, only its moves tell where a game ends.
        progress.draft.take_if(|_| !is_wanted && !tags.is_empty());
        if let Err(cause) = &start {
            self.fault(&mut progress, cause.clone());
        }
        let result = self.read_moves(&mut progress, rules.language)?;
        self.check_ending(&mut progress, result, &tags);
        if !is_wanted {
            self.unselected += 1;
            self.items.clear();
        } else if let (Ok(start), Some(draft)) = (start, progress.draft) {
            let (number, line, result) = (self.games, draft.into_main_line(), result);
            self.items.push_back(Item::Game(Game { number, tags, start, line, result }));
        }
        Ok(())
    }

    /// Gives the result that ends the moves, if any does.
    fn read_moves(
        &mut self,
        progress: &mut Progress,
        language: Language,
    ) -> Result<Option<Outcome>, InputError> {
        while let Some(token) = self.next_token()? {
            if matches!(token, Token::Tag { .. }) || progress.is_followed_by(&token) {
                self.carried = Some(token);
                break;
            }
            progress.bytes += TOKEN_BYTES;
            match token {
                Token::Result(result) if progress.open_variations == 0 => {
                    if let Some(text) = self.tokens.comment_on_this_line() {
                        progress.annotate(Annotation::Comment(text));
                    }
                    return Ok(Some(result));
                }
                token => self.take(progress, token, language),
            }
            if progress.bytes > LARGEST_GAME && progress.draft.is_some() {
                let limit = LARGEST_GAME >> 20;
                self.fault(progress, format!("the game's notes are over the limit of {limit} MiB"));
            }
        }
        Ok(None)
    }

    fn take(&mut self, progress: &mut Progress, token: Token, language: Language) {
        let in_main_line = progress.open_variations == 0;
        match token {
            Token::OpenVariation => progress.open_variations += 1,
            Token::CloseVariation if !in_main_line => progress.open_variations -= 1,
            _ => {}
        }
        let Some(draft) = &mut progress.draft else { return };
        match token {
            Token::Comment(text) => {
                progress.bytes += text.len();
                draft.annotate(Annotation::Comment(text));
            }
            Token::Glyph(glyph) => draft.annotate(Annotation::Glyph(glyph)),
            Token::UnclosedComment => self.fault(progress, "a comment is never closed".into()),
            Token::OpenVariation if progress.open_variations > DEEPEST_NESTING => {
                let cause = format!("variations nest deeper than the limit of {DEEPEST_NESTING}");
                self.fault(progress, cause);
            }
            Token::OpenVariation => draft.open_variation(),
            Token::CloseVariation if !in_main_line => draft.close_variation(),
            _ if !draft.is_readable() => {
                progress.bytes += self.tokens.word().len();
                draft.keep_as_text(self.tokens.word());
            }
            Token::Word if draft.plies() >= MOST_PLIES => {
                let cause = format!("the game is longer than the limit of {MOST_PLIES} plies");
                self.fault(progress, cause);
            }
            Token::Word => {
                match notation::read_move(draft.position(), self.tokens.word(), language) {
                    Ok(chess_move) => {
                        draft.play(chess_move);
                        if in_main_line {
                            progress.plies += 1;
                            progress.move_number = draft.position().fullmoves().get();
                        }
                    }
                    Err(error) if in_main_line => {
                        let is_king =
                            notation::is_romance_king_move(draft.position(), self.tokens.word());
                        let note = if is_king { " (R is the king in some languages)" } else { "" };
                        self.fault(progress, format!("{error}{note}"));
                        if let Some(Item::Warning(warning)) = self.items.back_mut() {
                            warning.suggests_language =
                                is_king || matches!(error, PositionError::ForeignMove { .. });
                        }
                    }
                    Err(_) => draft.keep_as_text(self.tokens.word()),
                }
            }
            Token::MoveNumber(number) if in_main_line => self.check_number(progress, number),
            Token::MoveNumber(_) => {}
            Token::CloseVariation => self.fault(progress, "a bracket closes no variation".into()),
            _ => {
                draft.keep_as_text(self.tokens.word());
                if in_main_line {
                    self.warn("null move; the game is cut there".into(), false);
                }
            }
        }
    }

    fn check_number(&mut self, progress: &mut Progress, number: u32) {
        let numbering = progress.numbering_if(number);
        if let Some(earlier) = progress.numbering.replace(numbering)
            && earlier != numbering
            && !std::mem::replace(&mut progress.was_misnumbered, true)
        {
            let due = i64::from(number) - numbering + earlier;
            self.warn(format!("move number {number} stands where {due} is due"), false);
        }
    }

    fn check_ending(&mut self, progress: &mut Progress, result: Option<Outcome>, tags: &Tags) {
        let Some(draft) = &progress.draft else { return };
        let tagged =
            tags.get("Result").and_then(tokens::outcome).filter(|result| result.is_known());
        match (result, tagged) {
            _ if progress.open_variations > 0 => {
                self.fault(progress, "a variation is never closed".into());
            }
            (None, Some(_)) if draft.is_readable() && !draft.position().is_game_over() => {
                let cause = "the game is cut off: its moves end without the result";
                self.fault(progress, cause.into());
            }
            (None, None) if progress.plies == 0 && tags.get("FEN").is_none() => {
                self.fault(progress, "the game is cut off before its first move".into());
            }
            (Some(result @ Outcome::Known(_)), Some(tagged)) if result != tagged => {
                self.warn(format!("the result {result} disagrees with the tag's {tagged}"), false);
            }
            _ => {}
        }
    }

    fn fault(&mut self, progress: &mut Progress, cause: String) {
        if progress.draft.take().is_some() {
            self.warn(cause, true);
        }
    }

    fn warn(&mut self, cause: String, skipped: bool) {
        let warning =
            Warning { game: Some(self.games), skipped, ..self.tokens.lines.warning(cause) };
        self.items.push_back(Item::Warning(warning));
    }
}

impl Progress {
    fn new(start: &Position) -> Self {
        Self {
            draft: Some(Draft::new(start.chess().clone())),
            open_variations: 0,
            numbering: None,
            was_misnumbered: false,
            plies: 0,
            move_number: start.chess().fullmoves().get(),
            bytes: 0,
        }
    }

    fn annotate(&mut self, annotation: Annotation) {
        if let Some(draft) = &mut self.draft {
            draft.annotate(annotation);
        }
    }

    fn numbering_if(&self, number: u32) -> i64 {
        i64::from(number) - i64::from(self.move_number)
    }

    /// Whether the token starts another game, in a file with neither tags nor results.
    fn is_followed_by(&self, token: &Token) -> bool {
        matches!(token, Token::MoveNumber(1))
            && self.open_variations == 0
            && self.plies > 1
            && self.numbering != Some(self.numbering_if(1))
    }
}

fn starting_position(tags: &Tags) -> Result<Position, String> {
    let variant = tags.get("Variant").unwrap_or_default();
    let chess960 = match variant.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase().as_str()
    {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "fischer" | "wildfr" | "schach960" | "freestyle" | "freestylechess" => true,
        _ => {
            return Err(format!(
                "the variant {:?} is neither chess nor Chess960",
                excerpt(variant)
            ));
        }
    };
    match tags.get("FEN").filter(|fen| !fen.trim().is_empty()) {
        None if !chess960 => Ok(Position::default()),
        fen => Position::from_fen_as(fen.unwrap_or(STANDARD_START), chess960)
            .map_err(|error| error.to_string()),
    }
}
