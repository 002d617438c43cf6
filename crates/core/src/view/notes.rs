//! What the user wrote in a game.

use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Line};
use serde::Serialize;
use shakmaty::Square;

use super::line::LineView;
use crate::review::remove_our_notes;
use crate::{Game, Position};

/// What the user wrote after one move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NoteView {
    marks: String,
    comments: Vec<String>,
    /// The arrows and circles of `[%cal]` and `[%csl]`: a colour's letter, and two squares or one.
    shapes: Vec<String>,
    /// The variations that stand in the move's place.
    variations: Vec<VariationView>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VariationView {
    line: LineView,
    /// The note before the first move, and then the note after each.
    notes: Vec<Option<NoteView>>,
}

/// Returns the note before a game's first move, and then the note after each.
pub fn notes_of_game(game: &Game) -> Vec<Option<NoteView>> {
    let mut line = game.line().clone();
    remove_our_notes(&mut line);
    notes(game.start(), &line)
}

/// The reader limits how deep variations nest, and so this recursion.
fn notes(start: &Position, line: &Line) -> Vec<Option<NoteView>> {
    let mut before = start.clone();
    let after = |played: usize| {
        if played > 1 {
            before.play_legal(line.moves[played - 2]);
        }
        let mut marks = Vec::new();
        let mut comments = Vec::new();
        let mut variations = Vec::new();
        for annotation in line.after(played) {
            match annotation {
                Annotation::Glyph(glyph) => {
                    marks.push(glyph.sign().map_or(format!("${}", glyph.0), str::to_owned));
                }
                Annotation::Comment(text) => comments.extend(words(text)),
                Annotation::Variation(variation) => {
                    variations.push(VariationView {
                        line: LineView::of(&before, &variation.moves),
                        notes: notes(&before, variation),
                    });
                }
            }
        }
        let drawn = ["cal", "csl"].into_iter().filter_map(|name| line.command_after(played, name));
        let shapes =
            drawn.flat_map(|list| list.split(',')).map(str::trim).filter(|shape| is_shape(shape));
        let shapes: Vec<_> = shapes.map(str::to_owned).collect();
        let is_bare =
            marks.is_empty() && shapes.is_empty() && comments.is_empty() && variations.is_empty();
        (!is_bare).then(|| NoteView { marks: marks.join(" "), comments, shapes, variations })
    };
    (0..=line.moves.len()).map(after).collect()
}

fn is_shape(text: &str) -> bool {
    let is_square = |name: &[u8]| Square::from_ascii(name).is_ok();
    text.strip_prefix(['R', 'G', 'B', 'Y']).is_some_and(|squares| {
        matches!(squares.len(), 2 | 4) && squares.as_bytes().chunks(2).all(is_square)
    })
}

/// Returns a comment without its commands, such as `[%eval 0.3]`, which are for programs.
fn words(comment: &str) -> Option<String> {
    let mut parts = comment.split("[%");
    let mut text = parts.next()?.to_owned();
    for part in parts {
        match part.split_once(']') {
            Some((_, rest)) => text.push_str(rest),
            None => text.extend(["[%", part]),
        }
    }
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
