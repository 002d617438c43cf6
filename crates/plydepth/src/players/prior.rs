//! A model of games that a fit goes on from.

use std::path::Path;

use plydepth_metrics::choice::Decision;

use super::formula::{Formula, Thought};
use super::model::Origin;
use crate::{Error, Model, Monitor};

pub struct Prior<'a> {
    file: &'a Path,
    model: Model,
    thought: Thought,
}

impl<'a> Prior<'a> {
    pub fn open(file: &'a Path) -> Result<Self, Error> {
        let model = Model::open(file)?;
        let Formula::Thought(thought) = model.formula() else {
            return Err(refusal(file, "a model of format 1 cannot be a prior".to_owned()));
        };
        Ok(Self { file, thought: Thought::clone(thought), model })
    }

    pub fn depths(&self) -> usize {
        self.model.coverage().depths
    }

    /// What it was fitted to, if that has the same pool and tables as the new choices.
    pub fn origin_like(&self, new: &Origin) -> Result<&Origin, Error> {
        let cause = self.model.caveats_on(new).next();
        cause.map_or(Ok(self.model.origin()), |cause| Err(refusal(self.file, cause)))
    }

    /// Only the model of choice changes. None once cancelled.
    pub fn updated(
        &self,
        responses: &[(&Decision, f64, usize)],
        monitor: &Monitor,
    ) -> Option<Thought> {
        let earlier = self.model.origin().choices;
        let choice = self.thought.choice.updated(earlier, responses, &|| monitor.is_cancelled())?;
        Some(Thought { choice, ..self.thought.clone() })
    }
}

fn refusal(file: &Path, cause: String) -> Error {
    Error::Model { file: file.display().to_string(), cause }
}
