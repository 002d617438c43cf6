use std::ops::Deref;
use std::path::{Path, PathBuf};

use plydepth_input::Lines;

use crate::{Error, PlayerModel, Pool};

const LARGEST_FILE: usize = 1 << 20;

/// A [`PlayerModel`] of how people of each rating choose their moves, with the file that it was read from.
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
    pub(crate) contents: PlayerModel,
    pub(crate) file: Option<PathBuf>,
}

impl Model {
    /// Returns the model that comes with plydepth, which is fitted to its default settings.
    pub fn embedded(pool: Pool) -> Self {
        PlayerModel::built_in(pool).clone().into()
    }

    /// Reads a file that `plydepth fit` wrote.
    ///
    /// # Errors
    /// If the file cannot be read, is no model, or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut lines = Lines::open(path.as_ref())?;
        let file = lines.name().to_owned();
        let mut text = String::new();
        while let Some(line) = lines.next_line()? {
            text.extend([&line, "\n"]);
            if text.len() > LARGEST_FILE {
                let cause =
                    format!("larger than the limit for a model, {} MiB", LARGEST_FILE >> 20);
                return Err(Error::Model { file, cause });
            }
        }
        let contents = PlayerModel::parse(&text).map_err(|cause| Error::Model { file, cause })?;
        Ok(Self { contents, file: Some(path.as_ref().to_owned()) })
    }
}

impl From<PlayerModel> for Model {
    fn from(contents: PlayerModel) -> Self {
        Self { contents, file: None }
    }
}

impl Deref for Model {
    type Target = PlayerModel;

    fn deref(&self) -> &PlayerModel {
        &self.contents
    }
}
