//! Makes an exercise of an error, from the tables that its game already has.

use plydepth_core::forecast::PlayerModel;
use plydepth_core::puzzles::{Candidate, WORST_ANSWER};
use plydepth_core::record::{Entry, MoveRecord, Pool, Record, placement};
use plydepth_core::review::{GameReview, Summary};
use plydepth_core::verdict::{Appraisal, USUAL_RATING, Verdict};
use plydepth_core::view::ExerciseView;
use plydepth_input::prelude::*;
use shakmaty::Color;

use crate::library::{Id, Mistake, Outline};
use crate::pipelines::search_of;

/// With more sound moves than this, nearly any move would do.
const MOST_ANSWERS: usize = 4;

pub struct Exercise<'a> {
    /// The position in which the error was made.
    erred: &'a Record,
    /// The position to solve: that one, or the next if the task is to punish the error.
    posed: &'a Record,
    verdict: Verdict,
    is_to_punish: bool,
}

impl<'a> Exercise<'a> {
    /// Returns the exercise for a game's move, if that is a serious error with a clear answer.
    pub fn of(entries: &'a [Entry], place: usize) -> Option<Self> {
        let erred = &entries.get(place)?.record;
        let verdict = Candidate::of(erred)?.verdict?;
        if has_clear_answer(erred) {
            return Some(Self { erred, posed: erred, verdict, is_to_punish: false });
        }
        let posed = entries
            .get(place + 1)
            .map(|next| &next.record)
            .filter(|next| has_clear_answer(next))?;
        Some(Self { erred, posed, verdict, is_to_punish: true })
    }

    pub fn view(&self) -> ExerciseView {
        let san = self.erred.played_move().map_or("", |row| &row.san);
        let played = self.erred.position.numbered(san, true);
        let task = if self.is_to_punish {
            format!("You had the other side, and played {played}. What is wrong with it?")
        } else {
            format!("You played {played}. Find a better move.")
        };
        ExerciseView::of_record(self.posed, task, self.verdict.explanation.clone())
    }

    fn mistake(&self, place: usize) -> Mistake {
        let played = self.erred.played_move().map_or("", |row| &row.uci);
        // The solver is the player who erred, whichever side is to move.
        let tags = &self.erred.context.tags;
        let rating = tags.rating(self.erred.mover()).unwrap_or(USUAL_RATING);
        let mut posed = self.posed.clone();
        PlayerModel::built_in(Pool::of(tags)).forecast(&mut posed, rating);
        let found: f64 = answers(&posed).filter_map(|row| row.chance).sum();
        Mistake {
            exercise: Id::of(&format!("{} {played}", placement(&self.erred.position))),
            place,
            by_white: self.erred.mover() == Color::White,
            themes: self.verdict.themes.clone(),
            found: (100.0 * found).round() as u8,
        }
    }
}

fn answers(record: &Record) -> impl Iterator<Item = &MoveRecord> {
    record.moves.iter().filter(|row| Appraisal::of(record, row).is_sound)
}

fn has_clear_answer(record: &Record) -> bool {
    let count = answers(record).count();
    let is_worth_it = |row| Appraisal::of(record, row).value >= WORST_ANSWER;
    count <= MOST_ANSWERS && count < record.moves.len() && answers(record).any(is_worth_it)
}

/// Sums up the whole analysis of a game for the index. There must be an entry.
pub fn outline(entries: &[Entry]) -> Outline {
    let review = GameReview::of(entries);
    let accuracy = |player: &Summary| player.all.percent.map(|percent| percent.round() as u8);
    let mistake = |place| Some(Exercise::of(entries, place)?.mistake(place));
    Outline {
        search: search_of(&entries[0].record),
        depth: entries[0].record.requested_depth().get(),
        accuracy: review.players.each_ref().map(accuracy),
        errors: review.players.each_ref().map(|player| [player.marks[2], player.marks[3]]),
        mistakes: (0..entries.len()).filter_map(mistake).collect(),
    }
}
