use std::sync::{Arc, LazyLock};

use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::nnue::{Evaluator, Network, NetworkError, Weights};
use plydepth_engine::{Board, with_kernel};
use proptest::prelude::*;
use shakmaty::{Chess, Color, Position};

use crate::common::{cases, games};

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::from_bytes(plydepth_nets::DEFAULT).unwrap());

/// The network as nets/README.md describes it, from scratch and in wide integers.
fn reference(position: &Chess) -> i32 {
    let Weights { width, king_buckets, scale, inputs, biases, outputs, output_biases } = &*WEIGHTS;
    let bucket = (position.board().occupied().count() - 1) / 4;
    let mut sum = i64::from(output_biases[bucket]) * 255;
    for (half, side) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let king = position.board().king_of(side).unwrap();
        let seen = |mut square: shakmaty::Square| {
            square = if side == Color::Black { square.flip_vertical() } else { square };
            if king.file() >= shakmaty::File::E { square.flip_horizontal() } else { square }
        };
        let king_bucket =
            usize::from(king_buckets[seen(king).rank() as usize * 4 + seen(king).file() as usize]);
        for neuron in 0..*width {
            let weight = |(square, piece): (shakmaty::Square, shakmaty::Piece)| {
                let piece = (piece.role as usize - 1) * 2 + usize::from(piece.color != side);
                i64::from(
                    inputs
                        [(king_bucket * 768 + piece * 64 + seen(square) as usize) * width + neuron],
                )
            };
            let total =
                i64::from(biases[neuron]) + position.board().iter().map(weight).sum::<i64>();
            sum += total.clamp(0, 255).pow(2)
                * i64::from(outputs[(bucket * 2 + half) * width + neuron]);
        }
    }
    (sum * i64::from(*scale) / (255 * 255 * 64)) as i32
}

/// Evaluates some positions on the way out, so that updates pile up, and all on the way back.
fn check_line<K: Kernel>(
    kernel: K,
    network: Arc<Network>,
    line: &[(Chess, i32)],
    moves: &[shakmaty::Move],
    asked: u64,
) {
    let mut evaluator = Evaluator::new(network, moves.len());
    evaluator.reset(kernel, &Board::from(&line[0].0));
    for (ply, &chess_move) in moves.iter().enumerate() {
        let board = Board::from(&line[ply].0);
        if asked >> ply & 1 == 1 {
            assert_eq!(evaluator.evaluate(kernel, &board), line[ply].1);
        }
        evaluator.push(&board, board.import(chess_move).unwrap());
    }
    for (position, value) in line[1..].iter().rev() {
        assert_eq!(evaluator.evaluate(kernel, &Board::from(position)), *value);
        evaluator.pop();
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn every_kernel_updates_to_the_value_from_scratch((mut position, moves) in games(60), asked: u64) {
        let mut line = vec![(position.clone(), reference(&position))];
        for &chess_move in &moves {
            position.play_unchecked(chess_move);
            line.push((position.clone(), reference(&position)));
        }
        for set in InstructionSet::available() {
            with_kernel!(set, |kernel| check_line(kernel, Network::embedded(), &line, &moves, asked));
        }
    }

    #[test]
    fn a_damaged_file_is_refused(place: prop::sample::Index, flip in 1..=255_u8) {
        let mut bytes = plydepth_nets::DEFAULT.to_vec();
        let place = place.index(bytes.len());
        prop_assert!(Weights::from_bytes(&bytes[..place]).is_err());
        bytes[place] ^= flip;
        prop_assert!(Weights::from_bytes(&bytes).is_err());
    }
}

#[test]
fn the_file_round_trips_and_names_its_version() {
    let mut bytes = WEIGHTS.to_bytes();
    assert!(bytes == plydepth_nets::DEFAULT);
    bytes[8] = 2;
    assert_eq!(Weights::from_bytes(&bytes), Err(NetworkError::Version(2)));
}
