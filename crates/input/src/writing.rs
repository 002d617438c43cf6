//! Games as standard PGN, which any reader takes.

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Outcome, Position as _};

use crate::prelude::*;
use crate::{Annotation, Game, Line, Position, Tags};

const LINE_WIDTH: usize = 79;

/// So much of a command stays on one line, since some readers need all of a usual one there.
const LONGEST_WHOLE_COMMAND: usize = 20;

/// Words, and runs of them that no line break may part.
#[derive(Default)]
struct Page {
    words: Vec<String>,
    /// What the next word starts with.
    opening: String,
}

pub fn tag_pair(name: &str, value: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{escaped}\"]\n")
}

impl Game {
    /// Standard PGN: the Seven Tag Roster, the other tags, and the moves with their comments and variations.
    pub fn pgn(&self) -> String {
        let mut tags = self.tags.roster();
        self.tags.iter().for_each(|(name, value)| tags.set(name, value));
        self.pgn_with(tags)
    }

    pub(crate) fn pgn_with(&self, mut tags: Tags) -> String {
        let result = self.outcome().map_or(Outcome::Unknown, Outcome::Known).as_str();
        tags.set("Result", result);
        if self.start.is_chess960() {
            tags.set("Variant", "Chess960");
        } else {
            tags.remove_if("Variant", |name| !matches!(name, "Standard" | "From Position"));
        }
        if self.start.fen() != Position::default().fen() || tags.get("FEN").is_some() {
            tags.set("SetUp", "1");
            tags.set("FEN", &self.start.fen());
        }
        let mut text: String = tags.iter().map(|(name, value)| tag_pair(name, value)).collect();
        let mut page = Page::default();
        page.line(self.start.chess().clone(), &self.line);
        page.word(result);
        let mut width = LINE_WIDTH;
        for word in &page.words {
            let length = word.chars().count();
            let fits = width + 1 + length <= LINE_WIDTH;
            width = if fits { width + 1 } else { 0 } + length;
            text.extend([if fits { " " } else { "\n" }, word]);
        }
        text + "\n\n"
    }
}

impl Page {
    fn word(&mut self, word: &str) {
        let word = std::mem::take(&mut self.opening) + word;
        // At the start of a line, these would be an escape or a tag to some readers.
        match self.words.last_mut().filter(|_| word.starts_with(['%', '['])) {
            Some(last) => last.extend([" ", &word]),
            None => self.words.push(word),
        }
    }

    fn line(&mut self, mut position: Chess, line: &Line) {
        let mut needs_number = true;
        self.annotations(&position, line, 0);
        for (&chess_move, played) in line.moves.iter().zip(1..) {
            let before = position.clone();
            let number = position.fullmoves();
            let san = SanPlus::from_move_and_play_unchecked(&mut position, chess_move);
            self.word(&match before.turn() {
                Color::White => format!("{number}. {san}"),
                Color::Black if needs_number => format!("{number}... {san}"),
                Color::Black => san.to_string(),
            });
            needs_number = self.annotations(&before, line, played);
        }
    }

    /// Says whether a comment or a variation broke the line of moves.
    fn annotations(&mut self, before: &Chess, line: &Line, played: usize) -> bool {
        for annotation in line.after(played).filter(|_| played > 0) {
            if let Annotation::Glyph(glyph) = annotation {
                self.word(&format!("${}", glyph.0));
            }
        }
        let mut is_broken = false;
        for annotation in line.after(played) {
            match annotation {
                Annotation::Glyph(_) => continue,
                Annotation::Comment(text) => self.comment(text),
                Annotation::Variation(variation) => {
                    self.opening.push('(');
                    self.line(before.clone(), variation);
                    self.words.last_mut().into_iter().for_each(|last| last.push(')'));
                }
            }
            is_broken = true;
        }
        is_broken
    }

    /// PGN has no escape for a brace, so one becomes a parenthesis.
    fn comment(&mut self, text: &str) {
        let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        self.opening.push_str("{ ");
        let mut command = String::new();
        for word in text.split_whitespace().chain(["}"]) {
            command.push_str(word);
            if command.starts_with("[%")
                && !word.contains(']')
                && word != "}"
                && command.len() < LONGEST_WHOLE_COMMAND
            {
                command.push(' ');
            } else {
                self.word(&std::mem::take(&mut command));
            }
        }
    }
}
