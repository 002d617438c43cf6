//! A game's lines while they are read. Variations nest on a stack, not by recursion.

use shakmaty::san::San;
use shakmaty::{Chess, Move, Position as _};

use crate::{Annotation, Line};

/// Real annotators stay below ten.
pub const DEEPEST_NESTING: usize = 200;

const USUAL_PLIES: usize = 120;

pub struct Draft {
    /// The main line, then each open variation.
    branches: Vec<Branch>,
}

struct Branch {
    line: Line,
    position: Chess,
    before_last_move: Chess,
    /// The text since the line could no longer be read as moves.
    unread: Option<String>,
}

impl Branch {
    fn new(position: Chess) -> Self {
        Self { line: Line::default(), before_last_move: position.clone(), position, unread: None }
    }

    fn into_line(mut self) -> Line {
        if let Some(text) = self.unread.filter(|text| !text.trim().is_empty()) {
            self.line.annotate(Annotation::Comment(text.trim().to_owned()));
        }
        self.line
    }
}

impl Draft {
    pub fn new(start: Chess) -> Self {
        let mut main = Branch::new(start);
        main.line.moves.reserve(USUAL_PLIES);
        Self { branches: vec![main] }
    }

    fn innermost(&self) -> &Branch {
        &self.branches[self.branches.len() - 1]
    }

    fn innermost_mut(&mut self) -> &mut Branch {
        let last = self.branches.len() - 1;
        &mut self.branches[last]
    }

    pub fn position(&self) -> &Chess {
        &self.innermost().position
    }

    pub fn plies(&self) -> usize {
        self.innermost().line.moves.len()
    }

    /// Whether the innermost line still takes moves.
    pub fn is_readable(&self) -> bool {
        self.innermost().unread.is_none()
    }

    pub fn play(&mut self, chess_move: Move) {
        let branch = self.innermost_mut();
        branch.before_last_move.clone_from(&branch.position);
        branch.position.play_unchecked(chess_move);
        branch.line.moves.push(chess_move);
    }

    pub fn last_move(&self) -> Option<Move> {
        self.innermost().line.moves.last().copied()
    }

    /// Turns the last move into text, as which its line then goes on.
    pub fn take_back(&mut self) -> String {
        let Branch { line, position, before_last_move, .. } = self.innermost_mut();
        position.clone_from(before_last_move);
        let san = line.moves.pop().map(|last| San::from_move(position, last).to_string());
        let kept = line.annotations.partition_point(|&(place, _)| place <= line.moves.len());
        let notes = line.annotations.split_off(kept);
        let san = san.unwrap_or_default();
        self.keep_as_text(&san);
        for (_, note) in notes {
            self.annotate(note);
        }
        san
    }

    /// From here on the innermost line is only text.
    pub fn keep_as_text(&mut self, text: &str) {
        self.innermost_mut().unread.get_or_insert_default().extend([text, " "]);
    }

    pub fn annotate(&mut self, annotation: Annotation) {
        match annotation {
            _ if self.is_readable() => self.innermost_mut().line.annotate(annotation),
            Annotation::Comment(text) => self.keep_as_text(&text),
            Annotation::Glyph(glyph) => self.keep_as_text(&format!("${}", glyph.0)),
            Annotation::Variation(_) => {}
        }
    }

    pub fn open_variation(&mut self) {
        let outer = self.innermost();
        let replaces_a_move = outer.unread.is_none() && !outer.line.moves.is_empty();
        let unread = (!replaces_a_move).then(String::new);
        self.branches.push(Branch { unread, ..Branch::new(outer.before_last_move.clone()) });
    }

    pub fn close_variation(&mut self) {
        let Some(line) = self.branches.pop().map(Branch::into_line) else { return };
        if !line.moves.is_empty() {
            return self.annotate(Annotation::Variation(line));
        }
        for (_, annotation) in line.annotations {
            if let Annotation::Comment(text) = annotation {
                self.annotate(Annotation::Comment(format!("({text})")));
            }
        }
    }

    pub fn into_main_line(mut self) -> Line {
        self.branches.swap_remove(0).into_line()
    }
}
