//! One thread's way to a table: our search or another engine, feeding the accumulators depth by depth.

use plydepth_engine::Root;
use plydepth_engine::search::{AllMoves, Request};
use plydepth_input::prelude::*;
use plydepth_metrics::Accumulator;
use shakmaty::{Move, Position as _};

use super::judge::Judge;
use super::repeats::spreads;
use super::task::Task;
use crate::review::confirmation::Confirmer;
use crate::review::practical::Prober;
use crate::uci::client::Client;
use crate::{
    Centipawns, Depth, EngineError, Error, ExternalEngine, Monitor, MoveRecord, Record, Settings,
};

const OWN_NAME: &str = concat!("plydepth ", env!("CARGO_PKG_VERSION"));

/// Enough plies to show most tactics, and few enough to keep for every move.
const REPLIES: usize = 7;

/// Hears the record so far after each depth.
pub type DepthSink<'a> = Option<&'a mut dyn FnMut(&Record)>;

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
        Ok(Self { settings, monitor, name, engine, judge, confirmer: None, prober })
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
        let mut record = self.search(task, None, on_depth)?;
        let (count, seed) = self.settings.repeats.unwrap_or_default();
        let seeds = (0..count).map(|repeat| seed.rotate_left(u32::BITS) ^ u64::from(repeat));
        let repeated: Result<Vec<_>, _> =
            seeds.map(|seed| self.search(task, Some(seed), None)).collect();
        record.repeats = spreads(&repeated?);
        if let Some(judge) = &mut self.judge {
            let judged =
                task.played.map(|played| judge.judge(&task.position, played, &self.monitor));
            record.judged = judged.transpose().map_err(failure(task, &self.monitor))?;
            record.settings.iter_mut().for_each(|own| own.judge = Some(judge.description.clone()));
        }
        if let Some(played) = task.played.filter(|_| self.settings.reviews()) {
            record.confirmation = self.confirmer()?.confirm(&task.position, played, &record);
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

    fn search(
        &mut self,
        task: &Task,
        seed: Option<u64>,
        mut on_depth: DepthSink,
    ) -> Result<Record, Error> {
        let Self { settings, monitor, name, engine, .. } = self;
        let (depth, mut table) = (settings.last_depth(), GrowingTable::new(task, settings, name));
        let mut report = |table: &GrowingTable, nodes| {
            if let Some(on_depth) = on_depth.as_mut().filter(|_| !monitor.is_cancelled()) {
                let _ = table.record(nodes).map(|record| on_depth(&record));
            }
        };
        match engine {
            Engine::Own(search) => {
                let root = Root::after(task.position.history());
                let board = root.board();
                let played =
                    task.played.filter(|_| !settings.blind).and_then(|played| board.import(played));
                let request = Request {
                    depth,
                    precision: settings.precision,
                    played,
                    order_seed: seed,
                    history_seed: seed,
                    most_nodes: settings.most_nodes(),
                };
                let mut best = None;
                let nodes =
                    search.search(&root, request, |column, nodes| {
                        best = column.first().map(|cell| cell.chess_move);
                        table.push(column.iter().map(|cell| {
                            (board.export(cell.chess_move), cell.value, cell.is_coarse)
                        }));
                        report(&table, nodes);
                    });
                monitor.check()?;
                settings.check_tablebases(monitor)?;
                let line = board.export_line(best.into_iter().flat_map(|best| search.line(best)));
                let best_line = line.into_iter().map(|step| task.position.uci(step)).collect();
                let depth_asked = (table.depth < depth.get()).then_some(depth);
                monitor.caveats(depth_asked.map(|_| {
                    format!(
                        "{}: the limit on nodes was reached after depth {}",
                        task.position.fen(),
                        table.depth
                    )
                }));
                for (row, &own) in
                    table.rows.iter_mut().zip(&table.moves).filter(|_| settings.reviews())
                {
                    let line = board.export_line(
                        board.import(own).into_iter().flat_map(|own| search.line(own)),
                    );
                    row.replies = line
                        .iter()
                        .skip(1)
                        .take(REPLIES)
                        .map(|&step| task.position.uci(step))
                        .collect();
                }
                Ok(Record { depth_asked, best_line, ..table.record(nodes)? })
            }
            Engine::External(spec, running) => {
                let failure = failure(task, monitor);
                let start = || Client::start_under(spec, &monitor.signals).map(Box::new);
                let mut client = running.take().map_or_else(start, Ok).map_err(failure)?;
                let found = client.table(&task.position, depth).map_err(failure)?;
                *running = Some(client);
                for (column, &(_, nodes)) in found.columns.iter().zip(&found.costs) {
                    table.push(
                        column.iter().map(|cell| (cell.chess_move, cell.value, cell.is_filled)),
                    );
                    report(&table, nodes);
                }
                table.record(found.nodes)
            }
        }
    }
}

