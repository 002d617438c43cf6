//! Puts tokens together into games. A game with a fault in its main line is skipped whole.

use std::collections::VecDeque;

use shakmaty::{Move, Outcome, Position as _};

use crate::error::excerpt;
use crate::tokens::{self, Token, Tokens};
use crate::{Game, InputError, Item, Lines, Position, PositionError, Tags, Warning};

/// The rules allow no game of even 18,000 plies.
const MOST_PLIES: usize = 20_000;
const MOST_TAGS: usize = 1000;
const STANDARD_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub struct Pgn {
    tokens: Tokens,
    /// The token that ended the last game by starting this one.
    carried: Option<Token>,
    /// Games begun, in this file and those before it.
    pub games: u64,
    pub items: VecDeque<Item>,
}

/// A game whose moves are being read.
struct Draft {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// What the text's move numbers add to the position's.
    numbering: Option<i64>,
    /// After a null move or a fault, the text is only read to find its end.
    is_closed: bool,
    is_faulty: bool,
}

impl Pgn {
    pub fn new(lines: Lines, games: u64) -> Self {
        Self { tokens: Tokens::new(lines), carried: None, games, items: VecDeque::new() }
    }

    /// Reads one game or piece of stray text into `items`, and says whether there was any.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        let tags = self.read_tags()?;
        if tags.is_empty() {
            let Some(token) = self.next_token()? else { return Ok(false) };
            if !starts_moves(&token) {
                let text = excerpt(self.tokens.skip_text());
                let warning =
                    self.tokens.lines.warning(format!("stray text outside any game: {text:?}"));
                self.items.push_back(Item::Warning(warning));
                return Ok(true);
            }
            self.carried = Some(token);
        }
        self.games += 1;
        self.read_moves(tags)?;
        Ok(true)
    }

    fn next_token(&mut self) -> Result<Option<Token>, InputError> {
        self.carried.take().map_or_else(|| self.tokens.next_token(), |token| Ok(Some(token)))
    }

    fn read_tags(&mut self) -> Result<Tags, InputError> {
        let mut tags = Tags::default();
        loop {
            let is_next_game = |name: &str, value: &str| {
                let repeats =
                    |earlier: &str| earlier != value || name.eq_ignore_ascii_case("Event");
                tags.len() >= MOST_TAGS
                    || (Tags::is_known(name) && tags.get(name).is_some_and(repeats))
            };
            match self.next_token()? {
                Some(Token::Tag { name, value }) if !is_next_game(&name, &value) => {
                    tags.add(&name, value);
                }
                other => {
                    self.carried = other;
                    return Ok(tags);
                }
            }
        }
    }

    fn read_moves(&mut self, tags: Tags) -> Result<(), InputError> {
        let start = starting_position(&tags);
        let mut draft = Draft::new(start.clone().unwrap_or_default());
        if let Err(cause) = start {
            self.fault(&mut draft, cause);
        }
        let mut variations = 0_u64;
        let result = loop {
            match self.next_token()? {
                None => break None,
                Some(token)
                    if variations == 0 && draft.is_followed_by(&token)
                        || matches!(token, Token::Tag { .. }) =>
                {
                    self.carried = Some(token);
                    break None;
                }
                Some(Token::UnclosedComment) => {
                    self.fault(&mut draft, "a comment is never closed".into());
                }
                Some(Token::OpenVariation) => variations += 1,
                Some(Token::CloseVariation) if variations > 0 => variations -= 1,
                Some(_) if variations > 0 => {}
                Some(Token::Result(result)) => break Some(result),
                Some(_) if draft.is_closed => {}
                Some(token) => self.take_main_line_token(&mut draft, token),
            }
        };

        let tagged =
            tags.get("Result").and_then(tokens::outcome).filter(|result| result.is_known());
        match (result, tagged) {
            _ if variations > 0 => self.fault(&mut draft, "a variation is never closed".into()),
            (None, Some(_)) if !draft.is_closed && !draft.position.chess().is_game_over() => {
                self.fault(
                    &mut draft,
                    "the game is cut off: its moves end without the result".into(),
                );
            }
            (Some(result @ Outcome::Known(_)), Some(tagged))
                if result != tagged && !draft.is_faulty =>
            {
                self.warn(format!("the result {result} disagrees with the tag's {tagged}"), false);
            }
            _ => {}
        }
        if !draft.is_faulty {
            let Draft { start, moves, .. } = draft;
            self.items.push_back(Item::Game(Game { number: self.games, tags, start, moves }));
        }
        Ok(())
    }

    fn take_main_line_token(&mut self, draft: &mut Draft, token: Token) {
        match token {
            Token::Word(_) if draft.moves.len() >= MOST_PLIES => {
                self.fault(
                    draft,
                    format!("the game is longer than the limit of {MOST_PLIES} plies"),
                );
            }
            Token::Word(text) => match draft.position.read_move(&text) {
                Ok(chess_move) => {
                    draft.position.play_legal(chess_move);
                    draft.moves.push(chess_move);
                }
                Err(error) => self.fault(draft, error.to_string()),
            },
            Token::MoveNumber(number) => {
                let numbering = draft.numbering_if(number);
                if let Some(expected) =
                    draft.numbering.replace(numbering).filter(|&old| old != numbering)
                {
                    let expected = i64::from(number) - numbering + expected;
                    self.warn(
                        format!("move number {number} stands where {expected} is due"),
                        false,
                    );
                }
            }
            Token::NullMove => {
                draft.is_closed = true;
                self.warn("null move; the game is cut there".into(), false);
            }
            _ => self.fault(draft, "a bracket closes no variation".into()),
        }
    }

    fn fault(&mut self, draft: &mut Draft, cause: String) {
        draft.is_closed = true;
        if !std::mem::replace(&mut draft.is_faulty, true) {
            self.warn(cause, true);
        }
    }

    fn warn(&mut self, cause: String, skipped: bool) {
        let warning =
            Warning { game: Some(self.games), skipped, ..self.tokens.lines.warning(cause) };
        self.items.push_back(Item::Warning(warning));
    }
}

impl Draft {
    fn new(start: Position) -> Self {
        let position = start.clone();
        Self {
            start,
            position,
            moves: Vec::new(),
            numbering: None,
            is_closed: false,
            is_faulty: false,
        }
    }

    fn numbering_if(&self, number: u32) -> i64 {
        i64::from(number) - i64::from(self.position.chess().fullmoves().get())
    }

    /// Whether the token starts another game, in a file with neither tags nor results.
    fn is_followed_by(&self, token: &Token) -> bool {
        *token == Token::MoveNumber(1)
            && self.moves.len() > 1
            && self.numbering != Some(self.numbering_if(1))
    }
}

/// Whether a game without tags may start with this token.
fn starts_moves(token: &Token) -> bool {
    match token {
        Token::MoveNumber(number) => *number == 1,
        Token::Word(text) => {
            matches!(
                Position::default().read_move(text),
                Ok(_) | Err(PositionError::ForeignMove { .. })
            )
        }
        _ => false,
    }
}

fn starting_position(tags: &Tags) -> Result<Position, String> {
    let variant = tags.get("Variant").unwrap_or_default();
    let chess960 = match variant.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase().as_str()
    {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "freestyle" => true,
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
