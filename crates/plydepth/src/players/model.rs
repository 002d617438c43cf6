use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use plydepth_input::Lines;
use plydepth_metrics::choice::Coverage;
use serde::{Deserialize, Serialize};

use super::formula::Formula;
use super::intuition;
use crate::{Error, Pool, Record, Speed};

const LARGEST_FILE: usize = 1 << 20;

/// What a model was fitted to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// None for tables that are not of chess.
    pub pool: Option<Pool>,
    /// Of the games.
    pub time_controls: Vec<String>,
    /// The engine, network and depth; or the unit of other tables.
    pub tables: String,
    /// How many it learned from.
    pub choices: usize,
}

#[derive(Debug, Serialize)]
struct Contents {
    format_version: u32,
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    formula: Formula,
    /// Every record of a run names it.
    #[serde(skip)]
    checksum: OnceLock<String>,
}

/// How players of each rating choose their moves.
///
/// ```
/// use plydepth::{Analyzer, Model, Pool, Position, Settings};
///
/// let position = Position::from_fen("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -")?;
/// let mut record = Analyzer::new(Settings::default())?.position(&position)?;
/// let [novice, master] = [1600, 2600].map(|rating| {
///     Model::embedded(Pool::OverTheBoard).forecast(&mut record, rating);
///     record.forecast.as_ref().map(|forecast| forecast.chance_of_best)
/// });
/// assert!(novice < master);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    contents: Arc<Contents>,
    file: Option<PathBuf>,
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.origin() == other.origin() && self.formula() == other.formula()
    }
}

impl Model {
    /// The one that comes with plydepth, fitted to its default settings.
    pub fn embedded(pool: Pool) -> Self {
        Self::built_in(pool).clone()
    }

    pub(crate) fn built_in(pool: Pool) -> &'static Self {
        static ALL: LazyLock<[Model; 3]> = LazyLock::new(|| {
            let texts = [plydepth_nets::OVER_THE_BOARD_MODEL, plydepth_nets::ONLINE_MODEL];
            let [over_the_board, online] =
                texts.map(|text| Model::parse(text).expect("the embedded models are whole"));
            let Formula::Thought(thought) = online.formula() else {
                unreachable!("the embedded models are of format 2")
            };
            let origin = Origin { pool: Some(Pool::ChessCom), ..online.origin().clone() };
            let chess_com =
                Model::new(origin, Formula::Thought(thought.in_pool(Pool::ChessCom).into()));
            [over_the_board, online, chess_com]
        });
        &ALL[pool as usize]
    }

    /// Its pool, if it is one that comes with plydepth.
    pub(crate) fn embedded_pool(&self) -> Option<Pool> {
        Arc::ptr_eq(&self.contents, &Self::built_in(self.pool()).contents).then(|| self.pool())
    }

    /// Reads one that `plydepth fit` wrote.
    ///
    /// # Errors
    /// If the file cannot be read, is no model, or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (mut lines, mut text) = (Lines::open(path.as_ref())?, String::new());
        while let Some(line) = lines.next_line()? {
            text.extend([&line, "\n"]);
            if text.len() > LARGEST_FILE {
                let cause =
                    format!("larger than the limit for a model, {} MiB", LARGEST_FILE >> 20);
                return Err(Error::Model { file: lines.name().to_owned(), cause });
            }
        }
        let model = Self::parse(&text)
            .map_err(|cause| Error::Model { file: lines.name().to_owned(), cause })?;
        Ok(Self { file: Some(path.as_ref().to_owned()), ..model })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let refusal = |cause| format!("not a whole model from `plydepth fit`: {cause}");
        let fields: serde_json::Value = serde_json::from_str(text).map_err(refusal)?;
        let formula = match fields["format_version"].as_u64() {
            Some(2) => Deserialize::deserialize(&fields).map(Formula::Thought),
            Some(version @ 3..) => {
                return Err(format!("format version {version} is newer than this release"));
            }
            Some(_) => Deserialize::deserialize(&fields).map(Formula::Mixture),
            None => Err(serde::de::Error::missing_field("format_version")),
        };
        let formula = formula.map_err(refusal)?;
        formula.check()?;
        Ok(Self::new(Origin::deserialize(&fields).map_err(refusal)?, formula))
    }

    /// Why its forecasts for a record of these settings deserve less trust, if they do.
    pub fn caveat(&self, record: &Record) -> Option<String> {
        self.caveat_for(&record.search_method())
    }

    pub(super) fn new(origin: Origin, formula: Formula) -> Self {
        let contents = Contents {
            format_version: formula.format_version(),
            origin,
            formula,
            checksum: OnceLock::new(),
        };
        Self { contents: contents.into(), file: None }
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn formula(&self) -> &Formula {
        &self.contents.formula
    }

    pub(crate) fn coverage(&self) -> Coverage {
        self.formula().coverage()
    }

    pub(crate) fn pool(&self) -> Pool {
        self.origin().pool.unwrap_or_default()
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.contents.origin
    }

    /// The JSON of its file, which [`Self::open`] reads.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&*self.contents).unwrap_or_default() + "\n"
    }

    pub(crate) fn checksum(&self) -> String {
        let of_file = || format!("{:08x}", crc32fast::hash(self.to_json().as_bytes()));
        self.contents.checksum.get_or_init(of_file).clone()
    }

    pub(crate) fn caveat_for(&self, tables: &str) -> Option<String> {
        let own = &self.origin().tables;
        let is_other = matches!(self.formula(), Formula::Thought(own) if own.intuition != *intuition::CHECKSUM);
        let of_tables =
            (own != tables).then(|| format!("the model was fitted with {own}, not with {tables}"));
        of_tables.or_else(|| {
            is_other.then(|| "the model was fitted with another network of intuition".to_owned())
        })
    }

    /// Each way in which choices of that origin are not of the kind that it was fitted to.
    pub(super) fn caveats_on(&self, other: &Origin) -> impl Iterator<Item = String> + use<> {
        self.caveat_for(&other.tables).into_iter().chain(self.caveat_of_pool(other))
    }

    pub(super) fn caveat_of_pool(&self, other: &Origin) -> Option<String> {
        let (fitted, given) = self.origin().pool.zip(other.pool)?;
        (fitted != given)
            .then(|| format!("the model is of {fitted} ratings, and the games are {given}"))
    }

    /// At one speed, or at any.
    pub(crate) fn caveat_at(&self, rating: u16, speed: Option<Speed>) -> Option<String> {
        let games = speed.map_or(String::new(), |speed| format!(" in {speed} games"));
        match self.formula().ratings(speed) {
            None => Some(format!("the model was fitted to no moves{games}")),
            Some([low, high]) => (!(low..=high).contains(&rating.into())).then(|| {
                format!("the model was fitted to ratings from {low:.0} to {high:.0}{games}, not to {rating}")
            }),
        }
    }
}
