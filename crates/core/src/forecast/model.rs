use std::sync::{Arc, OnceLock};

use plydepth_metrics::choice::Coverage;

use super::formula::{ModelKind, Origin};
use super::intuition::INTUITION_CHECKSUM;
use super::model_format;
use super::suitability::are_alike;
use crate::Speed;
use crate::record::{Pool, Record};

#[derive(Debug)]
struct Contents {
    origin: Origin,
    formula: ModelKind,
    /// Every record of a run names the checksum, so it is worked out only once.
    checksum: OnceLock<String>,
}

/// How players of each rating choose their moves.
#[derive(Clone, Debug)]
pub struct PlayerModel {
    contents: Arc<Contents>,
}

impl PartialEq for PlayerModel {
    fn eq(&self, other: &Self) -> bool {
        self.origin() == other.origin() && self.formula() == other.formula()
    }
}

impl PlayerModel {
    /// Returns the model that comes with plydepth, which is fitted to its default settings.
    pub fn built_in(pool: Pool) -> &'static Self {
        static ALL: [OnceLock<PlayerModel>; 3] = [const { OnceLock::new() }; 3];
        let text = match pool {
            Pool::OverTheBoard => plydepth_nets::OVER_THE_BOARD_MODEL,
            Pool::Online => plydepth_nets::ONLINE_MODEL,
            Pool::ChessCom => plydepth_nets::CHESS_COM_MODEL,
        };
        ALL[pool as usize].get_or_init(|| Self::parse(text).expect("the embedded models are whole"))
    }

    /// Returns the model's pool, if it is one that comes with plydepth.
    pub fn embedded_pool(&self) -> Option<Pool> {
        Arc::ptr_eq(&self.contents, &Self::built_in(self.pool()).contents).then(|| self.pool())
    }

    /// Reads the text that [`Self::to_json`] gives. An error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, String> {
        model_format::read(text).map(|(origin, formula)| Self::new(origin, formula))
    }

    /// Says why its forecasts for a record of these settings deserve less trust, if they do.
    pub fn caveat(&self, record: &Record) -> Option<String> {
        self.caveat_for(&record.search_method())
    }

    pub fn new(origin: Origin, formula: ModelKind) -> Self {
        Self { contents: Contents { origin, formula, checksum: OnceLock::new() }.into() }
    }

    pub fn formula(&self) -> &ModelKind {
        &self.contents.formula
    }

    pub fn coverage(&self) -> Coverage {
        self.formula().coverage()
    }

    pub fn pool(&self) -> Pool {
        self.origin().pool.unwrap_or_default()
    }

    pub fn origin(&self) -> &Origin {
        &self.contents.origin
    }

    /// Returns the text of the model's file.
    pub fn to_json(&self) -> String {
        model_format::write(self.origin(), self.formula())
    }

    pub fn checksum(&self) -> String {
        let of_file = || format!("{:08x}", crc32fast::hash(self.to_json().as_bytes()));
        self.contents.checksum.get_or_init(of_file).clone()
    }

    pub fn caveat_for(&self, tables: &str) -> Option<String> {
        let fitted_with = &self.origin().tables;
        let thought = self.formula().thought();
        if fitted_with != tables && (thought.is_none() || !are_alike(fitted_with, tables)) {
            return Some(format!("the model was fitted with {fitted_with}, not with {tables}"));
        }
        (thought?.intuition != *INTUITION_CHECKSUM)
            .then(|| "the model was fitted with another network of intuition".to_owned())
    }

    /// Returns each way in which choices of that origin are not of the kind that it was fitted to.
    pub fn caveats_on(&self, other: &Origin) -> impl Iterator<Item = String> + use<> {
        self.caveat_for(&other.tables).into_iter().chain(self.caveat_of_pool(other))
    }

    pub fn caveat_of_pool(&self, other: &Origin) -> Option<String> {
        let (fitted, given) = self.origin().pool.zip(other.pool)?;
        (fitted != given)
            .then(|| format!("the model is of {fitted} ratings, and the games are {given}"))
    }

    /// Says so if the model was not fitted to this rating, at one speed or at any.
    pub fn caveat_at(&self, rating: u16, speed: Option<Speed>) -> Option<String> {
        let games = speed.map_or(String::new(), |speed| format!(" in {speed} games"));
        match self.formula().ratings(speed) {
            None => Some(format!("the model was fitted to no moves{games}")),
            Some([low, high]) => (!(low..=high).contains(&rating.into())).then(|| {
                format!("the model was fitted to ratings from {low:.0} to {high:.0}{games}, not to {rating}")
            }),
        }
    }
}
