//! What looks like a puzzle in a game's table.

use plydepth_input::prelude::*;
use plydepth_metrics::SwingKind;

use crate::analysis::task::Task;
use crate::{Centipawns, MoveRecord, Ply, Position, Record, expected_score};

/// The best move must lead by so much expected score, and so many centipawns.
const CLEAR_LEAD: (f64, i32) = (0.15, 100);
/// Or be the only mate, in so many moves at most.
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
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub kind: Kind,
    /// The position to solve, with the move that the game went on with, if it came there.
    pub task: Task,
    /// In UCI notation: the solution so far, and a trap to avoid.
    pub best: Option<String>,
    pub avoid: Option<String>,
    /// In SAN with its number: the bait that was just taken, if the puzzle is to punish it.
    pub punished: Option<String>,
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
        let (best, position) = (record.moves.first()?, record.position().ok()?);
        let is_trap = |row: &&MoveRecord| {
            record.swing_kind(row) == Some(SwingKind::Trap) && is_clearly_worse(row, best)
        };
        let depths_ahead = |row: &MoveRecord| {
            let leads = |&column: &usize| {
                record.moves.iter().all(|other| other.values[column] <= row.values[column])
            };
            (0..row.values.len()).filter(leads).count()
        };
        let fallen = record.played_move().filter(is_trap).map(|trap| (Kind::TrapFallenInto, trap));
        let tempting = record.moves.iter().filter(is_trap).max_by_key(|row| depths_ahead(row));
        let set = tempting
            .filter(|row| depths_ahead(row) >= TEMPTING_DEPTHS)
            .map(|trap| (Kind::TrapSet, trap));
        let played = record.played.as_ref().and_then(|played| position.read_move(played).ok());
        let task = Task {
            position,
            played,
            place: record.game.zip(record.ply),
            tags: record.tags.clone(),
            ..Task::default()
        };

        let trap = fallen.or(set);
        let is_late = record.swing_kind(best) == Some(SwingKind::LateFind);
        if !has_clear_best(record) {
            return trap.and_then(|(kind, trap)| Self::punishing(kind, task, trap));
        }
        let kind = match trap {
            Some((Kind::TrapSet, _)) | None if is_late => Kind::LateFind,
            _ => trap?.0,
        };
        Some(Self {
            kind,
            task,
            best: Some(best.uci.clone()),
            avoid: trap.map(|(_, trap)| trap.uci.clone()),
            punished: None,
        })
    }

    /// Where many moves avoid a trap, the puzzle is to show what is wrong with it.
    fn punishing(kind: Kind, task: Task, trap: &MoveRecord) -> Option<Self> {
        let (mut position, punished): (Position, _) =
            (task.position.clone(), task.position.numbered(&trap.san, true));
        position.play(&trap.uci).ok()?;
        let place = task.place.map(|(game, ply)| (game, Ply(ply.0.saturating_add(1))));
        Some(Self {
            kind,
            task: Task { position, played: None, place, ..task },
            best: None,
            avoid: None,
            punished: Some(punished),
        })
    }

    /// Whether this side had to solve it, or fell into it.
    pub fn concerns(&self, is_wanted: impl Fn(shakmaty::Color) -> bool) -> bool {
        let solver = shakmaty::Position::turn(self.task.position.chess());
        is_wanted(solver)
            || self.kind == Kind::TrapFallenInto && self.punished.is_some() && is_wanted(!solver)
    }
}
