//! Chooses the positions to label: short walks that leave real games by arbitrary legal moves.

use std::io;

use fastrand::Rng;
use plydepth_engine::Board;
use plydepth_engine::board::MoveList;
use plydepth_engine::types::MoveKind;
use shakmaty::{Chess, Move, Position};

use crate::sample::Sample;
use crate::teacher::{MOVES_PER_QUESTION, QUESTIONS_PER_ROUND, Question, Teacher};

/// One position of a game in this many starts a walk.
const START_EVERY: u32 = 4;
/// Openings repeat from game to game, so their plies start walks less often.
const OPENING_PLIES: usize = 12;
const OPENING_START_EVERY: u32 = 16;
const MOST_STEPS: u32 = 4;
/// Players resign or agree a draw early; a longer walk supplies the endings that they skip.
const STEPS_PAST_THE_END: u32 = 16;
const CAPTURES_PER_QUESTION: usize = 2;
/// Past this value a walk mostly ends and most samples are dropped.
const LOPSIDED: i16 = 600;
const KEEP_LOPSIDED_EVERY: u32 = 3;

struct Walk {
    position: Chess,
    played: Option<Move>,
    steps_left: u32,
}

/// Labels positions around `games`, each a list of moves from the standard start.
pub fn label_around<'a>(
    games: impl Iterator<Item = &'a Vec<Move>>,
    teacher: &mut Teacher,
    rng: &mut Rng,
) -> io::Result<Vec<Sample>> {
    let mut walks: Vec<Walk> = games.flat_map(|moves| starts(moves, rng)).collect();
    let mut samples = Vec::new();
    while !walks.is_empty() {
        let round = walks.split_off(walks.len().saturating_sub(QUESTIONS_PER_ROUND));
        let (steps, questions): (Vec<u32>, Vec<Question>) = round
            .into_iter()
            .filter_map(|walk| Some((walk.steps_left - 1, question(walk, rng)?)))
            .unzip();
        for (steps_left, leaves) in steps.into_iter().zip(teacher.ask(&questions)?) {
            for (rank, leaf) in leaves.into_iter().enumerate() {
                if leaf.centipawns.abs() > LOPSIDED && rng.u32(..KEEP_LOPSIDED_EVERY) != 0 {
                    continue;
                }
                if is_quiet(&leaf.position) {
                    samples.push(Sample::new(&leaf.position, leaf.centipawns));
                }
                if rank == 0 && steps_left > 0 {
                    walks.push(Walk { position: leaf.position, played: None, steps_left });
                }
            }
        }
    }
    Ok(samples)
}

fn starts(moves: &[Move], rng: &mut Rng) -> Vec<Walk> {
    let mut walks = Vec::new();
    let mut position = Chess::default();
    for (ply, &played) in moves.iter().enumerate() {
        let every = if ply < OPENING_PLIES { OPENING_START_EVERY } else { START_EVERY };
        if rng.u32(..every) == 0 {
            let steps_left = rng.u32(1..=MOST_STEPS);
            walks.push(Walk { position: position.clone(), played: Some(played), steps_left });
        }
        position.play_unchecked(played);
    }
    walks.push(Walk { position, played: None, steps_left: STEPS_PAST_THE_END });
    walks
}

/// The move played, a capture or two, and arbitrary moves for the rest.
fn question(walk: Walk, rng: &mut Rng) -> Option<Question> {
    let mut legal = walk.position.legal_moves();
    rng.shuffle(&mut legal);
    let captures =
        legal.iter().filter(|m| m.is_capture()).take(rng.usize(1..=CAPTURES_PER_QUESTION));
    let mut moves = Vec::with_capacity(MOVES_PER_QUESTION);
    for candidate in walk.played.iter().chain(captures).chain(&legal) {
        if moves.len() < MOVES_PER_QUESTION && !moves.contains(candidate) {
            moves.push(*candidate);
        }
    }
    (!moves.is_empty()).then_some(Question { position: walk.position, moves })
}

/// The teacher cuts a line short where it finds the rest in its hash table. The value then includes
/// a capture that is still to be made, which is the search's job and only noise to the network.
fn is_quiet(position: &Chess) -> bool {
    let board = Board::from(position);
    let mut noisy = MoveList::new();
    board.noisy_moves(&mut noisy);
    noisy.iter().all(|&capture| capture.kind() == MoveKind::EN_PASSANT || !board.see_ge(capture, 1))
}
