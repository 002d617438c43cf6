//! Among sound moves, the one that gives the opponent the most chances to go wrong.

use plydepth_input::prelude::*;
use serde::{Deserialize, Serialize};

use super::Grade;
use crate::analysis::searcher::Searcher;
use crate::analysis::task::Task;
use crate::{Conditions, Depth, Error, Model, Monitor, MoveRecord, Record, Settings};

/// So many of the best moves are tried, if they lose no more points than this.
const CANDIDATES: (usize, f64) = (4, 3.0);
/// The opponent's tables are so much shallower than the record's.
const SHALLOWER: u32 = 4;

/// The sound move after which the opponent is likeliest to make a mistake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Practical {
    /// The move, in UCI notation.
    pub uci: String,
    /// The opponent's.
    pub opponent_rating: u16,
    /// That the reply is a mistake or worse.
    pub chance_of_mistake: f64,
    /// The same after the best move.
    pub chance_after_best: f64,
    /// The likeliest such reply, in UCI notation.
    pub mistake: Option<String>,
}

/// One thread's search for practical moves.
#[derive(Default)]
pub struct Prober(Option<(Depth, Box<Searcher>)>);

impl Prober {
    /// Sets the record's, if the settings ask for it.
    pub fn annotate(
        &mut self,
        record: &mut Record,
        settings: &Settings,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let players = settings.practical.then(|| players(record, settings)).flatten();
        let Some((model, opponent, conditions)) = players else { return Ok(()) };
        let depth = Depth::clamped(record.requested_depth().get().saturating_sub(SHALLOWER).max(2));
        let searcher = match &mut self.0 {
            Some((own, searcher)) if *own == depth => searcher,
            other => {
                let plain = Settings { instructions: settings.instructions, ..Settings::default() };
                &mut other
                    .insert((
                        depth,
                        Searcher::new(&plain.depth(depth).review(false), monitor)?.into(),
                    ))
                    .1
            }
        };
        record.practical =
            Practical::find(searcher, record, CANDIDATES.0, (model, opponent), &conditions)?;
        Ok(())
    }
}

/// The model and the opponent's rating: those of the settings, or else of a forecast that was saved.
fn players<'a>(record: &Record, settings: &'a Settings) -> Option<(&'a Model, u16, Conditions)> {
    if let Some(forecasting) = &settings.forecasting {
        let (model, [_, opponent]) = forecasting.players(record, &settings.conditions)?;
        return Some((model, opponent, settings.conditions));
    }
    let (forecast, saved) = (record.forecast.as_ref()?, &record.settings.as_ref()?.model);
    let model = Model::built_in(forecast.pool?);
    let conditions = Conditions { speed: forecast.speed, ..Conditions::default() };
    saved.as_ref().is_none_or(|own| *own == model.checksum()).then_some((
        model,
        forecast.outcome?.opponent_rating,
        conditions,
    ))
}

impl Practical {
    /// None if there is no choice of sound moves. The game's history is not used, so that saved analysis gives
    /// what a direct run does.
    pub(crate) fn find(
        searcher: &mut Searcher,
        record: &Record,
        candidates: usize,
        (model, opponent_rating): (&Model, u16),
        conditions: &Conditions,
    ) -> Result<Option<Self>, Error> {
        let is_sound = |row: &&MoveRecord| {
            row.points_lost <= CANDIDATES.1
                && Grade::of_error(record.moves[0].value(), row.value()).is_none()
        };
        let sound: Vec<_> = record.moves.iter().take(candidates).take_while(is_sound).collect();
        if sound.len() < 2 {
            return Ok(None);
        }
        let mut best: Option<Self> = None;
        for row in sound {
            let mut position = record.position()?;
            position.play(&row.uci)?;
            let mut reply = searcher.analyse(&Task {
                position,
                tags: record.tags.clone(),
                ..Task::default()
            })?;
            reply.earlier = record.earlier.iter().chain(&record.previous).cloned().collect();
            model.forecast_under(
                &mut reply,
                opponent_rating,
                &Conditions { clock: None, ..*conditions },
            );
            let chance = reply.forecast.as_ref().map_or(0.0, |own| own.chance_of_mistake);
            let mistakes = reply
                .moves
                .iter()
                .filter(|own| own.points_lost >= plydepth_metrics::mistakes::MISTAKE);
            let likeliest = mistakes.max_by(|one, other| {
                one.chance.unwrap_or(0.0).total_cmp(&other.chance.unwrap_or(0.0))
            });
            if best.as_ref().is_none_or(|best| chance > best.chance_of_mistake) {
                best = Some(Self {
                    uci: row.uci.clone(),
                    opponent_rating,
                    chance_of_mistake: chance,
                    chance_after_best: best.map_or(chance, |best| best.chance_after_best),
                    mistake: likeliest.map(|own| own.uci.clone()),
                });
            }
        }
        Ok(best)
    }

    /// None unless it is worth telling of.
    pub(crate) fn sentence(&self, record: &Record) -> Option<String> {
        /// A smaller chance is no practical gain.
        const LEAST_CHANCE: f64 = 0.05;
        let position = record.position().ok().filter(|_| self.chance_of_mistake >= LEAST_CHANCE)?;
        let line =
            super::verdict::legal_start(&position, [&self.uci].into_iter().chain(&self.mistake));
        let (own, rating, chance) =
            (position.san(*line.first()?), self.opponent_rating, 100.0 * self.chance_of_mistake);
        let reply = line
            .get(1)
            .map(|&reply| format!(", most often {}", position.after(&line[..1]).san(reply)));
        let best = record.moves.first().filter(|best| best.uci != self.uci);
        let beside = best.map(|best| {
            format!(" After {} it is {:.0}%.", best.san, 100.0 * self.chance_after_best)
        });
        Some(format!(
            "The most practical move is {own}: {chance:.0}% of players rated {rating} answer with a mistake{}.{}",
            reply.unwrap_or_default(),
            beside.unwrap_or_default()
        ))
    }
}
