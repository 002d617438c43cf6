//! The one verdict on a move, which every output shows.

use std::borrow::Cow;
use std::cell::OnceCell;

use plydepth_input::Glyph;
use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::{BLUNDER, INACCURACY, MISTAKE, winning_chances};
use serde::Serialize;
use shakmaty::Move;

use super::Confirmation;
use super::explanation::explanation;
use super::fault::{Fault, depth_of_the_point, spoils_a_win};
use super::material::{is_recapture, sacrificed, wins_at_once};
use crate::{Centipawns, Model, MoveRecord, Pool, Position, Record};

/// A mate in so many moves or fewer is never passed over.
const SHORT_MATE: i32 = 3;
/// A move is hard to find if fewer than this share of players do, and brilliant if fewer than that.
pub const FEW: [f64; 2] = [0.4, 0.08];
/// A move that only loses more slowly earns no praise.
const WORST_PRAISED: Centipawns = Centipawns(-200);
/// Whom an unrated player is measured against.
const USUAL_RATING: u16 = 1800;

/// How good a move is. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// `!!`: a hard find that is a sacrifice, or an only move that hardly anyone makes.
    Brilliant,
    /// `!`: every rival is an error, and few players of the rating find it.
    Excellent,
    /// Every rival is a mistake, but most find it.
    OnlyMove,
    /// No move is better.
    Best,
    /// It loses under 5 points.
    Sound,
    /// The only legal move.
    Forced,
    /// `?!`: 5 points or more.
    Inaccuracy,
    /// `?`: 10 or more.
    Mistake,
    /// `??`: 15 or more.
    Blunder,
}

impl Grade {
    /// Such as "?!", if it has one.
    pub fn mark(self) -> Option<&'static str> {
        self.glyph()?.suffix()
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self >= Self::Inaccuracy
    }

    pub(crate) fn glyph(self) -> Option<Glyph> {
        match self {
            Self::Brilliant => Some(Glyph::BRILLIANT),
            Self::Excellent => Some(Glyph::GOOD),
            Self::Inaccuracy => Some(Glyph::DUBIOUS),
            Self::Mistake => Some(Glyph::MISTAKE),
            Self::Blunder => Some(Glyph::BLUNDER),
            Self::OnlyMove | Self::Best | Self::Sound | Self::Forced => None,
        }
    }

    /// Of a move beside the best of the others; none unless it is an error.
    pub(crate) fn of_error(rival: Centipawns, own: Centipawns) -> Option<Self> {
        let (lost, by_points) = (
            points_between(rival, own),
            [(BLUNDER, Self::Blunder), (MISTAKE, Self::Mistake), (INACCURACY, Self::Inaccuracy)],
        );
        let by_points =
            by_points.into_iter().find(|&(least, _)| lost >= least).map(|(_, grade)| grade);
        let is_mate_either_way = rival.mate_in_moves().is_some() && own.mate_in_moves().is_some();
        let by_mate = decisive_mate(rival, own)
            .map(|_| if is_mate_either_way { Self::Inaccuracy } else { Self::Mistake });
        by_points.max(by_mate)
    }
}

/// What to make of the move played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// It has the mark, if any.
    pub grade: Grade,
    /// Winning chances out of 100: by the deeper search where there was one, and else by the table.
    pub points_lost: f64,
    /// Whether there was one.
    pub is_confirmed: bool,
    /// For an error.
    pub fault: Option<Fault>,
    /// Whether an error leaves a won position level or worse.
    pub spoils_a_win: bool,
    /// For an error or a find: the depth from which the table shows it. None if only the deeper search does.
    pub depth: Option<usize>,
    /// For an error or a find: the rating that it is measured at, and the share of such players who play it.
    pub chance: Option<(u16, f64)>,
    /// In a few sentences.
    pub explanation: String,
}

/// A move with its value and its line.
pub struct Contender<'a> {
    pub row: &'a MoveRecord,
    pub value: Centipawns,
    pub line: Vec<Move>,
}

/// The move played, and the best of the others.
pub struct Contest<'a> {
    pub record: &'a Record,
    pub position: Position,
    pub played: Contender<'a>,
    pub rival: Option<Contender<'a>>,
    /// Only marked moves need a forecast, which takes a pass of the model for each rating of its curve.
    forecasted: OnceCell<Cow<'a, Record>>,
}

impl<'a> Contest<'a> {
    pub fn of(record: &'a Record) -> Option<Self> {
        let (position, played) = (record.position().ok()?, record.played_move()?);
        let by_table =
            |row: &'a MoveRecord| Contender { row, value: row.value(), line: row.line(&position) };
        let by_search = |own: &super::Variation| {
            let row = record.moves.iter().find(|row| Some(&row.uci) == own.line.first())?;
            Some(Contender { row, value: own.value, line: legal_start(&position, &own.line) })
        };
        let deeper = record
            .confirmation
            .as_ref()
            .and_then(|own| by_search(&own.played).zip(by_search(&own.rival)));
        let (played, rival) = match deeper {
            Some((played, rival)) => (played, Some(rival)),
            None => (
                by_table(played),
                record.moves.iter().find(|row| row.uci != played.uci).map(by_table),
            ),
        };
        let is_legal = |own: &Contender| !own.line.is_empty();
        (is_legal(&played) && rival.iter().all(is_legal)).then_some(Self {
            record,
            position,
            played,
            rival,
            forecasted: OnceCell::new(),
        })
    }

