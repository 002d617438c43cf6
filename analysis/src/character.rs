//! What a finished table says about its moves.

use plydepth_input::{Position, PositionError};
use plydepth_metrics::{Character, Parameters};
use shakmaty::{Color, Move};

use crate::{MoveRecord, Record};

#[doc(hidden)]
impl Record {
    pub fn character(&self, row: &MoveRecord) -> Option<Character> {
        let loss_at = |column| self.loss_at(row, column, &Parameters::default());
        Character::of(&(0..row.values.len()).map(loss_at).collect::<Vec<_>>())
    }

    /// The depth from which no move is ahead of the best one.
    pub fn leads_from(&self) -> usize {
        let Some(best) = self.moves.first() else { return 1 };
        let trails =
            |&column: &usize| self.moves.iter().any(|row| row.values[column] > best.values[column]);
        (0..best.values.len()).rfind(trails).map_or(1, |column| column + 2)
    }

    /// Whether the move played is worth as much as the best.
    pub fn found_best(&self) -> Option<bool> {
        Some(self.played_move()?.value() == self.moves.first()?.value())
    }

    pub fn mover(&self) -> Color {
        Color::from_white(self.fen.split_whitespace().nth(1) != Some("b"))
    }

    /// Without the game's earlier moves.
    #[allow(clippy::missing_errors_doc, reason = "a FEN that no run writes")]
    pub fn position(&self) -> Result<Position, PositionError> {
        Position::from_fen_as(&self.fen, self.chess960)
    }

    /// The best line, or the best move if there is none.
    pub fn expected_moves(&self, position: &Position) -> Vec<Move> {
        let line = if self.best_line.is_empty() { self.best.as_slice() } else { &self.best_line };
        let mut position = position.clone();
        let step =
            |uci: &String| position.read_move(uci).ok().inspect(|&step| position.play_legal(step));
        line.iter().map_while(step).collect()
    }

    /// A row for each move, best first.
    pub fn table(&self) -> Vec<Vec<f64>> {
        let row = |row: &MoveRecord| row.values.iter().map(|value| value.0.into()).collect();
        self.moves.iter().map(row).collect()
    }
}
