use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use plydepth_engine::nnue::features::THREATS;
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel, Portable};
use plydepth_engine::nnue::layers::Layers;
use plydepth_engine::nnue::{Evaluator, Head, Network, NetworkError, Response, Weights};
use plydepth_engine::{Board, with_kernel};
use proptest::prelude::*;
use shakmaty::{Chess, Color, Position};

use crate::common::{cases, chess, games};

static FILES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let released = include_bytes!("../../../tests/formats/network-1.nnue");
    [plydepth_nets::DEFAULT.to_vec(), released.to_vec(), random_deep_weights().to_bytes()]
});

static NETWORKS: LazyLock<[(Weights, Arc<Network>); 3]> = LazyLock::new(|| {
    FILES
        .each_ref()
        .map(|file| (Weights::from_bytes(file).unwrap(), Network::from_bytes(file).unwrap().into()))
});

/// Of sizes that leave some neurons of each layer clipped and some not.
fn random_deep_weights() -> Weights {
    const WIDTH: usize = 128;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut draw =
        |count, bound: i16| (0..count).map(|_| rng.i16(-bound..=bound)).collect::<Vec<_>>();
    let floats: Vec<f32> = draw(8 * size_of::<Layers>() / 4, 300)
        .into_iter()
        .map(|own| f32::from(own) / 1000.0)
        .collect();
    Weights {
        width: WIDTH,
        king_buckets: std::array::from_fn(|square| square as u8 % 3),
        scale: 200,
        inputs: draw(3 * 768 * WIDTH, 20),
        biases: draw(WIDTH, 200),
        outputs: draw(8 * 16 * WIDTH, 20),
        head: Head::Deep {
            threats: draw(THREATS * WIDTH, 20).into_iter().map(|own| own as i8).collect(),
            layers: bytemuck::cast_slice(&floats).to_vec(),
        },
    }
}

/// One side's neurons as nets/README.md describes them, from scratch and with shakmaty's attacks.
fn neurons(weights: &Weights, position: &Chess, side: Color) -> Vec<i64> {
    let (board, width) = (position.board(), weights.width);
    let king = board.king_of(side).unwrap();
    let seen = |mut square: shakmaty::Square| {
        square = if side == Color::Black { square.flip_vertical() } else { square };
        (if king.file() >= shakmaty::File::E { square.flip_horizontal() } else { square }) as usize
    };
    let role = |piece: shakmaty::Piece| piece.role as usize - 1;
    let king_bucket = usize::from(weights.king_buckets[seen(king) / 8 * 4 + seen(king) % 8]);
    let (mut sums, mut threats) =
        (weights.biases.iter().map(|&bias| i64::from(bias)).collect::<Vec<_>>(), BTreeSet::new());
    for (square, piece) in board {
        let row = king_bucket * 768
            + (role(piece) * 2 + usize::from(piece.color != side)) * 64
            + seen(square);
        sums.iter_mut()
            .zip(&weights.inputs[row * width..])
            .for_each(|(sum, &own)| *sum += i64::from(own));
        for to in board.attacks_from(square) & !board.kings() {
            let target = match board.piece_at(to) {
                Some(other) => role(other) * 2 + usize::from(other.color != piece.color),
                None if to.distance(board.king_of(!piece.color).unwrap()) == 1 => 10,
                None => continue,
            };
            threats.insert(
                ((role(piece) * 11 + target) * 2 + usize::from(piece.color != side)) * 64
                    + seen(to),
            );
        }
    }
    if let Head::Deep { threats: rows, .. } = &weights.head {
        for row in threats {
            sums.iter_mut()
                .zip(&rows[row * width..])
                .for_each(|(sum, &own)| *sum += i64::from(own));
        }
    }
    sums.into_iter().map(|sum| sum.clamp(0, 255)).collect()
}

