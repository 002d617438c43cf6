//! A saved record under other settings, without a new search.

use std::borrow::Cow;

use plydepth_metrics::{Accumulator, Parameters};

use super::method::Method;
use super::task::Task;
use crate::players::forecast::Forecasting;
use crate::{Depth, Error, Model, Record, Settings};

impl Settings {
    /// The task's saved table and review, if `engine` would give the same with these settings.
    pub(super) fn reuse(&self, task: &Task, engine: &str) -> Result<Option<Record>, Error> {
        let Some((saved, Some(then))) = task.saved.as_deref().map(|saved| (saved, &saved.settings))
        else {
            return Ok(None);
        };
        let now = self.method();
        let net = self.engine.is_none().then(|| self.loaded_network().short_hash().to_owned());
        let is_same = (saved.engine.as_str(), &saved.net) == (engine, &net)
            && saved.fen == task.position.fen()
            && saved.requested_depth() == self.last_depth()
            && (then.exact, then.search_revision, then.max_nodes)
                == (now.exact, now.search_revision, now.max_nodes)
            && (&then.syzygy, &then.engine_options) == (&now.syzygy, &now.engine_options)
            && (then.reviewed || !now.reviewed);
        if !is_same {
            return Ok(None);
        }
        let mut record = Record { repeats: None, forecast: None, practical: None, ..saved.clone() };
        for row in &mut record.moves {
            (row.chance, row.book) = (None, None);
            row.replies.retain(|_| now.reviewed);
        }
        record.confirmation.take_if(|_| !now.reviewed);
        if then.parameters()? != self.measure_parameters() {
            record.measure_again(&self.measure_parameters(), None)?;
        }
        Ok(Some(task.completes(Record { settings: Some(now), ..record })))
    }

    /// Makes `record` what a search with these settings would have given. A setting that was left
    /// alone stays as it was saved.
    pub(crate) fn rework(&self, record: &mut Record) -> Result<(), Error> {
        self.with_saved_players(record)?.rework_as_given(record)
    }

    /// With the model and the conditions of the record's forecast, where these settings ask for a
    /// forecast and leave those alone.
    pub(crate) fn with_saved_players(&self, record: &Record) -> Result<Cow<'_, Self>, Error> {
        let saved = record.settings.as_ref().filter(|saved| saved.rating.is_some());
        let Some((saved, forecasting)) = saved.zip(self.forecasting.as_ref()) else {
            return Ok(Cow::Borrowed(self));
        };
        // Up to revision 7 an embedded model was named by its checksum alone, as any other is.
        let of_old = record.forecast.as_ref().filter(|_| record.search_revision() < 8);
        let model = match (&forecasting.model, &saved.model) {
            (None, Some(checksum)) => {
                match saved.pool.or(of_old.and_then(|forecast| forecast.pool)) {
                    Some(pool) => Some(Model::embedded(pool)),
                    None if record.search_revision() < 8 => None,
                    None => return Err(Error::SavedModel(checksum.clone())),
                }
            }
            (given, _) => given.clone(),
        };
        Ok(Cow::Owned(Self {
            forecasting: Some(Forecasting { model, ..*forecasting }),
            conditions: self
                .conditions
                .or_described(saved.conditions.as_deref().unwrap_or_default()),
            ..self.clone()
        }))
    }

    fn rework_as_given(&self, record: &mut Record) -> Result<(), Error> {
        let (before, wanted) = (record.method(), self.method());
        if let Some(parameters) = &self.parameters {
            record.measure_again(parameters, None)?;
        }
        let saved = record.settings.clone();
        let saved =
            saved.unwrap_or_else(|| Method::default().with_parameters(&self.measure_parameters()));
        let net = self.network.as_ref().map(|(network, _)| network.short_hash());
        let is_other_engine = record.net.is_some() || wanted.engine_options != saved.engine_options;
        let needs_search = [
            self.depth
                .filter(|&depth| depth != record.requested_depth())
                .map(|depth| format!("depth {depth}")),
            (wanted.exact && !saved.exact).then(|| "an exact table".to_owned()),
            (wanted.blind && record.has_seen_the_move()).then(|| "a blind table".to_owned()),
            (wanted.syzygy.is_some() && wanted.syzygy != saved.syzygy)
                .then(|| "these tablebases".to_owned()),
            (wanted.max_nodes.is_some() && wanted.max_nodes != saved.max_nodes)
                .then(|| "another limit on nodes".to_owned()),
            net.filter(|&net| Some(net) != record.net.as_deref()).map(|net| format!("net {net}")),
            (self.engine.is_some() && is_other_engine).then(|| "another engine".to_owned()),
            (self.judge.is_some() && saved.judge.is_none()).then(|| "a judge".to_owned()),
            (wanted.repeats.is_some() && wanted.repeats != saved.repeats)
                .then(|| "repeating it".to_owned()),
        ];
        if let Some(wanted) = needs_search.into_iter().flatten().next() {
            return Err(Error::OtherSearch { saved: before, wanted });
        }
        if self.forecasting.is_some() || self.book.is_some() {
            let book = wanted.book.clone().or(saved.book.clone());
            let players = |method: &Method| {
                [&method.rating, &method.model, &method.conditions].map(Option::clone)
            };
            let keeps_players = wanted.rating.is_none() || players(&wanted) == players(&saved);
            let [rating, model, conditions] = players(if keeps_players { &saved } else { &wanted });
            let pool = if keeps_players { saved.pool } else { wanted.pool };
            let practical = wanted.practical || keeps_players && saved.practical;
            let kept = record.practical.take().filter(|_| keeps_players);
            record.settings =
                Some(Method { book, rating, model, pool, conditions, practical, ..saved });
            self.annotate(record, &record.position()?);
            record.practical = kept;
        }
        Ok(())
    }
}

impl Record {
    /// Works the measures out anew, as a search with these parameters would have; and to no more
    /// than `depth`, since a shallow table is the start of a deep one.
    pub(crate) fn measure_again(
        &mut self,
        parameters: &Parameters,
        depth: Option<Depth>,
    ) -> Result<(), Error> {
        if let Some(depth) = depth.filter(|&depth| depth < self.depth) {
            self.cut_to(depth);
        }
        let table = Accumulator::from_rows(&self.table(), parameters)?;
        let losses = table.scaled_losses(self.depth.get() as usize).unwrap_or_default();
        for ((row, swing), &loss) in self.moves.iter_mut().zip(table.swings()).zip(losses) {
            (row.swing, row.loss) = (swing, loss);
        }
        (self.measures, self.steady_difficulty) = (table.measures(), table.steady_difficulty());
        self.weigh_mistakes(&table);
        self.add_up_forecast();
        if let Some(method) = &mut self.settings {
            let again = method.clone().with_parameters(parameters);
            if again != *method {
                // Repeated searches leave no tables to measure again.
                (*method, self.repeats) = (Method { repeats: None, ..again }, None);
            }
        }
        Ok(())
    }

    fn cut_to(&mut self, depth: Depth) {
        for row in &mut self.moves {
            row.values.truncate(depth.get() as usize);
            row.coarse.retain(|&coarse| coarse <= depth);
        }
        self.moves.sort_by(|one, other| other.values.iter().rev().cmp(one.values.iter().rev()));
        self.best = self.moves.first().map(|row| row.uci.clone());
        (self.depth, self.depth_asked) = (depth, None);
        self.moves.iter_mut().for_each(|row| row.replies.clear());
        (self.confirmation, self.practical) = (None, None);
        (self.repeats, self.best_line) = (None, Vec::new());
    }
}
