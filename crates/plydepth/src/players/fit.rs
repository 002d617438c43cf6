//! Fits a model, to games or to the answers of a test.

use super::fitting::{Fit, FitOptions};
use super::sampling::check_scale;
use super::{fit_games, fit_test};
use crate::error::require;
use crate::{Error, Monitor, Settings, Source};

/// Fits a model of how players of each rating choose.
///
/// # Errors
/// If the source cannot be read or searched, mixes pools, has too few choices, or is not of the
/// prior's pool.
pub fn fit(
    source: &Source,
    settings: &Settings,
    options: &FitOptions,
    monitor: &Monitor,
) -> Result<Fit, Error> {
    check_scale(settings)?;
    let is_of_games = options.sampling.responses.is_none();
    require(is_of_games || options.prior.is_none(), "a fit with a prior", "of games")?;
    match &options.sampling.responses {
        Some(responses) => fit_test::fit((source, responses), options, monitor),
        None => fit_games::fit(options, (source, settings, monitor)),
    }
}
