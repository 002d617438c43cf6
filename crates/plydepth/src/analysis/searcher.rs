//! One thread's way to a table: our search or another engine, feeding the accumulators depth by depth.

use plydepth_engine::Root;
use plydepth_engine::search::{AllMoves, Cell, Request};
use plydepth_input::prelude::*;

use super::growing_table::GrowingTable;
use super::judge::Judge;
use super::openings::{Key, Openings};
use super::repeats::spreads;
use super::task::Task;
use crate::review::confirmation::Confirmer;
use crate::review::practical::Prober;
use crate::uci::client::Client;
use crate::{Centipawns, EngineError, Error, ExternalEngine, Monitor, Record, Settings};

const OWN_NAME: &str = concat!("plydepth ", env!("CARGO_PKG_VERSION"));

/// Hears the record so far after each depth.
pub type DepthSink<'a> = Option<&'a mut dyn FnMut(&Record)>;

/// A table, which knows nothing of the move played.
#[derive(Clone)]
pub struct Searched {
    pub record: Record,
    /// That move's value when it is searched as deeply as the best, for a review.
    pub played_value: Option<Centipawns>,
}

/// Turns tasks into records.
pub struct Searcher {
    settings: Settings,
    monitor: Monitor,
    /// The engine's name and version.
    name: String,
    engine: Engine,
    judge: Option<Judge>,
    /// Made when a move first needs it.
    confirmer: Option<Confirmer>,
    prober: Prober,
    openings: Openings,
}

enum Engine {
    Own(AllMoves),
    /// The process is none after a fault, until it is needed again.
    External(ExternalEngine, Option<Box<Client>>),
}

impl Searcher {
    pub fn new(settings: &Settings, monitor: &Monitor) -> Result<Self, Error> {
        if settings.repeats.is_some_and(|(count, _)| count < 2 || settings.engine.is_some()) {
            return Err(Error::Repeats);
        }
        let (name, engine) = if let Some(spec) = &settings.engine {
            let client = Client::start_under(spec, &monitor.signals);
            let client = monitor.check().and(client.map_err(Error::from))?;
            (client.name().to_owned(), Engine::External(spec.clone(), Some(client.into())))
        } else {
            let search = settings.own_search(&settings.loaded_network(), monitor)?;
            (OWN_NAME.to_owned(), Engine::Own(search))
        };
        let judge = settings.judge.as_ref().map(|own| Judge::start(own, monitor)).transpose()?;
        let (settings, monitor, prober) = (settings.clone(), monitor.clone(), Prober::default());
        Ok(Self {
            settings,
            monitor,
            name,
            engine,
            judge,
            confirmer: None,
            prober,
            openings: Openings::default(),
        })
    }

    pub fn caveat(&self) -> Option<String> {
        let Engine::External(_, Some(client)) = &self.engine else { return None };
        client.grows_a_tree().then(|| {
            format!(
                "{} does not search depth by depth: its depth is a mean over a growing tree, so the columns and the measures do not mean what they do for other engines, and a search may not end",
                self.name
            )
        })
    }

    pub fn for_each_thread(settings: &Settings, monitor: &Monitor) -> Result<Vec<Self>, Error> {
        (0..settings.thread_count()).map(|_| Self::new(settings, monitor)).collect()
    }

    /// For each of our own searches.
    pub fn set_threads(&mut self, threads: usize) {
        if let Engine::Own(search) = &mut self.engine {
            search.set_threads(threads);
        }
    }

    /// If an external engine fails, the next call starts it anew.
    pub fn analyse(&mut self, task: &Task) -> Result<Record, Error> {
        self.analyse_by_depth(task, None)
    }

    pub fn analyse_by_depth(&mut self, task: &Task, on_depth: DepthSink) -> Result<Record, Error> {
        let saved = self.settings.reuse(task, &self.name)?;
        let is_saved = saved.is_some();
        let Searched { mut record, played_value } = match (saved, on_depth) {
            (Some(record), _) => Searched { record, played_value: None },
            (None, None) => self.table(task)?,
            (None, on_depth) => self.search(task, None, on_depth)?,
        };
        let (count, seed) = self.settings.repeats.unwrap_or_default();
        let seeds = (0..count).map(|repeat| seed.rotate_left(u32::BITS) ^ u64::from(repeat));
        let repeated: Result<Vec<_>, _> = seeds
            .map(|seed| self.search(task, Some(seed), None).map(|found| found.record))
            .collect();
        record.repeats = spreads(&repeated?);
        if let Some(judge) = &mut self.judge {
            let judged =
                task.played.map(|played| judge.judge(&task.position, played, &self.monitor));
            record.judged = judged.transpose().map_err(failure(task, &self.monitor))?;
            record.settings.iter_mut().for_each(|own| own.judge = Some(judge.description.clone()));
        }
        if let Some(played) = task.played.filter(|_| self.settings.reviews() && !is_saved) {
            record.confirmation =
                self.confirmer()?.confirm(&task.position, played, &record, played_value);
            self.monitor.check()?;
        }
        self.settings.annotate(&mut record, &task.position);
        self.prober.annotate(&mut record, &self.settings, &self.monitor)?;
        Ok(record)
    }