fn reference(weights: &Weights, position: &Chess) -> f64 {
    let bucket = (position.board().occupied().count() - 1) / 4;
    let sides = [position.turn(), !position.turn()].map(|side| neurons(weights, position, side));
    let outputs = weights.outputs.chunks(weights.outputs.len() / 8).nth(bucket).unwrap();
    let layers = match &weights.head {
        Head::Shallow { biases } => {
            let terms = sides
                .iter()
                .flatten()
                .zip(outputs)
                .map(|(own, &weight)| own * own * i64::from(weight));
            let sum = i64::from(biases[bucket]) * 255 + terms.sum::<i64>();
            return (sum * i64::from(weights.scale) / (255 * 255 * 64)) as f64;
        }
        Head::Deep { layers, .. } => &layers[bucket],
    };
    let pairs = sides.iter().flat_map(|own| own.iter().zip(&own[own.len() / 2..]));
    let mut first = layers.first_biases.map(f64::from);
    for ((one, other), weights) in pairs.zip(outputs.chunks(16)) {
        for (sum, &weight) in first.iter_mut().zip(weights) {
            *sum += (one * other / 512) as f64 / 127.0 * f64::from(weight) / 64.0;
        }
    }
    let mut second = layers.second_biases.map(f64::from);
    for (input, weights) in first.into_iter().chain(first.map(|own| own * own)).zip(&layers.second)
    {
        second
            .iter_mut()
            .zip(weights)
            .for_each(|(sum, &weight)| *sum += input.clamp(0.0, 1.0) * f64::from(weight));
    }
    let inputs = second.map(|own| own.max(0.0)).into_iter().chain(first).chain([1.0; 16]);
    let last = layers.last.into_iter().chain(layers.skip).chain(layers.last_biases);
    inputs.zip(last).map(|(input, weight)| input * f64::from(weight)).sum::<f64>()
        * f64::from(weights.scale)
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
    for (ply, (position, value)) in line[..moves.len()].iter().enumerate() {
        if asked >> ply & 1 == 1 {
            assert_eq!(evaluator.evaluate(kernel, &Board::from(position)), *value);
        }
        evaluator.push();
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
        let mut positions = vec![position.clone()];
        for &chess_move in &moves {
            position.play_unchecked(chess_move);
            positions.push(position.clone());
        }
        for (weights, network) in &*NETWORKS {
            let mut line = Vec::new();
            for position in &positions {
                let value = Evaluator::new(network.clone(), 0).reset(Portable, &position.into());
                let rounding = f64::from(matches!(weights.head, Head::Deep { .. }));
                prop_assert!((f64::from(value) - reference(weights, position).trunc()).abs() <= rounding);
                line.push((position.clone(), value));
            }
            for set in InstructionSet::available() {
                with_kernel!(set, |kernel| check_line(kernel, network.clone(), &line, &moves, asked));
            }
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
    for ((_, network), file) in NETWORKS.iter().zip(&*FILES) {
        let mut bytes = network.weights().to_bytes();
        assert!(bytes == *file);
        bytes[8] = 3;
        assert_eq!(Weights::from_bytes(&bytes), Err(NetworkError::Version(3)));
    }
}

#[test]
fn slopes_foretell_what_a_change_of_the_output_weights_does() {
    let board = Board::from(&chess(
        "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq - 1 5",
    ));
    for (weights, network) in &*NETWORKS {
        let mut evaluator = Evaluator::new(network.clone(), 0);
        let (mut changes, mut tuned) = (vec![0.0; weights.outputs.len()], weights.clone());
        let Response { first, slopes, .. } = evaluator.response(Portable, &board, &changes);
        let mut foretold = evaluator.reset(Portable, &board) as f32;
        let before = foretold;
        for (weight, slope) in tuned.outputs[first..].iter_mut().zip(slopes) {
            if foretold < before + 15.0 && weight.abs() < 127 {
                *weight += slope.signum() as i16 * i16::from(slope != 0.0);
                foretold += slope.abs();
            }
        }
        let after = Evaluator::new(Network::from(tuned).into(), 0).reset(Portable, &board);
        assert!(
            foretold > before + 10.0 && (after as f32 - foretold).abs() < 5.0,
            "{before} {foretold} {after}"
        );

        // A change so large that slopes mislead.
        let mut tuned = weights.clone();
        for (place, (weight, change)) in tuned.outputs.iter_mut().zip(&mut changes).enumerate() {
            let step = (place % 3) as i16 * 2 * i16::from(weight.abs() < 120);
            (*weight, *change) = (*weight + step, f32::from(step));
        }
        let foretold = before + evaluator.response(Portable, &board, &changes).change;
        let after = Evaluator::new(Network::from(tuned).into(), 0).reset(Portable, &board);
        assert!((after as f32 - foretold).abs() < 2.0, "{before} {foretold} {after}");
    }
}