    /// None unless every other move is an error, and this one is not simply taking what is there.
    fn praise(&self, rival: &Contender) -> Option<Grade> {
        let (Self { record, position, played, .. }, own) = (self, self.played.line[0]);
        let is_only_move = Grade::of_error(played.value, rival.value) >= Some(Grade::Mistake);
        let stands_out = (is_only_move || points_between(played.value, rival.value) >= INACCURACY)
            && played.value >= WORST_PRAISED
            && !is_recapture(position, record.previous.as_deref(), own)
            && !(wins_at_once(position, own) && record.leads_from() == 1)
            && played.value.mate_in_moves() != Some(1);
        if !stands_out {
            return None;
        }
        let chance = self.chance().map_or(1.0, |(_, chance)| chance);
        if chance >= FEW[0] {
            is_only_move.then_some(Grade::OnlyMove)
        } else if is_only_move && chance < FEW[1] || sacrificed(position, own).is_some() {
            Some(Grade::Brilliant)
        } else {
            Some(Grade::Excellent)
        }
    }

    /// With the record's own forecast, or else the embedded model's at the player's rating.
    pub fn forecasted(&self) -> &Record {
        self.forecasted.get_or_init(|| with_forecast(self.record))
    }

    fn chance(&self) -> Option<(u16, f64)> {
        let record = self.forecasted();
        Some((record.forecast.as_ref()?.rating, record.played_move()?.chance?))
    }
}

pub fn with_forecast(record: &Record) -> Cow<'_, Record> {
    let mut record = Cow::Borrowed(record);
    if record.forecast.is_none() {
        let (pool, rating) = (Pool::of(&record.tags), record.tags.rating(record.mover()));
        Model::built_in(pool).forecast(record.to_mut(), rating.unwrap_or(USUAL_RATING));
    }
    record
}

impl Verdict {
    /// None if no move was played.
    pub fn of(record: &Record) -> Option<Self> {
        let contest = Contest::of(record)?;
        let Contest { position, played, rival, .. } = &contest;
        let mut verdict = Self {
            grade: Grade::Forced,
            points_lost: 0.0,
            is_confirmed: record.confirmation.is_some(),
            fault: None,
            spoils_a_win: false,
            depth: None,
            chance: None,
            explanation: String::new(),
        };
        if let Some(rival) = rival {
            verdict.points_lost = points_between(rival.value, played.value).max(0.0);
            verdict.grade = if played.value >= rival.value { Grade::Best } else { Grade::Sound };
            let shown = |better: &Contender, worse: &Contender| {
                let is_in_table = Grade::of_error(better.row.value(), worse.row.value()).is_some()
                    || points_between(better.row.value(), worse.row.value())
                        >= points_between(better.value, worse.value) / 2.0;
                depth_of_the_point(better.row, worse.row).filter(|_| is_in_table)
            };
            if let Some(grade) = Grade::of_error(rival.value, played.value) {
                let by_table = || Fault::of(record, position, played.row, rival.row);
                verdict.fault =
                    Some(decisive_mate(rival.value, played.value).unwrap_or_else(by_table));
                verdict.spoils_a_win = spoils_a_win(rival.value, played.value);
                (verdict.grade, verdict.depth, verdict.chance) =
                    (grade, shown(rival, played), contest.chance());
            } else if let Some(grade) = contest.praise(rival) {
                let is_in_front = record.best.as_ref() == Some(&played.row.uci);
                verdict.depth = is_in_front.then(|| record.leads_from());
                (verdict.grade, verdict.chance) = (grade, contest.chance());
            }
        }
        verdict.explanation = explanation(&contest, &verdict);
        Some(verdict)
    }
}

/// Whether a move is no error, with what a deeper search found of it and of the best.
pub fn is_sound(record: &Record, row: &MoveRecord) -> bool {
    let Some(Confirmation { played, rival }) = &record.confirmation else {
        return Grade::of_error(record.moves[0].value(), row.value()).is_none();
    };
    let best = played.value.max(rival.value);
    match [played, rival].into_iter().find(|own| own.line.first() == Some(&row.uci)) {
        Some(own) => Grade::of_error(best, own.value).is_none(),
        None => Grade::of_error(best, rival.value)
            .or(Grade::of_error(record.moves[0].value(), row.value()))
            .is_none(),
    }
}

pub fn points_between(better: Centipawns, worse: Centipawns) -> f64 {
    winning_chances(better.0.into()) - winning_chances(worse.0.into())
}

/// Whether the worse of two moves misses a short mate, or allows one that the better avoids.
pub fn decisive_mate(better: Centipawns, worse: Centipawns) -> Option<Fault> {
    let is_short = |value: Centipawns, sign: i32| {
        value.mate_in_moves().is_some_and(|moves| (1..=SHORT_MATE).contains(&(sign * moves)))
    };
    if is_short(better, 1) && worse < better {
        Some(Fault::MissedMate)
    } else {
        (is_short(worse, -1) && !is_short(better, -1)).then_some(Fault::AllowedMate)
    }
}

/// As many moves of a line in UCI notation as are legal.
pub fn legal_start<'a>(start: &Position, line: impl IntoIterator<Item = &'a String>) -> Vec<Move> {
    let mut position = start.clone();
    let step =
        |uci: &String| position.read_move(uci).ok().inspect(|&step| position.play_legal(step));
    line.into_iter().map_while(step).collect()
}

/// In how many moves the side to move mates, or with a `sign` of −1 is mated.
pub fn mate(value: Centipawns, sign: i32) -> Option<i32> {
    value.mate_in_moves().map(|moves| sign * moves).filter(|&moves| moves > 0)
}
