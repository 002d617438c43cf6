use std::collections::HashSet;

use plydepth_engine::board::{MoveList, perft};
use plydepth_engine::types::{MoveKind, Square};
use plydepth_engine::{Board, Move};
use proptest::prelude::*;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position};

use crate::common::{cases, chess, games};

fn along((mut position, moves): (Chess, Vec<shakmaty::Move>), check: impl Fn(&Chess, &Board)) {
    let mut board = Board::from(&position);
    check(&position, &board);
    for chess_move in moves {
        board = board.after(board.import(chess_move).unwrap());
        position.play_unchecked(chess_move);
        check(&position, &board);
    }
}

#[test]
fn perft_matches_the_published_counts() {
    for (fen, depth, count) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
    ] {
        assert_eq!(perft(&Board::from(&chess(fen)), depth), count, "{fen}");
    }
}

#[test]
fn castling_may_not_uncover_a_check_along_the_back_rank() {
    let position = chess("4k3/8/8/8/8/8/8/qRK5 w B - 0 1");
    assert_eq!(perft(&Board::from(&position), 3), shakmaty::perft(&position, 3));
}

#[test]
fn exchanges_count_batteries_and_defended_squares() {
    for (fen, uci, gain) in [
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1", "e4d5", 100),
        ("4k3/8/2p5/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", -400),
        ("4k3/5p2/8/8/2B5/8/8/4KR2 w - - 0 1", "c4f7", 100),
        ("4k3/5p2/8/8/2B5/8/8/4K3 w - - 0 1", "c4f7", -220),
        ("7k/P7/8/8/8/8/r7/4K3 w - - 0 1", "a7a8q", -100),
    ] {
        let position = chess(fen);
        let board = Board::from(&position);
        let chess_move =
            board.import(uci.parse::<UciMove>().unwrap().to_move(&position).unwrap()).unwrap();
        assert!(board.see_ge(chess_move, gain) && !board.see_ge(chess_move, gain + 1), "{fen}");
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn moves_and_positions_equal_shakmatys(game in games(120)) {
        along(game, |position, board| {
            // Keys, checks and pins are part of the equality.
            assert_eq!(board, &Board::from(position));
            let ours = board.legal_moves();
            let exported: HashSet<_> = ours.iter().map(|&legal| board.export(legal)).collect();
            assert_eq!(exported, position.legal_moves().into_iter().collect());
            assert_eq!(ours.len(), exported.len());
            assert_eq!(board.in_check(), position.is_check());
            assert_eq!(board.is_insufficient_material(), position.is_insufficient_material());

            let mut noisy = MoveList::new();
            board.noisy_moves(&mut noisy);
            assert!(ours.iter().all(|legal| legal.is_noisy() == noisy.contains(legal)));
            assert_eq!(&board.flipped().flipped(), board);
        });
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn of_all_sixteen_bit_moves_exactly_the_generated_ones_are_legal(game in games(40)) {
        along(game, |position, board| {
            let generated = board.legal_moves();
            let any_move = |bits: u16| {
                Move::new(Square::new(bits as u8), Square::new((bits >> 6) as u8), MoveKind::from_bits_retain(bits >> 12))
            };
            let accepted: Vec<Move> = (0..=u16::MAX).map(any_move).filter(|&any| board.is_legal(any)).collect();
            assert_eq!(accepted.len(), generated.len(), "{position:?}");
            assert!(accepted.iter().all(|legal| generated.contains(legal)), "{position:?}");
        });
    }
}
