//! The move played beside its best rival.

use std::borrow::Cow;
use std::cell::OnceCell;

use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::INACCURACY;

use super::contender::Contender;
use super::grade::Grade;
use super::material::{is_recapture, sacrificed, sensible_plies, wins_at_least};
use super::values::points_between;
use crate::forecast::PlayerModel;
use crate::record::{Pool, Record, Variation};
use crate::{Centipawns, Position};

/// A move is hard to find if fewer than this share of players do, and brilliant if fewer than that.
pub const FEW: [f64; 2] = [0.4, 0.08];
/// A move that only loses more slowly earns no praise.
const WORST_PRAISED: Centipawns = Centipawns(-200);
/// Whom an unrated player is measured against.
pub const USUAL_RATING: u16 = 1800;

/// The move played, and the best of the others.
pub struct Contest<'a> {
    pub record: &'a Record,
    pub position: &'a Position,
    pub played: Contender<'a>,
    pub rival: Option<Contender<'a>>,
    /// Only marked moves need a forecast, which takes a pass of the model for each rating of its curve.
    forecasted: OnceCell<Cow<'a, Record>>,
}

impl<'a> Contest<'a> {
    pub fn of(record: &'a Record) -> Option<Self> {
        let played = record.played_move()?;
        let by_search = |variation: &Variation| {
            let row = record.row(*variation.line.first()?)?;
            let Variation { value, line, .. } = variation;
            let plies = sensible_plies(&record.position, line, *value);
            Some(Contender::new(row, *value, line[..plies].to_vec()))
        };
        let deeper = record.confirmation.as_ref().and_then(|confirmation| {
            by_search(&confirmation.played).zip(by_search(&confirmation.rival))
        });
        let (played, rival) = match deeper {
            Some((played, rival)) => (played, Some(rival)),
            None => (
                Contender::of(played),
                record.moves.iter().find(|row| row.uci != played.uci).map(Contender::of),
            ),
        };
        Some(Self {
            record,
            position: &record.position,
            played,
            rival,
            forecasted: OnceCell::new(),
        })
    }

    /// Praises a move if every other is an error, and it is not simply taking what is there.
    pub(super) fn praise(&self, rival: &Contender) -> Option<Grade> {
        let Self { record, position, played, .. } = self;
        let first_move = self.played.line[0];
        let is_only_move = Grade::of_error(played.value, rival.value) >= Some(Grade::Mistake);
        let stands_out = (is_only_move || points_between(played.value, rival.value) >= INACCURACY)
            && played.value >= WORST_PRAISED
            && !is_recapture(position, record.context.previous, first_move)
            && !(wins_at_least(position.chess(), first_move, 1) && record.leads_from() == 1)
            && played.value.mate_in_moves() != Some(1);
        if !stands_out {
            return None;
        }
        let chance = self.chance().map_or(1.0, |(_, chance)| chance);
        if chance >= FEW[0] {
            is_only_move.then_some(Grade::OnlyMove)
        } else if is_only_move && chance < FEW[1] || sacrificed(position, first_move).is_some() {
            Some(Grade::Brilliant)
        } else {
            Some(Grade::Excellent)
        }
    }

    /// Returns the record with its own forecast, or else with the embedded model's at the player's rating.
    pub fn forecasted(&self) -> &Record {
        self.forecasted.get_or_init(|| with_forecast(self.record))
    }

    pub(super) fn chance(&self) -> Option<(u16, f64)> {
        let record = self.forecasted();
        Some((record.forecast.as_ref()?.rating, record.played_move()?.chance?))
    }
}

pub fn with_forecast(record: &Record) -> Cow<'_, Record> {
    let mut record = Cow::Borrowed(record);
    if record.forecast.is_none() {
        let pool = Pool::of(&record.context.tags);
        let rating = record.context.tags.rating(record.mover());
        PlayerModel::built_in(pool).forecast(record.to_mut(), rating.unwrap_or(USUAL_RATING));
    }
    record
}
