//! What a line wins or gives away, as a player would count it.

use plydepth_engine::Board;
use plydepth_engine::board::MoveList;
use plydepth_input::prelude::*;
use shakmaty::{ByRole, Color, Move, Piece, Position as _, Role, Square};

use crate::Position;

/// The far end of an engine's line is its least sure part.
const FURTHEST_PLY: usize = 10;
const PAWNS: ByRole<i32> = ByRole { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

/// The pieces that the side which starts a line has gained on the other, once the captures stop.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gain {
    pieces: ByRole<i32>,
    /// How many plies it takes.
    pub plies: usize,
}

impl Gain {
    pub fn of(start: &Position, line: &[Move]) -> Self {
        let (mut now, mut settled) = (Self::default(), Self::default());
        let mut position = start.clone();
        for (ply, &step) in line.iter().enumerate().take(FURTHEST_PLY) {
            let sign = if ply % 2 == 0 { 1 } else { -1 };
            step.capture().inspect(|&role| *now.pieces.get_mut(role) += sign);
            if let Some(role) = step.promotion() {
                *now.pieces.get_mut(role) += sign;
                now.pieces.pawn -= sign;
            }
            if step.is_capture() || step.is_promotion() {
                now.plies = ply + 1;
            }
            let takes = |own: &Move| own.is_capture() || own.is_promotion();
            let is_pending = line[ply + 1..].iter().take(2).any(takes)
                || position.after(&[step]).chess().is_check()
                || offered(&position, step, 0).is_some();
            position.play_legal(step);
            if !is_pending {
                settled = now;
            }
        }
        settled
    }

    pub fn pawns(self) -> i32 {
        Role::ALL.into_iter().map(|role| PAWNS.get(role) * self.pieces.get(role)).sum()
    }

    /// What the side that is ahead has won, such as "the exchange" or "a knight for a pawn".
    pub fn words(self) -> String {
        let mut pieces = self.pieces.map(|count| count * self.pawns().signum());
        let traded = if pieces.knight * pieces.bishop < 0 {
            pieces.knight.abs().min(pieces.bishop.abs())
        } else {
            0
        };
        pieces.knight -= traded * pieces.knight.signum();
        pieces.bishop -= traded * pieces.bishop.signum();
        let is_exchange = pieces.rook == 1 && pieces.knight + pieces.bishop == -1;
        if is_exchange {
            (pieces.rook, pieces.knight, pieces.bishop) = (0, 0, 0);
        }
        let named = |sign: i32| {
            let counts =
                Role::ALL.into_iter().rev().map(move |role| (role, sign * pieces.get(role)));
            counts.filter(|&(_, count)| count > 0).map(|(role, count)| counted(role, count))
        };
        let won: Vec<String> =
            is_exchange.then(|| "the exchange".to_owned()).into_iter().chain(named(1)).collect();
        let (won, given) = (won.join(" and "), named(-1).collect::<Vec<_>>().join(" and "));
        if given.is_empty() { won } else { format!("{won} for {given}") }
    }
}

/// By how many pawns' worth a side is ahead.
pub fn balance(board: &shakmaty::Board, side: Color) -> i32 {
    let worth =
        |(_, piece): (_, Piece)| PAWNS.get(piece.role) * if piece.color == side { 1 } else { -1 };
    board.iter().map(worth).sum()
}

fn counted(role: Role, count: i32) -> String {
    let name = ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1];
    match count {
        1 if role == Role::Queen => "the queen".to_owned(),
        1 => format!("a {name}"),
        2 => format!("two {name}s"),
        3 => format!("three {name}s"),
        _ => format!("{count} {name}s"),
    }
}

/// Where a move leaves more than a pawn to be taken, beyond what it took itself.
pub fn sacrificed(position: &Position, played: Move) -> Option<Square> {
    let taken = played.capture().map_or(0, |role| *PAWNS.get(role));
    offered(position, played, 100 * taken + 125)
}

/// The square of a capture that wins more than so many centipawns after a move; the move's own, if it is one.
fn offered(position: &Position, played: Move, least: i32) -> Option<Square> {
    let (board, mut captures) = (Board::from(position.after(&[played]).chess()), MoveList::new());
    board.noisy_moves(&mut captures);
    let winning =
        captures.into_iter().filter(|&own| own.is_capture() && board.see_ge(own, least + 1));
    winning.map(|own| Square::from(own.to())).max_by_key(|&square| square == played.to())
}

/// Whether it takes back on the square where the opponent has just captured.
pub fn is_recapture(position: &Position, previous: Option<&str>, played: Move) -> bool {
    let lands_there = previous.and_then(|uci| uci.get(2..4)) == Some(&played.to().to_string());
    // The fifty-move clock tells a capture from a quiet move of a piece.
    played.is_capture() && lands_there && position.chess().halfmoves() == 0
}

/// Whether the exchange that it starts wins something at once.
pub fn wins_at_once(position: &Position, played: Move) -> bool {
    let board = Board::from(position.chess());
    board.import(played).is_some_and(|own| board.see_ge(own, 1))
}

pub fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gain(before: &str, line: &str) -> (i32, String) {
        let mut position: Position = before.parse().unwrap();
        let start = position.clone();
        let step =
            |text| position.read_move(text).inspect(|&own| position.play_legal(own)).unwrap();
        let found = Gain::of(&start, &line.split(' ').map(step).collect::<Vec<_>>());
        (found.pawns(), found.words())
    }

    #[test]
    fn material_is_counted_once_the_captures_stop() {
        let elephant = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5";
        let whole = "Nxd5 Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8 e4";
        assert_eq!(gain(elephant, whole), (-2, "a knight for a pawn".to_owned()));
        // Cut where the queen is taken, and Black is about to take it back.
        assert_eq!(gain(elephant, "Nxd5 Nxd5 Bxd8 Bb4+").0, 0);
        let fork = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";
        assert_eq!(
            gain(fork, "Nc7+ Kd7 Nxa8 Kc6 h3 Kb7 h4 Kxa8 h5"),
            (2, "the exchange".to_owned())
        );
        assert_eq!(gain("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "Bxc6 dxc6 O-O"), (0, String::new()));
    }
}
