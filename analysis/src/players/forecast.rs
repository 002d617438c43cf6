use plydepth_metrics::choice::Item;
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use super::facts::facts;
use super::{FACT_NAMES, Model, Pool};
use crate::Record;

/// What a [`Model`] expects of a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The players' rating.
    pub rating: u16,
    /// That rating's pool; none if the model is not of chess.
    pub pool: Option<Pool>,
    /// Whether the rating is outside the range that the model was fitted on.
    pub extrapolated: bool,
    /// The chance that they play a move tied for best.
    pub chance_of_best: f64,
    /// The scaled loss that they suffer on average.
    pub expected_loss: f64,
    /// The likeliest trap, in UCI notation, if any move is one.
    pub trap: Option<String>,
    /// The chance that they play it.
    pub chance_of_trap: Option<f64>,
    /// The item-response curve: ratings, each with its chance of the best.
    pub curve: Vec<(f64, f64)>,
    /// The rating that has an even chance, within the model's reach; none unless the curve rises.
    pub difficulty_rating: Option<f64>,
    /// The curve's discrimination: the log-odds gained for each 100 points of rating.
    pub slope: f64,
}

impl Model {
    /// Sets the record's forecast and each move's chance, unless there is no move.
    pub fn forecast(&self, record: &mut Record, rating: u16) {
        let Some(item) = record.item(self.choice().depths, self.fact_names()) else { return };
        let (forecast, chances) =
            self.forecast_item(&item, rating, |option| record.moves[option].uci.clone());
        record.moves.iter_mut().zip(chances).for_each(|(row, chance)| row.chance = Some(chance));
        record.forecast = Some(forecast);
    }

    /// With each option's chance.
    #[doc(hidden)]
    pub fn forecast_item(
        &self,
        item: &Item,
        rating: u16,
        name: impl Fn(usize) -> String,
    ) -> (Forecast, Vec<f64>) {
        let outlook = self.choice().outlook(item, rating.into());
        let forecast = Forecast {
            rating,
            pool: self.origin().pool,
            extrapolated: self.caveat_at(rating).is_some(),
            chance_of_best: outlook.chance_of_best,
            expected_loss: outlook.expected_loss,
            trap: outlook.trap.map(name),
            chance_of_trap: outlook.trap.map(|trap| outlook.chances[trap]),
            curve: outlook.curve,
            difficulty_rating: outlook.difficulty,
            slope: outlook.slope,
        };
        (forecast, outlook.chances)
    }
}

impl Record {
    /// With so many depths and these facts; none if there is no move, or one that is not legal.
    #[doc(hidden)]
    pub fn item(&self, depths: usize, fact_names: &[impl AsRef<str>]) -> Option<Item> {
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
    /// A given rating is over the board unless a model says otherwise; a player's own is of the game's pool.
    pub fn new(model: Option<Model>, rating: Option<u16>) -> Self {
        Self { model: model.or_else(|| rating.map(|_| Model::embedded(Pool::default()))), rating }
    }

    /// Each way in which the model does not suit records like this one.
    pub fn caveats(&self, record: &Record) -> Vec<String> {
        let model = self.model.clone().unwrap_or_else(|| Model::embedded(Pool::default()));
        model
            .caveat(record)
            .into_iter()
            .chain(self.rating.and_then(|own| model.caveat_at(own)))
            .collect()
    }

    /// Leaves the record as it is if no rating is known.
    pub fn apply(&self, record: &mut Record) {
        if let Some(rating) = self.rating.or_else(|| record.tags.rating(record.mover())) {
            let model =
                self.model.clone().unwrap_or_else(|| Model::embedded(Pool::of(&record.tags)));
            model.forecast(record, rating);
        }
    }
}
