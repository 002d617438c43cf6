//! Criterion benchmarks of the search's parts.
#![allow(missing_docs, reason = "criterion's macros define undocumented functions")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use plydepth::metrics::{Accumulator, Parameters};
use plydepth::{Depth, Position};
use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::nnue::{Evaluator, Network};
use plydepth_engine::search::{AllMoves, Precision, Request};
use plydepth_engine::{Board, Root, with_kernel};
use plydepth_input::prelude::*;

/// Byrne–Fischer, 1956, before 11…Na4.
fn board() -> Board {
    let fen = "r2q1rk1/pp2ppbp/1np2np1/2Q3B1/3PP1b1/2N2N2/PP3PPP/3RKB1R b K - 6 11";
    Position::from_fen(fen).expect("a legal position").chess().into()
}

fn moves(criterion: &mut Criterion) {
    let board = board();
    let moves = board.legal_moves();
    criterion.bench_function("generate moves", |bencher| {
        bencher.iter(|| black_box(&board).legal_moves());
    });
    criterion.bench_function("make every move", |bencher| {
        bencher.iter(|| {
            for &next in &moves {
                black_box(black_box(&board).after(next));
            }
        });
    });
}

fn network_with<K: Kernel>(criterion: &mut Criterion, kernel: K, name: &str) {
    let board = board();
    let children: Vec<_> = board.legal_moves().into_iter().map(|next| board.after(next)).collect();
    let mut evaluator = Evaluator::new(Network::embedded(), 1);
    evaluator.reset(kernel, &board);
    criterion.bench_function(&format!("network output/{name}"), |bencher| {
        bencher.iter(|| {
            kernel.enter(
                #[inline(always)]
                || evaluator.evaluate(kernel, black_box(&board)),
            )
        });
    });
    let mut children = children.iter().cycle();
    criterion.bench_function(&format!("network update and output/{name}"), |bencher| {
        bencher.iter(|| {
            let child = children.next()?;
            kernel.enter(
                #[inline(always)]
                || {
                    evaluator.push();
                    let value = evaluator.evaluate(kernel, child);
                    evaluator.pop();
                    Some(value)
                },
            )
        });
    });
}

fn network(criterion: &mut Criterion) {
    for set in InstructionSet::available() {
        with_kernel!(set, |kernel| network_with(criterion, kernel, set.name()));
    }
}

fn search(criterion: &mut Criterion) {
    let mut search =
        AllMoves::new(&Network::embedded(), InstructionSet::best()).expect("memory for the search");
    let root = Root::new(board());
    for (depth, precision) in [(1, Precision::Exact), (8, Precision::Exact), (8, Precision::Coarse)]
    {
        let request = Request { precision, ..Request::exact(Depth::clamped(depth)) };
        criterion.bench_function(&format!("all moves/depth {depth} {precision:?}"), |bencher| {
            bencher.iter(|| search.search(&root, request, |_, _| {}));
        });
    }
}

fn accumulators(criterion: &mut Criterion) {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows: Vec<Vec<f64>> =
        (0..35).map(|_| (0..19).map(|_| rng.i32(-300..100).into()).collect()).collect();
    criterion.bench_function("measure 35 moves by 19 depths", |bencher| {
        bencher.iter(|| {
            Accumulator::from_rows(black_box(&rows), &Parameters::default())
                .map(|table| (table.measures(), table.swings()))
        });
    });
}

criterion_group!(benches, moves, network, search, accumulators);
criterion_main!(benches);
