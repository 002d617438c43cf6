//! Adds the most practical move to records, fresh or saved.

use super::options::AnalysisOptions;
use crate::forecast::{Conditions, PlayerModel};
use crate::host::Observer;
use crate::record::{Practical, Record};
use crate::table::OwnSearch;
use crate::{Depth, Error};

/// So many of the best moves are tried.
const CANDIDATES: usize = 4;
/// The opponent's tables are so many plies shallower than the record's.
const SHALLOWER: u32 = 4;

/// One thread's search for practical moves. It keeps its memory for as long as the depth stays the same.
#[derive(Default)]
pub struct PracticalMoveSearch(Option<(Depth, OwnSearch)>);

impl PracticalMoveSearch {
    /// Sets the record's most practical move, if the options ask for it.
    pub fn annotate(
        &mut self,
        record: &mut Record,
        options: &AnalysisOptions,
        observer: &Observer,
    ) -> Result<(), Error> {
        let opponent = options.practical.then(|| opponent(record, options)).flatten();
        let Some((model, rating, conditions)) = opponent else { return Ok(()) };
        let depth = Depth::clamped(record.requested_depth().get().saturating_sub(SHALLOWER).max(2));
        let (_, search) = match &mut self.0 {
            Some(kept) if kept.0 == depth => kept,
            other => other.insert((depth, OwnSearch::new(&options.search.plain(depth), observer)?)),
        };
        record.practical =
            Practical::find(search, record, CANDIDATES, (model, rating), &conditions)?;
        Ok(())
    }
}

/// Returns the model and the opponent's rating: those of the options, or else of a forecast that was saved.
fn opponent<'a>(
    record: &Record,
    options: &'a AnalysisOptions,
) -> Option<(&'a PlayerModel, u16, Conditions)> {
    if let Some(forecasting) = &options.forecasting {
        let (model, [_, rating]) = forecasting.players(record, &options.conditions)?;
        return Some((model, rating, options.conditions));
    }
    let forecast = record.forecast.as_ref()?;
    let saved_checksum = &record.provenance.method.as_ref()?.model;
    let model = PlayerModel::built_in(forecast.pool?);
    let conditions = Conditions { speed: forecast.speed, ..Conditions::default() };
    let is_embedded = saved_checksum.as_ref().is_none_or(|checksum| *checksum == model.checksum());
    is_embedded.then_some((model, forecast.outcome?.opponent_rating, conditions))
}
