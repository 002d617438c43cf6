use plydepth_input::prelude::*;
use plydepth_metrics::choice::Item;
use shakmaty::uci::UciMove;

use super::facts::{FACT_NAMES, facts};
use crate::{Forecast, Model, Pool, Record};

impl Model {
    /// Sets the record's forecast and each move's chance, unless there is no move.
    pub fn forecast(&self, record: &mut Record, rating: u16) {
        let Some(item) = record.item(self.choice().depths, self.fact_names()) else { return };
        let (forecast, chances) =
            self.forecast_item(&item, rating, |option| record.moves[option].uci.clone());
        record.moves.iter_mut().zip(chances).for_each(|(row, chance)| row.chance = Some(chance));
        record.forecast = Some(forecast);
        record.update_expected_loss();
    }

    /// With each option's chance. The expected loss is left to the caller, who knows the scale.
    pub(crate) fn forecast_item(
        &self,
        item: &Item,
        rating: u16,
        name: impl Fn(usize) -> String,
    ) -> (Forecast, Vec<f64>) {
        let expected = self.choice().forecast(item, rating.into());
        let forecast = Forecast {
            rating,
            pool: self.origin().pool,
            extrapolated: self.caveat_at(rating).is_some(),
            chance_of_best: expected.chance_of_best,
            expected_loss: 0.0,
            trap: expected.trap.map(name),
            chance_of_trap: expected.trap.map(|trap| expected.chances[trap]),
            curve: expected.curve,
            difficulty_rating: expected.difficulty,
            slope: expected.slope,
        };
        (forecast, expected.chances)
    }
}

impl Record {
    /// With so many depths and these facts; none if there is no move, or one that is not legal.
    pub(crate) fn item(&self, depths: usize, fact_names: &[impl AsRef<str>]) -> Option<Item> {
        let position = self.position().ok()?;
        let last = self.previous.as_ref().and_then(|uci| uci.parse::<UciMove>().ok()?.to());
        let place = |name: &str| FACT_NAMES.iter().position(|&own| own == name);
        let places: Vec<usize> =
            fact_names.iter().filter_map(|name| place(name.as_ref())).collect();
        let of_move =
            |uci: &str| Some(facts(position.chess(), last, position.read_move(uci).ok()?));
        let all: Vec<_> = self.moves.iter().map(|row| of_move(&row.uci)).collect::<Option<_>>()?;
        let wanted = |option: usize| places.iter().map(|&place| all[option][place]).collect();
        let is_whole = self.moves.iter().all(|row| row.values.len() == self.depth.get() as usize);
        (is_whole && !all.is_empty()).then(|| Item::new(&self.table(), depths, wanted))
    }
}

/// Whose forecasts a run adds.
#[derive(Clone, Debug)]
pub struct Forecasting {
    /// None for the embedded one of each game's pool.
    pub model: Option<Model>,
    /// None for that of the player to move.
    pub rating: Option<u16>,
}

impl Forecasting {
    /// Each way in which the model does not suit records like this one.
    pub fn caveats(&self, record: &Record) -> Vec<String> {
        let model = self.model.clone().unwrap_or_else(|| Model::embedded(Pool::default()));
        model
            .caveat(record)
            .into_iter()
            .chain(self.rating.and_then(|own| model.caveat_at(own)))
            .collect()
    }

    /// The record gets no forecast if no rating is known.
    pub fn apply(&self, record: &mut Record) {
        record.forecast = None;
        record.moves.iter_mut().for_each(|row| row.chance = None);
        if let Some(rating) = self.rating.or_else(|| record.tags.rating(record.mover())) {
            let model =
                self.model.clone().unwrap_or_else(|| Model::embedded(Pool::of(&record.tags)));
            model.forecast(record, rating);
        }
    }
}