/// An engine that was stopped has not failed.
fn failure(task: &Task, monitor: &Monitor) -> impl Fn(EngineError) -> Error + Copy {
    |cause| {
        monitor.check().err().unwrap_or_else(|| Error::EngineAt { fen: task.position.fen(), cause })
    }
}

/// The depths that are done.
struct GrowingTable<'a> {
    task: &'a Task,
    settings: &'a Settings,
    engine: &'a str,
    depth: u32,
    moves: Vec<Move>,
    /// In the order of `moves`.
    rows: Vec<MoveRecord>,
    /// Indices into both, best first.
    ranking: Vec<usize>,
    accumulator: Result<Accumulator, plydepth_metrics::Error>,
}

impl<'a> GrowingTable<'a> {
    fn new(task: &'a Task, settings: &'a Settings, engine: &'a str) -> Self {
        let moves = task.position.chess().legal_moves().to_vec();
        let row = |&chess_move: &Move| MoveRecord {
            uci: task.position.uci(chess_move),
            san: task.position.san(chess_move),
            values: Vec::new(),
            swing: 0.0,
            loss: 0.0,
            points_lost: 0.0,
            replies: Vec::new(),
            coarse: Vec::new(),
            chance: None,
            book: None,
        };
        let accumulator = Ok(Accumulator::new(moves.len(), &settings.measure_parameters()));
        let rows = moves.iter().map(row).collect();
        Self { task, settings, engine, depth: 0, rows, moves, ranking: Vec::new(), accumulator }
    }

    /// A finished depth, best move first: each move, its value, and whether that is an estimate.
    fn push(&mut self, column: impl Iterator<Item = (Move, Centipawns, bool)>) {
        self.depth += 1;
        self.ranking.clear();
        for (chess_move, value, is_coarse) in column {
            let index = self
                .moves
                .iter()
                .position(|&legal| legal == chess_move)
                .expect("columns hold legal moves");
            let row = &mut self.rows[index];
            row.values.push(value);
            row.coarse.extend(is_coarse.then_some(Depth::clamped(self.depth)));
            self.ranking.push(index);
        }
        let values: Vec<f64> = self.rows.iter().map(|row| f64::from(row.value().0)).collect();
        if let Ok(accumulator) = &mut self.accumulator
            && let Err(error) = accumulator.push(&values)
        {
            self.accumulator = Err(error);
        }
    }

    fn record(&self, nodes: u64) -> Result<Record, Error> {
        let Self { task, settings, engine, .. } = *self;
        let (accumulator, depth) =
            (self.accumulator.as_ref().map_err(Clone::clone)?, Depth::clamped(self.depth));
        let (swings, losses) = (
            accumulator.swings(),
            accumulator.scaled_losses(depth.get() as usize).unwrap_or_default(),
        );
        let measured = |&index: &usize| MoveRecord {
            swing: swings[index],
            loss: losses[index],
            points_lost: accumulator.points_lost()[index],
            ..self.rows[index].clone()
        };
        let moves: Vec<MoveRecord> = self.ranking.iter().map(measured).collect();
        Ok(Record {
            format_version: Record::FORMAT_VERSION,
            engine: engine.to_owned(),
            net: settings
                .engine
                .is_none()
                .then(|| settings.loaded_network().short_hash().to_owned()),
            settings: Some(settings.method()),
            fen: task.position.fen(),
            chess960: task.position.is_chess960(),
            depth,
            depth_asked: None,
            nodes,
            best: moves.first().map(|row| row.uci.clone()),
            best_line: Vec::new(),
            previous: task.position.last_move().map(|previous| task.position.uci(previous)),
            earlier: task.earlier(),
            clock: task.clock,
            repeated: task.position.earlier_occurrences() > 0,
            played: task.played.map(|played| task.position.uci(played)),
            thinking_time: task.thinking_time,
            judged: task.judged.clone(),
            novelty: task.is_novelty,
            partial_game: task.is_game_partial,
            game: task.place.map(|(game, _)| game),
            ply: task.place.map(|(_, ply)| ply),
            tags: task.tags.clone(),
            measures: accumulator.measures(),
            hazard: accumulator.hazard(),
            steady_difficulty: accumulator.steady_difficulty(),
            repeats: None,
            forecast: None,
            confirmation: None,
            practical: None,
            moves,
        })
    }
}
