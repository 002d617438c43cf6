use shakmaty::{Board, Chess, Color, Move, Position as _, Square};

use super::Placed;

/// Some moves, with the position before each and after the last.
pub struct Line<'a> {
    pub moves: &'a [Move],
    pub positions: Vec<Chess>,
    pub attacker: Color,
}

impl<'a> Line<'a> {
    pub fn new(start: &Chess, moves: &'a [Move]) -> Self {
        let mut positions = vec![start.clone()];
        for (ply, &step) in moves.iter().enumerate() {
            let mut next = positions[ply].clone();
            next.play_unchecked(step);
            positions.push(next);
        }
        Self { moves, positions, attacker: start.turn() }
    }

    pub fn before(&self, ply: usize) -> &Board {
        self.positions[ply].board()
    }

    pub fn after(&self, ply: usize) -> &Board {
        self.before(ply + 1)
    }

    /// The piece that has moved, on its new square. Castling has none.
    pub fn mover(&self, ply: usize) -> Option<Placed> {
        let step = self.moves.get(ply).filter(|step| !step.is_castle())?;
        Placed::on(self.after(ply), step.to())
    }

    /// The piece that a move captures, unless it does so en passant.
    pub fn victim(&self, ply: usize) -> Option<Placed> {
        let step = self.moves.get(ply).filter(|step| step.is_capture())?;
        Placed::on(self.before(ply), step.to())
    }

    pub fn mates(&self, ply: usize) -> bool {
        self.positions.get(ply + 1).is_some_and(Chess::is_checkmate)
    }

    /// The attacker's move, the reply and the attacker's next move, with the squares that they leave.
    pub fn three_from(&self, ply: usize) -> Option<[Step; 3]> {
        let step = |ply: usize| {
            let chess_move = self.moves.get(ply).filter(|step| !step.is_castle())?;
            Some(Step { from: chess_move.from()?, to: chess_move.to() })
        };
        Some([step(ply)?, step(ply + 1)?, step(ply + 2)?])
    }
}

#[derive(Clone, Copy)]
pub struct Step {
    pub from: Square,
    pub to: Square,
}
