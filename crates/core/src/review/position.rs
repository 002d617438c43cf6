use std::borrow::Cow;

use shakmaty::Move;

use crate::Centipawns;
use crate::record::{MoveRecord, Record};
use crate::verdict::{Contender, Contest, Verdict, with_forecast};

/// A position is hard from this hazard, which about a quarter of those in online games reach.
const HARD: f64 = 0.15;

pub fn is_hard(record: &Record) -> bool {
    record.hazard.is_some_and(|hazard| hazard >= HARD)
}

/// All that is said about one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PositionReview<'a> {
    /// The position's table and measures.
    pub record: Cow<'a, Record>,
    /// The verdict on the move played, if there is one.
    pub verdict: Option<Verdict>,
    /// The move played, as the deepest search of it sees it.
    pub played: Option<ValuedLine>,
    /// The best of the other moves, by the same search.
    pub rival: Option<ValuedLine>,
    /// Whether a natural move is likely to be a mistake.
    pub is_hard: bool,
    /// The most practical move in words, if it is worth telling of.
    pub practical: Option<String>,
}

/// A move and the line that follows it, with their value for the side to move.
#[derive(Clone, Debug)]
pub struct ValuedLine {
    pub moves: Vec<Move>,
    pub value: Centipawns,
}

impl<'a> PositionReview<'a> {
    /// Reviews a position. This searches nothing.
    pub fn of(record: &'a Record) -> Self {
        let contest = Contest::of(record);
        let line = |contender: &Contender| ValuedLine {
            moves: contender.line.clone(),
            value: contender.value,
        };
        Self {
            record: Cow::Borrowed(record),
            verdict: contest.as_ref().map(Verdict::of_contest),
            played: contest.as_ref().map(|contest| line(&contest.played)),
            rival: contest.as_ref().and_then(|contest| contest.rival.as_ref()).map(line),
            is_hard: is_hard(record),
            practical: record.practical.as_ref().and_then(|practical| practical.sentence(record)),
        }
    }

    /// Returns the mark of the move played, such as "?!", if it has one.
    pub fn mark(&self) -> Option<&'static str> {
        self.verdict.as_ref()?.grade.mark()
    }

    /// Returns the line that was better, if the move played is an error.
    pub fn better(&self) -> Option<&ValuedLine> {
        self.rival
            .as_ref()
            .filter(|_| self.verdict.as_ref().is_some_and(|verdict| verdict.grade.is_error()))
    }

    /// Returns the best move and its line, by the deepest search of the position. Of two that tie, it is
    /// the move played.
    pub fn best(&self) -> Option<ValuedLine> {
        let deepest = self.rival.iter().chain(&self.played).max_by_key(|line| line.value).cloned();
        let by_table = |row: &MoveRecord| ValuedLine { moves: row.line(), value: row.value() };
        deepest.or_else(|| self.record.best_move().map(by_table))
    }

    /// Returns the value of that move, for the side to move.
    pub fn value(&self) -> Option<Centipawns> {
        self.best().map(|best| best.value)
    }

    pub(super) fn add_forecast(&mut self) {
        if let Cow::Owned(forecast) = with_forecast(&self.record) {
            self.record = Cow::Owned(forecast);
        }
    }
}
