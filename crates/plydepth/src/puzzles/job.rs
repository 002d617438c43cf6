use std::collections::HashSet;

use plydepth_input::prelude::*;
use serde::Deserialize;

use super::candidate::Candidate;
use super::confirmation::{Puzzle, Seen, placement};
use super::rating::Rater;
use crate::analysis::job::records;
use crate::analysis::searcher::Searcher;
use crate::analysis::task::Task;
use crate::parallel::map_in_order;
use crate::{Depth, Error, Model, Monitor, Settings, Source};

/// The confirming search is so much deeper than the first, unless its depth is given.
const EXTRA_DEPTH: u32 = 4;

/// Which puzzles are wanted.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuzzleOptions {
    /// The depth of the search that confirms a puzzle; by default 4 more than the first.
    pub confirm_depth: Option<Depth>,
    /// The least [`Puzzle::hazard`].
    pub min_hazard: Option<f64>,
    /// The greatest.
    pub max_hazard: Option<f64>,
    /// The least [`Puzzle::difficulty`].
    pub min_difficulty: Option<f64>,
    /// The greatest.
    pub max_difficulty: Option<f64>,
    /// The least [`Puzzle::rating`].
    pub min_puzzle_rating: Option<u16>,
    /// The greatest.
    pub max_puzzle_rating: Option<u16>,
    /// Rates the puzzles; by default the embedded one of each game's pool.
    #[serde(skip)]
    pub model: Option<Model>,
}

/// Gives `sink` each puzzle in the order of the games, and says how many candidates there were.
/// Where the selection names players, these are the puzzles that they had to solve or fell into.
///
/// # Errors
/// If the source cannot be read or searched, or `sink` fails.
pub fn find(
    source: &Source,
    settings: &Settings,
    options: &PuzzleOptions,
    monitor: &Monitor,
    mut sink: impl FnMut(Puzzle) -> Result<(), Error>,
) -> Result<usize, Error> {
    let (mut candidates, mut posed, mut depth) =
        (Vec::new(), HashSet::new(), settings.last_depth());
    records(source.read(monitor)?, (source, settings, monitor), &Task::has_choice, |record| {
        let is_wanted = |candidate: &Candidate| {
            candidate.concerns(|side| source.selection.is_named(&record.tags, side))
                && posed.insert(placement(&candidate.task.position))
        };
        candidates.extend(Candidate::of(&record).filter(is_wanted));
        depth = record.requested_depth();
        Ok(())
    })?;

    let depth = options.confirm_depth.unwrap_or(Depth::clamped(depth.get() + EXTRA_DEPTH));
    let searchers = Searcher::for_each_thread(&settings.clone().depth(depth).blind(true), monitor)?;
    let with_rater = |searcher| Ok((searcher, Rater::new(settings, monitor)?));
    let mut searchers = searchers.into_iter().map(with_rater).collect::<Result<Vec<_>, Error>>()?;
    let confirm =
        |searcher: &mut _, candidate| Puzzle::confirm(searcher, candidate, options.model.as_ref());
    let (considered, mut seen) = (candidates.len(), Seen::default());
    monitor.stage("candidates", Some(considered));
    map_in_order(&mut searchers, candidates.into_iter().map(Some), monitor, confirm, |puzzle| {
        monitor.step();
        puzzle?
            .filter(|puzzle| seen.insert(puzzle) && options.admits(puzzle))
            .map_or(Ok(()), &mut sink)
    })?;
    Ok(considered)
}

impl PuzzleOptions {
    fn admits(&self, puzzle: &Puzzle) -> bool {
        let is_within = |value: Option<f64>, [least, most]: [Option<f64>; 2]| {
            least.is_none_or(|least| value.is_some_and(|own| own >= least))
                && most.is_none_or(|most| value.is_some_and(|own| own <= most))
        };
        let ratings =
            [self.min_puzzle_rating, self.max_puzzle_rating].map(|limit| limit.map(f64::from));
        is_within(Some(puzzle.hazard), [self.min_hazard, self.max_hazard])
            && is_within(Some(puzzle.difficulty), [self.min_difficulty, self.max_difficulty])
            && is_within(puzzle.rating, ratings)
    }
}
