//! A saved record under other settings, without a new search.

use std::borrow::Cow;

use super::options::AnalysisOptions;
use crate::Error;
use crate::forecast::{Forecasting, PlayerModel};
use crate::measures::measure_again;
use crate::record::{Method, Record};

/// Before this revision an embedded model was named by its checksum alone, as any other is.
const FIRST_REVISION_NAMING_POOL: u32 = 8;

/// Makes `record` what a search with these settings would have given. A setting that was left
/// alone stays as it was saved.
pub fn rework(record: &mut Record, options: &AnalysisOptions) -> Result<(), Error> {
    let options = with_saved_players(options, record)?;
    rework_as_given(record, &options)
}

/// Returns the options with the model and the conditions of the record's forecast, where they ask for a
/// forecast and leave those alone.
pub fn with_saved_players<'a>(
    options: &'a AnalysisOptions,
    record: &Record,
) -> Result<Cow<'a, AnalysisOptions>, Error> {
    let saved = record.provenance.method.as_ref().filter(|saved| saved.rating.is_some());
    let Some((saved, forecasting)) = saved.zip(options.forecasting.as_ref()) else {
        return Ok(Cow::Borrowed(options));
    };
    let names_pool = record.search_revision() >= FIRST_REVISION_NAMING_POOL;
    let old_forecast = record.forecast.as_ref().filter(|_| !names_pool);
    let model = match (&forecasting.model, &saved.model) {
        (None, Some(checksum)) => {
            match saved.pool.or(old_forecast.and_then(|forecast| forecast.pool)) {
                Some(pool) => Some(PlayerModel::built_in(pool).clone()),
                None if !names_pool => None,
                None => return Err(Error::SavedModel(checksum.clone())),
            }
        }
        (given, _) => given.clone(),
    };
    Ok(Cow::Owned(AnalysisOptions {
        forecasting: Some(Forecasting { model, ..*forecasting }),
        conditions: options
            .conditions
            .or_described(saved.conditions.as_deref().unwrap_or_default()),
        ..options.clone()
    }))
}

fn rework_as_given(record: &mut Record, options: &AnalysisOptions) -> Result<(), Error> {
    let before = record.method();
    let wanted = options.method();
    if let Some(parameters) = &options.parameters {
        measure_again(record, parameters, None)?;
    }
    let saved = record.provenance.method.clone();
    let saved =
        saved.unwrap_or_else(|| Method::default().with_parameters(&options.measure_parameters()));
    let net = options.search.network.as_ref().map(|network| network.short_hash());
    let is_other_engine =
        record.provenance.net.is_some() || wanted.engine_options != saved.engine_options;
    let needs_search = [
        options
            .search
            .depth
            .filter(|&depth| depth != record.requested_depth())
            .map(|depth| format!("depth {depth}")),
        (wanted.exact && !saved.exact).then(|| "an exact table".to_owned()),
        (wanted.blind && record.has_seen_the_move()).then(|| "a blind table".to_owned()),
        (wanted.syzygy.is_some() && wanted.syzygy != saved.syzygy)
            .then(|| "these tablebases".to_owned()),
        (wanted.max_nodes.is_some() && wanted.max_nodes != saved.max_nodes)
            .then(|| "another limit on nodes".to_owned()),
        net.filter(|&net| Some(net) != record.provenance.net.as_deref())
            .map(|net| format!("net {net}")),
        (options.engine_options.is_some() && is_other_engine).then(|| "another engine".to_owned()),
        (options.has_judge && saved.judge.is_none()).then(|| "a judge".to_owned()),
        (wanted.repeats.is_some() && wanted.repeats != saved.repeats)
            .then(|| "repeating it".to_owned()),
    ];
    if let Some(wanted) = needs_search.into_iter().flatten().next() {
        return Err(Error::OtherSearch { saved: before, wanted });
    }
    if options.forecasting.is_some() || options.book.is_some() {
        let book = wanted.book.clone().or(saved.book.clone());
        let players = |method: &Method| {
            [&method.rating, &method.model, &method.conditions].map(Option::clone)
        };
        let keeps_players = wanted.rating.is_none() || players(&wanted) == players(&saved);
        let [rating, model, conditions] = players(if keeps_players { &saved } else { &wanted });
        let pool = if keeps_players { saved.pool } else { wanted.pool };
        let practical = wanted.practical || keeps_players && saved.practical;
        let kept = record.practical.take().filter(|_| keeps_players);
        record.provenance.method =
            Some(Method { book, rating, model, pool, conditions, practical, ..saved });
        if let Some(forecasting) = &options.forecasting {
            forecasting.apply(record, &options.conditions);
        }
        if let Some(book) = &options.book {
            book.mark_moves(record, &record.position.clone());
        }
        record.practical = kept;
    }
    Ok(())
}