    fn confirmer(&mut self) -> Result<&mut Confirmer, Error> {
        let made = self
            .confirmer
            .take()
            .map_or_else(|| Confirmer::new(&self.settings, &self.monitor), Ok)?;
        Ok(self.confirmer.insert(made))
    }

    /// The table alone, without a review or a forecast.
    pub fn table(&mut self, task: &Task) -> Result<Searched, Error> {
        let Some(key) = Key::of(task) else { return self.search(task, None, None) };
        if let Some(known) = self.openings.get(&key, task) {
            return Ok(known);
        }
        self.search(task, None, None).inspect(|searched| self.openings.insert(key, searched))
    }

    fn search(
        &mut self,
        task: &Task,
        seed: Option<u64>,
        mut on_depth: DepthSink,
    ) -> Result<Searched, Error> {
        let Self { settings, monitor, name, engine, .. } = self;
        let mut table = GrowingTable::new(task, settings, name);
        let mut report = |table: &GrowingTable, nodes| {
            if let Some(on_depth) = on_depth.as_mut().filter(|_| !monitor.is_cancelled()) {
                let _ = table.record(nodes).map(|record| on_depth(&record));
            }
        };
        match engine {
            Engine::Own(search) => {
                let job = (&*settings, &*monitor);
                search_with_own(search, task, job, seed, table, report)
            }
            Engine::External(spec, running) => {
                let failure = failure(task, monitor);
                let start = || Client::start_under(spec, &monitor.signals).map(Box::new);
                let mut client = running.take().map_or_else(start, Ok).map_err(failure)?;
                let found = client.table(&task.position, settings.last_depth()).map_err(failure)?;
                *running = Some(client);
                for (column, &(_, nodes)) in found.columns.iter().zip(&found.costs) {
                    table.push(
                        column.iter().map(|cell| (cell.chess_move, cell.value, cell.is_filled)),
                    );
                    report(&table, nodes);
                }
                Ok(Searched { record: table.record(found.nodes)?, played_value: None })
            }
        }
    }
}

fn search_with_own(
    search: &mut AllMoves,
    task: &Task,
    (settings, monitor): (&Settings, &Monitor),
    seed: Option<u64>,
    mut table: GrowingTable,
    mut report: impl FnMut(&GrowingTable, u64),
) -> Result<Searched, Error> {
    let root = Root::after(task.position.history());
    let board = root.board();
    let request = Request {
        depth: settings.last_depth(),
        precision: settings.precision,
        spares_decided: settings.spares_decided,
        order_seed: seed,
        history_seed: seed,
        most_nodes: settings.most_nodes(),
    };
    let mut best = None;
    let nodes = search.search(&root, request, |column, nodes| {
        best = column.first().map(|cell| cell.chess_move);
        let exported = |cell: &Cell| (board.export(cell.chess_move), cell.value, cell.is_coarse);
        table.push(column.iter().map(exported));
        report(&table, nodes);
    });
    let line = |first: Option<_>| {
        board.export_line(first.into_iter().flat_map(|first| search.line(first)))
    };
    let best_line = line(best).into_iter().map(|step| task.position.uci(step)).collect();
    if settings.reviews() {
        table.add_replies(|first| line(board.import(first)));
    }
    let played = task.played.filter(|_| settings.reviews() && seed.is_none());
    let played_value = played.and_then(|played| search.value_in_full(&root, board.import(played)?));
    monitor.check()?;
    settings.check_tablebases(monitor)?;
    monitor.caveats(search.was_stopped().then(|| {
        let fen = task.position.fen();
        format!("{fen}: the limit on nodes was reached after depth {}", table.depth())
    }));
    let depth_asked = Some(request.depth).filter(|asked| table.depth() < asked.get());
    Ok(Searched { record: Record { depth_asked, best_line, ..table.record(nodes)? }, played_value })
}

/// An engine that was stopped has not failed.
fn failure(task: &Task, monitor: &Monitor) -> impl Fn(EngineError) -> Error + Copy {
    |cause| {
        monitor.check().err().unwrap_or_else(|| Error::EngineAt { fen: task.position.fen(), cause })
    }
}
