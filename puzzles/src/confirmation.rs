//! A deeper search of each candidate, and the end of repeats.

use std::collections::HashSet;

use plydepth::internal::{Forecasting, Source, Task, map_in_order};
use plydepth::{Error, Model, Position, Record, Settings};
use shakmaty::Move;

use crate::candidate::{Candidate, has_clear_best};

/// A solution that is no mate is shown for at most so many plies.
const SOLUTION_PLIES: usize = 5;

pub struct Puzzle {
    pub(crate) candidate: Candidate,
    /// From the deeper search.
    pub(crate) record: Record,
    pub(crate) solution: Vec<Move>,
    pub difficulty: f64,
    pub rating: Option<f64>,
}

pub struct Confirmation {
    /// Of the deeper search.
    pub settings: Settings,
    /// None for the embedded one of each game's pool.
    pub model: Option<Model>,
}

impl Confirmation {
    /// Gives `sink` each candidate's puzzle in order, or none if it failed or is a repeat.
    ///
    /// # Errors
    /// If the search or `sink` fails.
    pub fn run<E: From<Error>>(
        &self,
        mut candidates: Vec<Candidate>,
        mut sink: impl FnMut(Option<Puzzle>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut posed = HashSet::new();
        candidates.retain(|candidate| posed.insert(placement(&candidate.task.position)));
        let (mut covered, mut ideas) = (HashSet::new(), HashSet::new());
        let mut is_new = |puzzle: &Puzzle| {
            let Task { position, place, .. } = &puzzle.candidate.task;
            // A chance that is missed stays there for the next move.
            let is_new_idea =
                place.is_none_or(|(game, _)| ideas.insert((game, puzzle.record.best.clone())));
            let (mut position, is_covered) =
                (position.clone(), covered.contains(&placement(position)));
            for &step in &puzzle.solution {
                position.play_legal(step);
                covered.insert(placement(&position));
            }
            is_new_idea && !is_covered
        };
        let confirm = |source: &mut Source, candidate| self.confirm(source, candidate);
        map_in_order(
            &mut Source::for_each_thread(&self.settings)?,
            candidates.into_iter(),
            confirm,
            |puzzle| sink(puzzle?.filter(&mut is_new)),
        )
    }

    fn confirm(&self, source: &mut Source, candidate: Candidate) -> Result<Option<Puzzle>, Error> {
        let mut record = source.analyse(&candidate.task)?;
        let is_unchanged = candidate.best.is_none() || candidate.best == record.best;
        if !is_unchanged || !has_clear_best(&record) {
            return Ok(None);
        }
        let mut solution = record.expected_moves(&candidate.task.position);
        if record.moves[0].value().mate_in_moves().is_none() {
            solution.truncate(SOLUTION_PLIES);
        }
        // It ends with the solver's move.
        solution.truncate(solution.len().saturating_sub(1) | 1);
        // A position's difficulty as a rating is the same in every rating's forecast.
        Forecasting { model: self.model.clone(), rating: Some(0) }.apply(&mut record);
        let rating = record.forecast.take().and_then(|forecast| forecast.difficulty_rating);
        Ok(record.steady_difficulty.map(|difficulty| Puzzle {
            candidate,
            record,
            solution,
            difficulty,
            rating,
        }))
    }
}

/// The FEN without its counters.
pub(crate) fn placement(position: &Position) -> String {
    position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
}
