//! A puzzle as a game that has the solution as its moves, and that works as a chapter of a lichess study.
//!
//! Lichess reads no tag for the side that is at the bottom, which is the side that the pupil plays. It takes the
//! importer's side if a player has the importer's name, or else White if there is a result, and only otherwise
//! the side that made the last move.

use plydepth_core::Game;
use plydepth_core::puzzles::Puzzle;
use plydepth_core::record::MoveRecord;
use plydepth_input::prelude::*;
use plydepth_input::{Annotation, Glyph, Line};
use shakmaty::Move;

use crate::puzzle_text::{side, task, trap, value_of, why};
use crate::text::theme_names;

const MOST_VARIATIONS: usize = 8;

pub fn puzzle_pgn(puzzle: &Puzzle) -> String {
    let position = &puzzle.candidate.task.position;
    let record = &puzzle.record;
    let mut tags = record.context.tags.roster();
    tags.set(record.mover().fold_wb("Black", "White"), "?");
    tags.set("Result", "*");
    tags.set("PuzzleKind", &puzzle.kind().to_string());
    let themes = puzzle.themes();
    if !themes.is_empty() {
        tags.set("PuzzleThemes", &theme_names(&themes));
    }
    tags.set("PuzzleHazard", &format!("{:.2}", puzzle.hazard));
    tags.set("PuzzleDifficulty", &format!("{:.2}", puzzle.difficulty));
    if let Some(rating) = puzzle.difficulty_rating {
        tags.set("PuzzleDifficultyRating", &format!("{rating:.0}"));
    }
    tags.set("PuzzleRating", &format!("{:.0}", puzzle.puzzle_rating));

    tags.set(
        "ChapterName",
        &format!("{} to move, rated {:.0}", side(puzzle), puzzle.puzzle_rating),
    );

    let prompt = format!("{} to move. {}", side(puzzle), task(puzzle));
    let mut annotations = vec![
        (0, Annotation::Comment(prompt)),
        (1, Annotation::Glyph(Glyph::GOOD)),
        // A lesson stops at each comment, so the explanation waits for the end.
        (puzzle.solution.len(), Annotation::Comment(why(puzzle))),
    ];
    let variation = |mut moves: Vec<Move>, plies, comment: String| {
        moves.truncate(plies);
        Annotation::Variation(Line { moves, annotations: vec![(1, Annotation::Comment(comment))] })
    };
    for (step, ply) in puzzle.steps.iter().zip((1..).step_by(2)) {
        let other = |row: &MoveRecord| {
            // A lesson accepts only its main line, and shows this comment when it asks for another try.
            let value = value_of(puzzle, row);
            let words = format!("Also sound: {value}. The solution goes on with another move.");
            (ply, variation(row.line(), 1, words))
        };
        annotations.extend(step.answers().skip(1).take(MOST_VARIATIONS).map(other));
    }
    annotations.extend(trap(puzzle).map(|row| {
        (1, variation(row.line(), 4, format!("An error: it leads to {}.", value_of(puzzle, row))))
    }));
    annotations.sort_by_key(|&(ply, _)| ply);
    Game::new(1, tags, position.clone(), Line { moves: puzzle.solution.clone(), annotations }).pgn()
}
