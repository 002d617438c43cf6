//! Our tables against an external engine's, with that engine's own noise as the yardstick.

use std::time::{Duration, Instant};

use plydepth_input::prelude::*;
use serde::Serialize;

use super::agreement::{Agreement, Disagreement};
use crate::analysis::worker::Worker;
use crate::error::require;
use crate::parallel::map_in_order;
use crate::{Depth, Error, Monitor, Notice, Record, Settings, Source};
use plydepth_core::analysis::Planner;
use plydepth_core::task::Task;

const WORST_SHOWN: usize = 5;

/// The result of a cross-check.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Crosscheck {
    /// Our name and version.
    pub engine: String,
    /// The other engine's name and version.
    pub external_engine: String,
    /// The number of positions that were compared.
    pub positions: usize,
    /// The depth of both tables.
    pub depth: Depth,
    /// Ours against the external engine's.
    pub agreement: Agreement,
    /// The external engine's against its own on the colour-flipped positions.
    pub self_agreement: Agreement,
    /// Our time, on one thread.
    pub seconds: f64,
    /// The other engine's time.
    pub external_seconds: f64,
    /// The positions where it thinks least of our best move.
    pub worst: Vec<Disagreement>,
    /// Why the agreement may flatter us.
    pub caveat: Option<&'static str>,
}

impl Crosscheck {
    fn new(triples: &[Triple]) -> Option<Self> {
        let first = triples.first()?;
        let seconds =
            |side: usize| triples.iter().map(|triple| triple.times[side].as_secs_f64()).sum();
        let mut worst: Vec<_> = triples
            .iter()
            .filter_map(|triple| Disagreement::new(&triple.ours, &triple.theirs))
            .collect();
        worst.sort_by(|one, other| other.loss_to_them.total_cmp(&one.loss_to_them));
        worst.truncate(WORST_SHOWN);
        Some(Self {
            engine: first.ours.provenance.engine.clone(),
            external_engine: first.theirs.provenance.engine.clone(),
            positions: triples.len(),
            depth: first.ours.depth,
            agreement: Agreement::new(&triples.iter().map(|triple| (&triple.ours, &triple.theirs)).collect::<Vec<_>>()),
            self_agreement: Agreement::new(&triples.iter().map(|triple| (&triple.flipped, &triple.theirs)).collect::<Vec<_>>()),
            seconds: seconds(0),
            external_seconds: seconds(1),
            worst,
            caveat: first.theirs.provenance.engine.contains("Stockfish").then_some(
                "Stockfish taught plydepth's embedded network, so the two are not independent: check against another engine too.",
            ),
        })
    }
}

/// One position, analysed three times.
struct Triple {
    ours: Record,
    theirs: Record,
    /// The external engine on the colour-flipped position, with its moves flipped back.
    flipped: Record,
    times: [Duration; 2],
}

/// Compares our tables with those of the engine in `settings`, on the first `limit` positions that
/// have a choice of moves. A position on which that engine fails is left out.
///
/// # Errors
/// If the source cannot be read, there is no engine, or no position could be compared.
pub fn crosscheck(
    source: &Source,
    settings: &Settings,
    limit: usize,
    monitor: &Monitor,
) -> Result<Crosscheck, Error> {
    require(settings.engine.is_some(), "the engine to compare with", "given")?;
    let source = &source.prepare(monitor)?;
    let mut planner = Planner::new(&source.selection, None, false);
    let mut tasks = Vec::new();
    source.items(monitor, |item| {
        tasks.extend(planner.tasks(item).filter(Task::has_choice));
        Ok(tasks.len() <= limit)
    })?;
    if tasks.len() > limit {
        tasks.truncate(limit);
        monitor.notice(Notice::Limited(limit));
    }
    if tasks.is_empty() {
        return Err(Error::TooLittle(format!(
            "{}: no position has a choice of moves",
            source.name()
        )));
    }

    let ours = settings.clone().without_engine();
    let pair = |_| Ok([Worker::new(&ours, monitor)?, Worker::new(settings, monitor)?]);
    let mut workers = (0..ours.thread_count()).map(pair).collect::<Result<Vec<_>, Error>>()?;
    let work = |pair: &mut _, task| analyse(pair, &task);
    let mut triples = Vec::new();
    monitor.stage("positions", Some(tasks.len()));
    map_in_order(&mut workers, tasks.into_iter().map(Some), monitor, work, |triple| {
        monitor.step();
        match triple {
            Err(fault @ Error::EngineAt { .. }) => monitor.notice(Notice::Lost(fault)),
            triple => triples.push(triple?),
        }
        Ok::<(), Error>(())
    })?;
    Crosscheck::new(&triples)
        .ok_or_else(|| Error::TooLittle("the engine failed on every position".to_owned()))
}

fn analyse([internal, external]: &mut [Worker; 2], task: &Task) -> Result<Triple, Error> {
    let started = Instant::now();
    let ours = internal.analyse(task, None)?;
    let own_time = started.elapsed();
    let theirs = external.analyse(task, None)?;
    let times = [own_time, started.elapsed().saturating_sub(own_time)];

    let mut flipped = external.analyse(&Task::of(task.position.flipped()), None)?;
    let flip_rank = |letter: u8| {
        char::from(if letter.is_ascii_digit() { b'1' + b'8' - letter } else { letter })
    };
    for row in &mut flipped.moves {
        row.uci = row.uci.bytes().map(flip_rank).collect();
    }
    Ok(Triple { ours, theirs, flipped, times })
}
