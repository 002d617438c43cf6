//! One thread's way to a table: our search or another engine, feeding the accumulators depth by depth.

use plydepth_engine::search::{AllMoves, Request};
use plydepth_engine::{Centipawns, Depth, Root};
use plydepth_metrics::Accumulator;
use plydepth_uci::client::{Engine, ExternalEngine};
use shakmaty::{Move, Position as _};

use crate::repeats::spreads;
use crate::task::Task;
use crate::{BookMark, Error, MoveRecord, Record, Settings};

const OWN_NAME: &str = concat!("plydepth ", env!("CARGO_PKG_VERSION"));

/// Turns tasks into records.
pub struct Source {
    settings: Settings,
    searcher: Searcher,
}

enum Searcher {
    Own(AllMoves),
    /// The process is none after a fault, until it is needed again.
    External(ExternalEngine, Option<Box<Engine>>),
}

impl Source {
    /// # Errors
    /// If there is no memory, or the external engine does not start.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        if settings.repeats.is_some_and(|(count, _)| count < 2 || settings.engine.is_some()) {
            return Err(Error::Repeats);
        }
        let searcher = if let Some(spec) = &settings.engine {
            Searcher::External(spec.clone(), Some(Box::new(Engine::start(spec)?)))
        } else {
            let search = AllMoves::new(settings.loaded_network(), settings.instructions);
            let mut search = search.map_err(Error::Resources)?;
            settings.signals.iter().for_each(|signals| search.set_signals(signals));
            Searcher::Own(search)
        };
        Ok(Self { settings: settings.clone(), searcher })
    }

    /// # Errors
    /// As [`Self::new`].
    pub fn for_each_thread(settings: &Settings) -> Result<Vec<Self>, Error> {
        (0..settings.thread_count()).map(|_| Self::new(settings)).collect()
    }

    /// # Errors
    /// If the external engine fails; the next call then starts it anew.
    pub fn analyse(&mut self, task: &Task) -> Result<Record, Error> {
        let mut record = self.search(task, None)?;
        let (count, seed) = self.settings.repeats.unwrap_or_default();
        let seeds = (0..count).map(|repeat| seed.rotate_left(u32::BITS) ^ u64::from(repeat));
        let repeated =
            seeds.map(|seed| self.search(task, Some(seed))).collect::<Result<Vec<_>, _>>()?;
        record.repeats = spreads(&repeated);
        if let Some(forecasting) = &self.settings.forecasting {
            forecasting.apply(&mut record);
        }
        Ok(record)
    }

    fn search(&mut self, task: &Task, disturbance: Option<u64>) -> Result<Record, Error> {
        let Settings { depth, precision, blind, .. } = self.settings;
        let order_seed = disturbance.or(self.settings.order_seed);
        let mut table = Table::new(task, &self.settings);
        match &mut self.searcher {
            Searcher::Own(search) => {
                let root = Root::after(task.position.history());
                let board = root.board();
                let played = task.played.filter(|_| !blind).and_then(|played| board.import(played));
                let mut best = None;
                let nodes = search.search(
                    &root,
                    Request { depth, precision, played, order_seed, history_seed: disturbance },
                    |column, _| {
                        best = column.first().map(|cell| cell.chess_move);
                        table.push(column.iter().map(|cell| {
                            (board.export(cell.chess_move), cell.value, cell.is_coarse)
                        }));
                    },
                );
                if search.was_stopped() {
                    return Err(Error::Stopped);
                }
                let net = Some(self.settings.network.short_hash().to_owned());
                let line = board.export_line(best.into_iter().flat_map(|best| search.line(best)));
                let best_line = line.into_iter().map(|step| task.position.uci(step)).collect();
                Ok(Record {
                    net,
                    best_line,
                    ..table.into_record(task, OWN_NAME, &self.settings, nodes)?
                })
            }
            Searcher::External(spec, running) => {
                let failure = |cause| Error::EngineAt { fen: task.position.fen(), cause };
                let start = || Engine::start(spec).map(Box::new);
                let mut engine = running.take().map_or_else(start, Ok).map_err(failure)?;
                let found = engine.table(&task.position, depth).map_err(failure)?;
                for column in &found.columns {
                    table.push(
                        column.iter().map(|cell| (cell.chess_move, cell.value, cell.is_filled)),
                    );
                }
                table.into_record(task, running.insert(engine).name(), &self.settings, found.nodes)
            }
        }
    }
}

