use shakmaty::Move;

use crate::{Centipawns, Depth, Position};

/// The engine that fills a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineName {
    /// Its name and version.
    pub name: String,
    /// The start of the SHA-256 of plydepth's network. Another engine has none.
    pub net: Option<String>,
}

/// The value of every legal move of a position at every depth.
#[derive(Clone, Debug)]
pub struct Table {
    pub engine: EngineName,
    pub position: Position,
    /// The number of depths that are finished.
    pub depths: u32,
    /// The depth that was asked for, if the search ended before it.
    pub depth_asked: Option<Depth>,
    pub nodes: u64,
    /// There is a row for each legal move, and the best at the last depth comes first.
    pub rows: Vec<TableRow>,
    pub best_line: Vec<Move>,
    /// The value of the move played when it is searched as deeply as the best, or less if a table
    /// of the replies refutes it. It is there only for a review.
    /// Nothing else in a table depends on that move.
    pub played_value: Option<Centipawns>,
}

#[derive(Clone, Debug)]
pub struct TableRow {
    pub chess_move: Move,
    /// The value for the side to move at each depth from 1.
    pub values: Vec<Centipawns>,
    /// The depths at which the value is an estimate.
    pub coarse: Vec<Depth>,
    /// The moves that the search expects after this one.
    pub replies: Vec<Move>,
}

impl Table {
    /// Starts a table that has no depth yet.
    pub fn new(engine: &EngineName, position: &Position) -> Self {
        Self {
            engine: engine.clone(),
            position: position.clone(),
            depths: 0,
            depth_asked: None,
            nodes: 0,
            rows: Vec::new(),
            best_line: Vec::new(),
            played_value: None,
        }
    }

    /// Adds a finished depth. The column has each move, best first, with its value and whether that is an
    /// estimate. `nodes` counts all depths so far.
    pub fn push(&mut self, column: impl Iterator<Item = (Move, Centipawns, bool)>, nodes: u64) {
        self.depths += 1;
        self.nodes = nodes;
        let mut earlier = std::mem::take(&mut self.rows);
        for (chess_move, value, is_coarse) in column {
            let mut row = match earlier.iter().position(|row| row.chess_move == chess_move) {
                Some(index) => earlier.swap_remove(index),
                None => TableRow {
                    chess_move,
                    values: Vec::new(),
                    coarse: Vec::new(),
                    replies: Vec::new(),
                },
            };
            row.values.push(value);
            row.coarse.extend(is_coarse.then_some(Depth::clamped(self.depths)));
            self.rows.push(row);
        }
    }
}
