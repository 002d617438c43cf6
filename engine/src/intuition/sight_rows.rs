//! The narrow rows that say how easy a move and the replies to it are to see. People overlook long moves,
//! backward ones, and lines that have only just opened. White is to move.

use super::Situation;
use super::family::{Family, families};
use super::move_rows::{DISTANCES, ENDS, MOVE_ROWS, OFFSETS, offset, reach};
use super::scene::{Scene, outcome};
use crate::board::attacks;
use crate::types::Color::{Black, White};
use crate::types::PieceKind::{Bishop, Knight, Queen, Rook};
use crate::types::{Color, Move, PieceKind, Square};

/// Only so many of the recent moves draw the eye.
const FRESH_MOVES: usize = 2;
/// A move goes down the board, along its rank or up.
const SLOPES: usize = 3;

families! { MOVE_ROWS => pub SIGHT_ROWS;
    /// A move crosses the square that a fresh move left, or lands on the way that one took.
    OPENED [FRESH_MOVES, 2, 6, 2, 3],
    /// These rows say where an enemy attacks the piece from.
    ASSAILANT [ENDS, 6, 6, DISTANCES, SLOPES],
    VICTIM [6, 6, DISTANCES, SLOPES],
    /// The piece attacks one that has just moved, or is attacked by it.
    FRESH_CONTACT [ENDS, FRESH_MOVES, 6, 6],
    FRESH_OFFSET [FRESH_MOVES, 6, OFFSETS],
    /// Each capture that the opponent then has of a piece in danger, and whether the danger is new.
    REPLY [6, 6, DISTANCES, 2],
    /// These rows count a side's safe checks before and after.
    SAFE_CHECKS [2, 4, 4],
}

/// Adds the rows of the piece on `square`, which is at one end of its move.
#[inline(always)]
pub fn of_end(
    situation: &Situation,
    scene: &Scene,
    end: usize,
    square: Square,
    rows: &mut Vec<u16>,
) {
    let kind = scene.piece(square) / 2;
    let occupied = scene.board.occupied();
    let attackers = scene.board.attackers(square, occupied);
    for enemy in attackers & scene.board.side(Black) {
        let distance = enemy.distance(square).into();
        rows.push(ASSAILANT.row([
            end,
            kind,
            scene.piece(enemy) / 2,
            distance,
            slope(square, enemy),
        ]));
    }
    let contacts = (attackers | reach(PieceKind::ALL[kind], square, occupied)) & occupied;
    for (age, &(_, landed)) in situation.recent.iter().take(FRESH_MOVES).enumerate() {
        if contacts.contains(landed) {
            rows.push(FRESH_CONTACT.row([end, age, kind, scene.piece(landed) / 2]));
        }
    }
}

#[inline(always)]
pub fn of_move(
    situation: &Situation,
    [before, after]: [&Scene; 2],
    chess_move: Move,
    exchange: usize,
    rows: &mut Vec<u16>,
) {
    let from = chess_move.from();
    let to = chess_move.landing();
    let kind = before.piece(from) / 2;
    of_end(situation, after, 1, to, rows);
    for (age, &(left, landed)) in situation.recent.iter().take(FRESH_MOVES).enumerate() {
        let crossings = [
            attacks::between(from, to).contains(left),
            attacks::between(left, landed).contains(to),
        ];
        for way in (0..crossings.len()).filter(|&way| crossings[way]) {
            rows.push(OPENED.row([
                age,
                way,
                kind,
                chess_move.is_capture().into(),
                outcome(exchange),
            ]));
        }
        rows.push(FRESH_OFFSET.row([age, kind, offset(landed, to, 7)]));
    }
    if let Some(victim) = before.board.victim(chess_move) {
        rows.push(VICTIM.row([kind, victim as usize, from.distance(to).into(), slope(from, to)]));
    }
    let board = &after.board;
    for target in after.in_danger & board.side(White) {
        let is_new = !before.in_danger.contains(target);
        for enemy in board.attackers(target, board.occupied()) & board.side(Black) {
            let [prey, hunter] = [target, enemy].map(|square| after.piece(square) / 2);
            rows.push(REPLY.row([prey, hunter, enemy.distance(target).into(), is_new.into()]));
        }
    }
    for color in Color::BOTH {
        rows.push(SAFE_CHECKS.row([
            color as usize,
            safe_checks(before, color),
            safe_checks(after, color),
        ]));
    }
}

#[inline(always)]
fn slope(from: Square, to: Square) -> usize {
    usize::from(to.rank() >= from.rank()) + usize::from(to.rank() > from.rank())
}

/// Counts the squares that the enemy does not attack, and from which a side's pieces could check.
#[inline(always)]
fn safe_checks(Scene { board, control, .. }: &Scene, color: Color) -> usize {
    let occupied = board.occupied();
    let safe = !board.side(color) & !control[!color as usize].once;
    let mut checks = 0;
    for kind in [Knight, Bishop, Rook, Queen] {
        let checking = attacks::of_piece(kind, board.king(!color), occupied) & safe;
        checks += (attacks::of_all(kind, board.pieces(color, kind), occupied) & checking).count();
    }
    checks as usize
}
