//! What the user wrote in a game.

use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Line};
use serde_json::{Value, json};

use crate::{Game, Position};
use plydepth_core::review::remove_our_notes;

/// For no move played, then for each: its marks, its comments and the variations in its place.
pub fn of_game(game: &Game) -> Vec<Value> {
    let mut line = game.line().clone();
    remove_our_notes(&mut line);
    notes(game.start(), &line)
}

/// The reader limits how deep variations nest, and so this recursion.
fn notes(start: &Position, line: &Line) -> Vec<Value> {
    let mut before = start.clone();
    let after = |played: usize| {
        if played > 1 {
            before.play_legal(line.moves[played - 2]);
        }
        let (mut marks, mut comments, mut variations) = (Vec::new(), Vec::new(), Vec::new());
        for annotation in line.after(played) {
            match annotation {
                Annotation::Glyph(glyph) => {
                    marks.push(glyph.sign().map_or(format!("${}", glyph.0), str::to_owned));
                }
                Annotation::Comment(text) => comments.extend(words(text)),
                Annotation::Variation(own) => {
                    variations.push(json!({ "line": super::line(&before, &own.moves), "notes": notes(&before, own) }));
                }
            }
        }
        let is_bare = marks.is_empty() && comments.is_empty() && variations.is_empty();
        if is_bare {
            Value::Null
        } else {
            json!({ "marks": marks.join(" "), "comments": comments, "variations": variations })
        }
    };
    (0..=line.moves.len()).map(after).collect()
}

/// Without the commands for clocks, which the page shows in its own way.
fn words(comment: &str) -> Option<String> {
    let mut parts = comment.split("[%");
    let mut text = parts.next()?.to_owned();
    for part in parts {
        match part.split_once(']').filter(|_| part.starts_with("clk") || part.starts_with("emt")) {
            Some((_, rest)) => text.push_str(rest),
            None => text.extend(["[%", part]),
        }
    }
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
