//! Small pieces that several formats share.

use serde::Serialize;

use crate::json::json_line;
use plydepth_core::motif::Theme;
use plydepth_core::{Game, Tags};

/// Text for people is at most so many columns wide.
pub const WIDTH: usize = 100;

/// A game's number, tags and moves as one line of JSON.
pub fn game_json(game: &Game) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        game: u64,
        tags: &'a Tags,
        moves: Vec<String>,
    }
    json_line(&Line { game: game.number(), tags: game.tags(), moves: game.uci_moves() })
}

/// A user's text without the characters that would command a terminal, or that XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), "\u{FFFD}")
}

/// Returns the names of the themes, with spaces between them.
pub fn theme_names(themes: &[Theme]) -> String {
    themes.iter().map(<&str>::from).collect::<Vec<_>>().join(" ")
}

/// Two decimals, and a dash for none.
pub fn decimal(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), |value| format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0))
}

pub fn percent(chance: Option<f64>) -> String {
    chance.map_or("-".to_owned(), |chance| format!("{:.0}%", 100.0 * chance))
}

/// Shows points of winning chances.
pub fn points(lost: Option<f64>) -> String {
    lost.map_or("-".to_owned(), |lost| format!("{lost:.1}"))
}

/// Indents text, and breaks it between words to fit [`WIDTH`].
pub fn paragraph(text: &str, indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(" ".repeat(indent) + word),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// This is to be shown with any rating of a player.
pub const CAUTION: &str = "None of these figures is evidence of cheating. Chance, preparation and the kind of \
    position move them by hundreds of points, and among many players some will always stand out.";
