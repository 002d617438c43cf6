use std::sync::Arc;

use plydepth_engine::nnue::Network;
use plydepth_engine::search::{Limits, Player, Precision};
use plydepth_engine::types::Color;

use crate::all_moves::{root, table};

fn value(fen: &str) -> i32 {
    table(&root(fen, ""), 10, Precision::Coarse)[9][0].value.0
}

#[test]
fn dead_draws_are_near_zero() {
    for fen in [
        "8/8/3k4/8/8/3K4/3B4/8 w - - 0 1",
        "8/8/3k4/8/8/3K4/2NN4/8 w - - 0 1",
        "8/3r4/3k4/8/8/4K3/4R3/8 w - - 0 1",
        "8/3n4/3k4/8/8/4K3/4R3/8 w - - 0 1",
        "8/8/2rk4/8/8/4K3/4RB2/8 b - - 0 1",
        "8/2q5/3k4/8/8/4K3/5Q2/8 w - - 0 1",
        "8/8/3k4/3p4/8/3K4/3B4/8 w - - 0 1",
        // The wrong bishop, a rook pawn, and the opposition.
        "7k/8/5K1P/8/8/3B4/8/8 w - - 0 1",
        "k7/8/1K6/P7/8/8/8/8 w - - 0 1",
        "8/4k3/8/4K3/4P3/8/8/8 w - - 0 1",
        // A rook that cannot be taken, and a pawn that holds a queen.
        "k7/2Q5/1P6/8/8/8/6r1/4K3 b - - 0 1",
        "6K1/8/8/8/3Q4/8/p7/1k6 w - - 0 1",
    ] {
        assert!(value(fen).abs() <= 25, "{fen}: {}", value(fen));
    }
}

#[test]
fn their_winning_neighbours_are_wins() {
    for fen in [
        "7k/8/5K1P/8/8/4B3/8/8 w - - 0 1",
        "8/4k3/8/4K3/4P3/8/8/8 b - - 0 1",
        "8/8/8/7k/8/8/P7/K7 w - - 0 1",
        "6K1/8/8/8/4Q3/8/1p6/2k5 w - - 0 1",
        "8/8/8/1K6/3Q4/8/p7/1k6 w - - 0 1",
    ] {
        assert!(value(fen).abs() >= 300, "{fen}: {}", value(fen));
    }
}

fn white_mates_in_time(fen: &str) -> bool {
    let mut root = root(fen, "");
    let limits = Limits { nodes: Some(100_000), ..Limits::default() };
    let mut player = Player::new(&Network::embedded(), 4 << 20, 1).unwrap();
    for _ in 0..100 {
        let line = player.think(&root, &limits, &Arc::default(), &mut |_| {});
        line.first().inspect(|&&best| root.play(best));
    }
    let board = root.board();
    board.in_check() && board.legal_moves().is_empty() && board.turn() == Color::Black
}

#[test]
fn elementary_mates_are_given_within_fifty_moves() {
    for pieces in ["3QK3", "R3K3", "2B1KB2", "1BB4K", "K4BB1"] {
        assert!(white_mates_in_time(&format!("8/8/8/4k3/8/8/8/{pieces} w - - 0 1")), "{pieces}");
    }
}

#[test]
fn bishop_and_knight_mate_from_random_starts() {
    let mut rng = fastrand::Rng::with_seed(1);
    let start = || {
        let mut setup = shakmaty::Setup::empty();
        let squares = rng.choose_multiple(shakmaty::Square::ALL, 4);
        let mut letters = ['K', 'B', 'N', 'k'];
        rng.shuffle(&mut letters);
        for (square, letter) in squares.into_iter().zip(letters) {
            setup.board.set_piece_at(square, shakmaty::Piece::from_char(letter)?);
        }
        // A piece may be lost by force where the king is near it.
        let king = setup.board.king_of(shakmaty::Color::Black)?;
        let is_safe = setup.board.white().into_iter().all(|square| square.distance(king) > 2);
        let position: shakmaty::Chess = setup.position(shakmaty::CastlingMode::Standard).ok()?;
        is_safe.then(|| {
            shakmaty::fen::Fen::from_position(&position, shakmaty::EnPassantMode::Legal).to_string()
        })
    };
    let starts = std::iter::repeat_with(start).flatten().take(8);
    assert_eq!(starts.filter(|fen| !white_mates_in_time(fen)).collect::<Vec<_>>(), [""; 0]);
}
