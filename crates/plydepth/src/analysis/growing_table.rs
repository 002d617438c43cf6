//! A table that is filled depth by depth, and the record that it makes.

use plydepth_input::prelude::*;
use plydepth_metrics::Accumulator;
use shakmaty::{Move, Position as _};

use super::task::Task;
use crate::{Centipawns, Depth, Error, MoveRecord, Record, Settings, Tags};

/// Enough plies to show most tactics, and few enough to keep for every move.
const REPLIES: usize = 7;

/// The depths that are done.
pub struct GrowingTable<'a> {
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
    pub fn new(task: &'a Task, settings: &'a Settings, engine: &'a str) -> Self {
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
    pub fn push(&mut self, column: impl Iterator<Item = (Move, Centipawns, bool)>) {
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

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// `line` gives the best line that starts with a move.
    pub fn add_replies(&mut self, line: impl Fn(Move) -> Vec<Move>) {
        for (row, &first) in self.rows.iter_mut().zip(&self.moves) {
            let replies = line(first).into_iter().skip(1).take(REPLIES);
            row.replies = replies.map(|reply| self.task.position.uci(reply)).collect();
        }
    }

    pub fn record(&self, nodes: u64) -> Result<Record, Error> {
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
        Ok(task.completes(Record {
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
            previous: None,
            earlier: Vec::new(),
            clock: None,
            repeated: false,
            played: None,
            thinking_time: None,
            judged: None,
            novelty: false,
            partial_game: false,
            game: None,
            ply: None,
            tags: Tags::default(),
            measures: accumulator.measures(),
            hazard: accumulator.hazard(),
            steady_difficulty: accumulator.steady_difficulty(),
            repeats: None,
            forecast: None,
            confirmation: None,
            practical: None,
            moves,
        }))
    }
}
