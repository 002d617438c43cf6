//! From a source to the choices in it.

use std::path::PathBuf;

use plydepth_input::prelude::*;
use serde::Deserialize;
use shakmaty::Color;

use super::choices::{Choices, HoldOut};
use super::exclusions::{Exclusions, Screen};
use super::responses::read_responses;
use crate::analysis::job;
use crate::analysis::table_file::TableFile;
use crate::error::require;
use crate::{Error, Model, Monitor, Pool, Settings, Source, Tags};

/// Which choices count: moves in games, or the answers to a test other than chess.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sampling {
    /// Only the games of this pool of ratings.
    pub pool: Option<Pool>,
    /// The positions that are left out.
    pub exclusions: Exclusions,
    /// A CSV of person, item, choice and perhaps rating. The source is then one file of the items' tables.
    pub responses: Option<PathBuf>,
    /// The value in those tables that counts as a pawn does; 100 by default.
    pub unit: f64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self {
            pool: None,
            exclusions: Exclusions::default(),
            responses: None,
            unit: TableFile::CENTIPAWNS,
        }
    }
}

/// What choices are gathered for.
pub enum Purpose {
    Fitting(HoldOut),
    /// With this model, or the embedded one of the games' pool.
    Rating(Option<Model>),
}

impl Sampling {
    pub(super) fn choices(
        &self,
        purpose: Purpose,
        source: &Source,
        settings: &Settings,
        monitor: &Monitor,
    ) -> Result<Choices, Error> {
        let (scale, ..) = settings.measure_parameters().parts();
        require(scale.total_cmp(&1.0).is_eq(), "the scale", "1, which every model of players has")?;
        let (hold_out, model) = match purpose {
            Purpose::Fitting(hold_out) => (Some(hold_out), None),
            Purpose::Rating(model) => (None, model),
        };
        let choices = if let Some(responses) = &self.responses {
            require(source.paths.len() == 1, "the tables of a test", "one file")?;
            require(
                hold_out.is_some() || model.is_some(),
                "the model",
                "one that was fitted to such a test",
            )?;
            read_responses(
                (&source.paths[0], self.unit),
                responses,
                model,
                hold_out.unwrap_or(HoldOut::Nothing),
            )?
        } else {
            self.moves(Choices::new(model), hold_out.is_some(), (source, settings, monitor))?
        };
        monitor.caveats(choices.caveats());
        Ok(choices)
    }

    fn moves(
        &self,
        mut choices: Choices,
        is_fitting: bool,
        job: (&Source, &Settings, &Monitor),
    ) -> Result<Choices, Error> {
        let (source, _, monitor) = job;
        let wants = |tags: &Tags, mover: Color| {
            let is_wanted = if is_fitting {
                tags.rating(mover).is_some()
            } else {
                source.selection.is_named(tags, mover)
            };
            is_wanted && self.pool.is_none_or(|pool| pool == Pool::of(tags))
        };
        let unwanted = if is_fitting {
            "unrated or of another pool"
        } else {
            "of other players or another pool"
        };
        let screen = Screen::new(self.exclusions, &wants, unwanted);
        job::records(source.read(monitor)?, job, &|task| screen.may_admit(task), |record| {
            if screen.admits(&record)? {
                choices.add(&record, !is_fitting, self.exclusions.pool_time_controls)?;
            }
            Ok(())
        })?;
        Ok(Choices { counts: Some(screen.counts()?), ..choices })
    }
}