struct Table {
    moves: Vec<Move>,
    /// In the order of `moves`.
    rows: Vec<MoveRecord>,
    /// Indices into both, best first.
    ranking: Vec<usize>,
    accumulator: Result<Accumulator, plydepth_metrics::Error>,
}

impl Table {
    fn new(task: &Task, settings: &Settings) -> Self {
        let moves = task.position.chess().legal_moves().to_vec();
        let known = settings.book.as_ref().map_or(Vec::new(), |book| book.probe(&task.position));
        let mark = |uci: &str| {
            let known = known.iter().find(|known| known.uci == uci)?;
            Some(BookMark { games: known.games, bonus: known.bonus })
        };
        let row = |&chess_move: &Move| MoveRecord {
            uci: task.position.uci(chess_move),
            san: task.position.san(chess_move),
            values: Vec::new(),
            swing: 0.0,
            loss: 0.0,
            coarse: Vec::new(),
            chance: None,
            book: mark(&task.position.uci(chess_move)),
        };
        let accumulator = Ok(Accumulator::new(moves.len(), &settings.parameters));
        Self { rows: moves.iter().map(row).collect(), moves, ranking: Vec::new(), accumulator }
    }

    /// A finished depth, best move first: each move, its value, and whether that is an estimate.
    fn push(&mut self, column: impl Iterator<Item = (Move, Centipawns, bool)>) {
        self.ranking.clear();
        for (chess_move, value, is_coarse) in column {
            let index = self
                .moves
                .iter()
                .position(|&legal| legal == chess_move)
                .expect("columns hold legal moves");
            let row = &mut self.rows[index];
            row.values.push(value);
            row.coarse.extend(is_coarse.then_some(Depth::clamped(row.values.len() as u32)));
            self.ranking.push(index);
        }
        let values: Vec<f64> = self.rows.iter().map(|row| f64::from(row.value().0)).collect();
        if let Ok(accumulator) = &mut self.accumulator
            && let Err(error) = accumulator.push(&values)
        {
            self.accumulator = Err(error);
        }
    }

    fn into_record(
        self,
        task: &Task,
        engine: &str,
        settings: &Settings,
        nodes: u64,
    ) -> Result<Record, Error> {
        let (accumulator, depth) = (self.accumulator?, settings.depth);
        let (swings, losses) = (
            accumulator.swings(),
            accumulator.scaled_losses(depth.get() as usize).unwrap_or_default(),
        );
        let measured = |&index: &usize| MoveRecord {
            swing: swings[index],
            loss: losses[index],
            ..self.rows[index].clone()
        };
        let moves: Vec<MoveRecord> = self.ranking.iter().map(measured).collect();
        Ok(Record {
            format_version: Record::FORMAT_VERSION,
            engine: engine.to_owned(),
            net: None,
            settings: Some(settings.method()),
            fen: task.position.fen(),
            chess960: task.position.is_chess960(),
            depth,
            nodes,
            best: moves.first().map(|row| row.uci.clone()),
            best_line: Vec::new(),
            previous: task.position.last_move().map(|previous| task.position.uci(previous)),
            repeated: task.position.earlier_occurrences() > 0,
            played: task.played.map(|played| task.position.uci(played)),
            thinking_time: task.thinking_time,
            novelty: task.is_novelty,
            game: task.place.map(|(game, _)| game),
            ply: task.place.map(|(_, ply)| ply),
            tags: task.tags.clone(),
            measures: accumulator.measures(),
            steady_difficulty: accumulator.steady_difficulty(),
            repeats: None,
            forecast: None,
            moves,
            game_text: task.game_text.clone(),
            shard: None,
        })
    }
}
