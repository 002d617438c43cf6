//! Puzzles as a page to solve, and as a sheet to print.

use super::page;
use super::puzzle_text::{also_sound, side, task, why};
use crate::puzzles::Puzzle;
use maud::html;
use plydepth_core::view::ExerciseView;
use plydepth_input::prelude::*;

/// Either shows one and prints as the other.
pub fn homework_page(puzzles: &[Puzzle], is_sheet: bool) -> String {
    let body = html! {
        main #homework .printed[is_sheet] {
            h1 { "Exercises" }
            p.quiet {
                @if puzzles.is_empty() { "These games give none. " } @else { (puzzles.len()) " positions from the games. " }
                button #print .action { "Print the sheet" }
            }
            div #solving .columns hidden[puzzles.is_empty()] {
                section #viewer {
                    svg #board viewBox="0 0 360 360" role="img" {}
                    nav { input #typed aria-label="Type a move, and press Enter" placeholder="Move…" autocomplete="off" autocapitalize="off"; }
                }
                section { h2 #heading {} p #prompt aria-live="polite" {} div #verdict aria-live="polite" {} }
            }
            div #sheet {
                div #diagrams { @for (puzzle, number) in puzzles.iter().zip(1..) {
                    figure {
                        svg viewBox="0 0 360 360" role="img" data-fen=(puzzle.record.fen()) {}
                        figcaption { b { (number) ". " } (side(puzzle)) " to move. " (task(puzzle)) }
                    }
                } }
                section #answers {
                    h2 { "Answers" }
                    ol { @for puzzle in puzzles {
                        li { b { (puzzle.steps[0].position.sans(&puzzle.solution).join(" ")) } ". " (also_sound(puzzle)) (why(puzzle)) }
                    } }
                }
            }
        }
        (page::block("exercises", &puzzles.iter().map(exercise).collect::<Vec<_>>()))
    };
    page::head("Exercises", plydepth_web::HOMEWORK_STYLE)
        + &body.into_string()
        + &page::end("homework.js")
}

fn exercise(puzzle: &Puzzle) -> ExerciseView {
    ExerciseView::of(puzzle, task(puzzle), why(puzzle))
}
