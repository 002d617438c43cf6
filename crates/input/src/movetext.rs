//! Moves with all that an annotator wrote between them.

use shakmaty::Move;

use crate::Glyph;

/// The main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub moves: Vec<Move>,
    /// The annotations in the order of the text, each with the number of this line's moves that come before
    /// it.
    pub annotations: Vec<(usize, Annotation)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Annotation {
    /// A comment also holds what could not be read as moves: the text after a null move, or a variation's
    /// fault.
    Comment(String),
    Glyph(Glyph),
    /// A variation stands in place of the move before it.
    Variation(Line),
}

impl Line {
    /// Adds one after the last move so far.
    pub fn annotate(&mut self, annotation: Annotation) {
        self.annotations.push((self.moves.len(), annotation));
    }

    /// What stands between so many moves and the next.
    pub fn after(&self, moves: usize) -> impl Iterator<Item = &Annotation> + Clone {
        let first = self.annotations.partition_point(|&(place, _)| place < moves);
        let here = self.annotations[first..].iter().take_while(move |&&(place, _)| place == moves);
        here.map(|(_, annotation)| annotation)
    }

    /// The text of a command such as `[%clk 0:03:00]` in the comments after so many moves.
    pub fn command_after(&self, moves: usize, name: &str) -> Option<&str> {
        self.after(moves).find_map(|annotation| {
            let Annotation::Comment(text) = annotation else { return None };
            let mut commands = text.split("[%").skip(1);
            let rest = commands.find_map(|command| command.strip_prefix(name))?;
            Some(rest.split_once(']')?.0.trim())
        })
    }
}
