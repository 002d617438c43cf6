//! A model of games that a fit goes on from.

use std::path::Path;

use plydepth_metrics::choice::Decision;

use crate::{Error, Model, Monitor};
use plydepth_core::forecast::{Origin, Thought};

pub struct Prior<'a> {
    file: &'a Path,
    model: Model,
    pub thought: Thought,
}

impl<'a> Prior<'a> {
    pub fn open(file: &'a Path) -> Result<Self, Error> {
        let model = Model::open(file)?;
        let Some(thought) = model.formula().thought() else {
            return Err(refusal(
                file,
                "a mixture over depths (format 1) cannot be a prior".to_owned(),
            ));
        };
        Ok(Self { file, thought: Thought::clone(thought), model })
    }

    /// Returns the origin of a fit that goes on from this model, before `training` new choices are
    /// added. A model of other tables is only roughly right, so it counts for no more than those.
    pub fn origin_with(&self, new: &Origin, training: usize) -> Result<Origin, Error> {
        if let Some(cause) = self.model.caveat_of_pool(new) {
            return Err(refusal(self.file, cause));
        }
        let earlier = self.model.origin();
        let most = if self.suits(new) { usize::MAX } else { training };
        Ok(Origin {
            choices: earlier.choices.min(most),
            tables: new.tables.clone(),
            ..earlier.clone()
        })
    }

    /// Whether the model was fitted with the same search and intuition as the new choices.
    pub fn suits(&self, new: &Origin) -> bool {
        self.model.origin().tables == new.tables && self.model.caveat_for(&new.tables).is_none()
    }

    /// Updates only the model of choice, in which this one counts as `earlier` choices. It gives none once
    /// cancelled.
    pub fn updated(
        &self,
        earlier: usize,
        responses: &[(&Decision, f64, usize)],
        monitor: &Monitor,
    ) -> Option<Thought> {
        let choice = self.thought.choice.updated(earlier, responses, &|| monitor.is_cancelled())?;
        Some(Thought { choice, ..self.thought.clone() })
    }
}

fn refusal(file: &Path, cause: String) -> Error {
    Error::Model { file: file.display().to_string(), cause }
}
