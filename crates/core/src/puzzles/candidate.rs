//! What looks like a puzzle in a game's table.

use plydepth_input::prelude::*;
use plydepth_metrics::SwingKind;
use shakmaty::Move;

use super::solution::{MOST_ANSWERS, playable};
use crate::measures::expected_score;
use crate::record::{MoveRecord, Record};
use crate::task::Task;
use crate::verdict::{Fault, Grade, Verdict};
use crate::{Centipawns, Ply};

/// The best move must lead by so much expected score, and so many centipawns.
const CLEAR_LEAD: (f64, i32) = (0.15, 100);
/// A best move is also clear if it is the only mate, in so many moves at most.
const LONGEST_MATE: i32 = 5;
/// A move that only prolongs a lost game is no solution.
const WORST_SOLUTION: Centipawns = Centipawns(-150);
/// A trap that was avoided must have been the best move at so many depths.
const TEMPTING_DEPTHS: usize = 2;

/// What made a position a puzzle. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum Kind {
    /// The best move looks bad at first.
    #[strum(to_string = "late find")]
    LateFind,
    /// A trap looks best at first, and the player avoided it.
    #[strum(to_string = "trap set")]
    TrapSet,
    /// The player chose a trap.
    #[strum(to_string = "trap fallen into")]
    TrapFallenInto,
    /// The player made another mistake, or missed a short mate.
    #[strum(to_string = "error")]
    Error,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub kind: Kind,
    /// The position to solve, with the move that the game went on with, if it came there.
    pub task: Task,
    /// The first move of the solution, as far as the game's table tells.
    pub best: Option<Move>,
    /// A trap or an error to avoid.
    pub avoid: Option<Move>,
    /// The bait that was just taken, in SAN with its number, if the puzzle is to punish it.
    pub punished: Option<String>,
    /// The verdict on the move played, if that is the error to put right or to punish.
    pub verdict: Option<Verdict>,
}

pub fn has_clear_best(record: &Record) -> bool {
    let [best, second, ..] = &record.moves[..] else { return false };
    let mate = |row: &MoveRecord| row.value().mate_in_moves().filter(|&moves| moves > 0);
    let is_only_mate =
        mate(best).is_some_and(|moves| moves <= LONGEST_MATE) && mate(second).is_none();
    best.value() >= WORST_SOLUTION && (is_only_mate || is_clearly_worse(second, best))
}

fn is_clearly_worse(row: &MoveRecord, best: &MoveRecord) -> bool {
    expected_score(best.value()) - expected_score(row.value()) >= CLEAR_LEAD.0
        && best.value().0 - row.value().0 >= CLEAR_LEAD.1
}

impl Candidate {
    pub fn of(record: &Record) -> Option<Self> {
        let best = record.best_move()?;
        let is_trap = |row: &&MoveRecord| {
            record.swing_kind(row) == Some(SwingKind::Trap) && is_clearly_worse(row, best)
        };
        let depths_ahead = |row: &MoveRecord| {
            let leads = |&column: &usize| {
                record.moves.iter().all(|other| other.values[column] <= row.values[column])
            };
            (0..row.values.len()).filter(leads).count()
        };
        let tempting = record
            .moves
            .iter()
            .filter(is_trap)
            .filter(|row| Some(row.chess_move) != record.context.played)
            .max_by_key(|row| depths_ahead(row));
        let trap = tempting
            .filter(|row| depths_ahead(row) >= TEMPTING_DEPTHS)
            .map(|trap| (Kind::TrapSet, trap));
        let task = Task {
            position: record.position.clone(),
            played: record.context.played,
            place: record.context.game.zip(record.context.ply),
            tags: record.context.tags.clone(),
            ..Task::default()
        };

        let is_error = |verdict: &Verdict| {
            verdict.grade >= Grade::Mistake || verdict.fault == Some(Fault::MissedMate)
        };
        if let Some((verdict, row)) = Verdict::of(record).filter(is_error).zip(record.played_move())
        {
            let kind = if is_trap(&row) { Kind::TrapFallenInto } else { Kind::Error };
            let error = Self {
                kind,
                task,
                best: None,
                avoid: Some(row.chess_move),
                punished: None,
                verdict: Some(verdict),
            };
            // A deeper search may rule a move or two out, and no more.
            return if playable(record) <= MOST_ANSWERS + 2 {
                Some(error)
            } else {
                error.turned_round()
            };
        }
        let is_late = record.swing_kind(best) == Some(SwingKind::LateFind);
        if !has_clear_best(record) {
            return trap.map(|(kind, trap)| Self::punishing(kind, task, trap.chess_move));
        }
        let kind = match trap {
            Some((Kind::TrapSet, _)) | None if is_late => Kind::LateFind,
            _ => trap?.0,
        };
        Some(Self {
            kind,
            task,
            best: Some(best.chess_move),
            avoid: trap.map(|(_, trap)| trap.chess_move),
            punished: None,
            verdict: None,
        })
    }

    /// Where many moves avoid a trap, the puzzle is to show what is wrong with it.
    fn punishing(kind: Kind, task: Task, trap: Move) -> Self {
        let position = task.position.after(&[trap]);
        let punished = task.position.numbered(&task.position.san(trap), true);
        let place = task.place.map(|(game, ply)| (game, Ply(ply.0.saturating_add(1))));
        Self {
            kind,
            task: Task { position, played: None, place, ..task },
            best: None,
            avoid: None,
            punished: Some(punished),
            verdict: None,
        }
    }

    /// Turns an error that has no clear answer into the puzzle that punishes it.
    pub fn turned_round(self) -> Option<Self> {
        let punishing =
            Self::punishing(self.kind, self.task, self.verdict.as_ref().and(self.avoid)?);
        Some(Self { verdict: self.verdict, ..punishing })
    }
}
