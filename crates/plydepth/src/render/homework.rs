//! Puzzles as a page to solve, and as a sheet to print.

use maud::html;
use plydepth_input::prelude::*;
use serde_json::{Value, json};

use super::page;
use super::puzzle_text::{also_sound, side, task, why};
use crate::puzzles::Puzzle;
use plydepth_core::puzzles::Step;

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
        (page::block("exercises", &puzzles.iter().map(exercise).collect()))
    };
    let scripts = [&page::PLAYING_SCRIPTS[..], &[include_str!("page/homework.js")]].concat();
    page::head("Exercises", include_str!("page/homework.css"))
        + &body.into_string()
        + &page::end(&scripts)
}

fn exercise(puzzle: &Puzzle) -> Value {
    let step = |(place, step): (usize, &Step)| {
        let Step { position, record } = step;
        let before = &puzzle.solution[..(2 * place).saturating_sub(1)];
        let reply = position
            .last_move()
            .filter(|_| place > 0)
            .map(|own| puzzle.steps[0].position.after(before).san(own));
        let option = |row| page::option(position, row, step.accepts(row));
        json!({
            "fen": record.fen(),
            "previous": record.context.previous.map(|previous| previous.to_string()),
            "reply": reply,
            "options": record.moves.iter().map(option).collect::<Vec<_>>(),
        })
    };
    json!({ "task": task(puzzle), "why": why(puzzle), "steps": puzzle.steps.iter().enumerate().map(step).collect::<Vec<_>>() })
}
