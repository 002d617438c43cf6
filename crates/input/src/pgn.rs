//! Cuts a PGN file into games, and reads their tags.

use std::collections::VecDeque;

use crate::error::excerpt;
use crate::moves::{MoveReader, Movetext};
use crate::prelude::*;
use crate::tag_pair::LONGEST_TAG;
use crate::tokens::{LONGEST_COMMENT, Token, Tokens};
use crate::{Game, InputError, Item, Language, Line, Lines, Position, PositionError};
use crate::{Selection, Tags, Warning, clocks, notation};

const MOST_TAGS: usize = 1000;
const STANDARD_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// How games are read.
#[derive(Default)]
pub struct Rules {
    pub language: Language,
    pub selection: Selection,
    /// Whether games come without their moves, which is much quicker.
    pub only_tags: bool,
}

pub struct Pgn {
    tokens: Tokens,
    /// The token that ended the last game by starting this one.
    carried: Option<Token>,
    /// Comments since the last game, which go to the next.
    preface: String,
    /// Games begun, in this file and those before it.
    pub games: u64,
    /// The games of this file that were not selected, since the reader last asked.
    pub unselected: u64,
    pub items: VecDeque<Item>,
}

impl Pgn {
    pub fn new(lines: Lines, games: u64) -> Self {
        let tokens = Tokens::new(lines);
        let preface = String::new();
        let items = VecDeque::new();
        Self { tokens, carried: None, preface, games, unselected: 0, items }
    }

    pub fn lines(&self) -> &Lines {
        &self.tokens.lines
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
        let mut tags = Tags::with_room();
        let mut count = 0;
        loop {
            let is_next_game = |name: &str, value: &str| {
                let repeats =
                    |earlier: &str| earlier != value || name.eq_ignore_ascii_case("Event");
                Tags::is_known(name) && tags.get(name).is_some_and(repeats)
            };
            match self.next_token()? {
                Some(Token::Tag { name, value, is_quoted }) if !is_next_game(&name, &value) => {
                    count += 1;
                    if !is_quoted && tags.is_empty() && !Tags::is_known(&name) {
                        self.skip_stray_text("outside any game");
                    } else if count <= MOST_TAGS {
                        tags.add(&name, value);
                        if !is_quoted {
                            self.warn(format!("the tag {} has no quotation marks", excerpt(&name)));
                        }
                    } else if count == MOST_TAGS + 1 {
                        self.warn(format!("tags past the limit of {MOST_TAGS} are left out"));
                    }
                }
                Some(Token::OverlongTag) => {
                    self.warn(format!(
                        "a tag longer than the limit of {LONGEST_TAG} bytes is left out"
                    ));
                }
                Some(Token::Comment(text)) => {
                    self.preface.extend([" ", &text]);
                    if self.preface.len() > 2 * LONGEST_COMMENT {
                        return Err(self.tokens.lines.too_long("a comment", LONGEST_COMMENT));
                    }
                }
                Some(Token::Glyph(_)) if tags.get("Result") != Some(self.tokens.word()) => {}
                Some(Token::Word | Token::CloseVariation) if self.do_tags_go_on(&tags)? => {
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
        self.warn(format!("stray text {place}: {text:?}"));
    }

    /// Past so many for one game, warnings would only fill memory.
    fn warn(&mut self, cause: String) {
        if self.items.len() < MOST_TAGS {
            self.items.push_back(Item::Warning(self.tokens.lines.warning(cause)));
        }
    }

    fn read_game(&mut self, tags: Tags, rules: &Rules) -> Result<(), InputError> {
        let number = self.games;
        let is_wanted = rules.selection.admits_game(self.games, &tags);
        let (start, fault) = match starting_position(&tags) {
            Ok((start, warning)) => (start, warning.map(|cause| (cause, false))),
            Err(cause) => (Position::default(), Some((cause, true))),
        };
        let mut reader = MoveReader::new(&mut self.tokens, &tags, &start, rules.language);
        match fault {
            Some((cause, true)) => reader.fault(cause),
            Some((cause, false)) => reader.warn(cause),
            None => {}
        }
        reader.preface(&std::mem::take(&mut self.preface));
        // Without tags, only its moves tell where a game ends.
        if (!is_wanted || rules.only_tags) && !tags.is_empty() {
            reader.only_find_end();
        }
        let Movetext { line, result, is_partial, mut warnings } = reader.read(&mut self.carried)?;
        if !is_wanted {
            self.unselected += 1;
            self.items.clear();
            return Ok(());
        }
        let line = if rules.only_tags { Some(Line::default()) } else { line };
        let game = line.map(|line| Game { number, tags, start, line, result, is_partial });
        warnings.extend(
            game.as_ref()
                .map(Game::timed)
                .and_then(clocks::misread_unit)
                .map(|cause| self.lines().warning(cause)),
        );
        let of_game = |warning| Item::Warning(Warning { game: Some(number), ..warning });
        self.items.extend(warnings.into_iter().map(of_game).chain(game.map(Item::Game)));
        Ok(())
    }
}

/// Returns the position that a game starts from, and any warning about it.
fn starting_position(tags: &Tags) -> Result<(Position, Option<String>), String> {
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
        None if !chess960 => Ok((Position::default(), None)),
        fen => Position::from_saved_fen(fen.unwrap_or(STANDARD_START), chess960)
            .map_err(|error| error.to_string()),
    }
}
