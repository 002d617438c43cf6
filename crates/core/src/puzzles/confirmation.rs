//! Confirms a candidate by a deeper search, and tells which puzzles repeat earlier ones.

use std::collections::HashSet;

use plydepth_input::prelude::*;
use shakmaty::Move;

use super::candidate::{Candidate, Kind, has_clear_best};
use super::rating::Rater;
use super::solution::{MOST_ANSWERS, playable, prefer_queen, solve};
use super::step::Step;
use crate::analysis::Pipeline;
use crate::forecast::{Conditions, Forecasting, PlayerModel};
use crate::motif::{Theme, themes};
use crate::record::{Record, placement};
use crate::task::Task;
use crate::verdict::Appraisal;
use crate::{Centipawns, Depth, Error};

/// An error in a game that was already lost by so much teaches little.
pub const WORST_ANSWER: Centipawns = Centipawns(-400);
/// The confirming search is so much deeper than the first, unless its depth is given.
const EXTRA_DEPTH: u32 = 4;

/// An exercise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position to solve, from the deeper search.
    pub record: Record,
    /// How likely a natural move is to be a mistake.
    pub hazard: f64,
    /// Its steady difficulty.
    pub difficulty: f64,
    /// The rating of a player who has an even chance to find the first move in a game.
    pub difficulty_rating: Option<f64>,
    /// The puzzle's rating on lichess's scale.
    pub puzzle_rating: f64,
    pub candidate: Candidate,
    /// The solution has both sides' moves, and the steps have the solver's with their tables.
    pub solution: Vec<Move>,
    pub steps: Vec<Step>,
}

/// One thread's searches.
pub struct Searches {
    pub first: Pipeline,
    /// The later moves of a solution are nearer to its point, so they are searched less deeply.
    pub later: Pipeline,
    pub rater: Rater,
}

impl Searches {
    /// Returns the usual depth for confirming the candidates from tables of this depth.
    pub fn confirming_depth(depth: Depth) -> Depth {
        Depth::clamped(depth.get() + EXTRA_DEPTH)
    }

    /// Makes searches that confirm at `depth`, from pipelines of the depths that it asks for.
    pub fn new<E>(
        depth: Depth,
        pipeline: impl Fn(Depth) -> Result<Pipeline, E>,
        rater: Rater,
    ) -> Result<Self, E> {
        let later = Depth::clamped(depth.get().saturating_sub(2).max(depth.get().min(4)));
        Ok(Self { first: pipeline(depth)?, later: pipeline(later)?, rater })
    }
}

/// What the puzzles so far have shown.
#[derive(Default)]
pub struct Seen {
    positions: HashSet<String>,
    /// A chance that is missed stays there for the game's next move.
    first_moves: HashSet<(u64, Option<Move>)>,
}

impl Seen {
    /// Whether it is new.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        let Task { position, place, .. } = &puzzle.candidate.task;
        let is_new_move = place.is_none_or(|(game, _)| {
            self.first_moves.insert((game, puzzle.solution.first().copied()))
        });
        // A later move of a solution that the player got wrong is worth its own exercise.
        let is_error = puzzle.candidate.verdict.is_some();
        let is_known = self.positions.contains(&placement(position));
        let mut position = position.clone();
        for &step in &puzzle.solution {
            position.play_legal(step);
            self.positions.insert(placement(&position));
        }
        is_new_move && (is_error || !is_known)
    }
}

impl Puzzle {
    /// What made it one.
    pub fn kind(&self) -> Kind {
        self.candidate.kind
    }

    /// Returns the solution in UCI notation, ending with the solver's move.
    pub fn solution(&self) -> Vec<String> {
        self.solution.iter().map(|&step| self.candidate.task.position.uci(step)).collect()
    }

    /// Returns the tactics of the solution.
    pub fn themes(&self) -> Vec<Theme> {
        themes(self.candidate.task.position.chess(), &self.solution)
    }

    /// Every first move that is accepted, in UCI notation, the best first.
    pub fn answers(&self) -> Vec<String> {
        self.steps[0].answers().map(|row| row.uci.clone()).collect()
    }

    /// Makes a puzzle of a candidate, unless the deeper search disagrees. Without a model, the embedded one
    /// of the game's pool rates it.
    pub fn confirm(
        searches: &mut Searches,
        candidate: Candidate,
        model: Option<&PlayerModel>,
    ) -> Result<Option<Self>, Error> {
        let Task { position, played, .. } = &candidate.task;
        let mut record =
            searches.first.analyse(&Task { played: None, ..candidate.task.clone() }, None)?;
        record.context.played = *played;
        prefer_queen(&mut record);
        let Some(best) = record.moves.first() else { return Ok(None) };
        if candidate.verdict.is_none() {
            let is_unchanged = candidate.best.is_none_or(|expected| expected == best.chess_move);
            if !is_unchanged || !has_clear_best(&record) {
                return Ok(None);
            }
        } else if record.played_move().is_some_and(|row| Appraisal::of(&record, row).is_sound) {
            return Ok(None);
        } else if playable(&record) > MOST_ANSWERS.min(record.moves.len() - 1)
            && best.value().mate_in_moves() != Some(1)
            || best.value() < WORST_ANSWER
        {
            return candidate
                .turned_round()
                .map_or(Ok(None), |other| Self::confirm(searches, other, model));
        }
        let first = Step { position: position.clone(), record: record.clone() };
        let Some((steps, solution)) = solve(&mut searches.later, first)? else { return Ok(None) };
        // A position's difficulty as a rating is the same in every rating's forecast.
        Forecasting { model: model.cloned(), rating: Some(0) }
            .apply(&mut record, &Conditions::default());
        let difficulty_rating =
            record.forecast.take().and_then(|forecast| forecast.difficulty_rating);
        let (puzzle_rating, _) = searches.rater.rate(&candidate.task.position, &solution)?;
        Ok(record.hazard.zip(record.steady_difficulty).map(|(hazard, difficulty)| Self {
            record,
            hazard,
            difficulty,
            difficulty_rating,
            puzzle_rating,
            candidate,
            solution,
            steps,
        }))
    }
}
