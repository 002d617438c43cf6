//! A student learns its teacher's values, and the engine plays what it has learned.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use bytemuck::Zeroable;
use plydepth_engine::Move;
use plydepth_engine::memory::Pages;
use plydepth_engine::nnue::features::relations;
use plydepth_engine::nnue::head::{Head, integer};
use plydepth_engine::nnue::kernel::{InstructionSet, Portable};
use plydepth_engine::nnue::{Evaluator, Network, Psqt, Weights};
use plydepth_trainer::Error;
use plydepth_trainer::distillation::{Recipe, Training};

use crate::random_games::{moves, positions};

static GAMES: LazyLock<Vec<Vec<Move>>> = LazyLock::new(|| moves(2000, 1));

/// It counts the pieces of each side, and sees nothing else.
static TEACHER: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let worth = |row: usize| [if (row / 64).is_multiple_of(2) { 6400 } else { 0 }; 8];
    let pieces: Vec<_> = (0..768).map(worth).collect();
    let weights = Weights {
        width: 128,
        king_buckets: [0; 32],
        scale: 150,
        pieces: Pages::zeroed(768 * 128),
        relations: Pages::zeroed(relations::ROWS * 128),
        biases: vec![0; 128],
        outputs: vec![0; 8 * integer::NEURONS * 128],
        head: Head::Integer(vec![integer::Layers::zeroed(); 8]),
        psqt: Some(Psqt {
            pieces: pieces.as_slice().into(),
            relations: Pages::zeroed(relations::ROWS),
        }),
    };
    Arc::new(weights.into())
});

fn recipe(batches: u64) -> Recipe {
    let samples = batches * 3 * 2048;
    Recipe { width: 128, samples, fresh_shards: NonZeroUsize::MIN, rate: 0.01, hint: 0.0, seed: 1 }
}

fn training(recipe: Recipe) -> Training<'static> {
    Training::new(recipe, &GAMES, &TEACHER).unwrap()
}

/// The engine's values of positions that no walk started from.
fn values(network: Arc<Network>) -> Vec<i32> {
    let mut evaluator = Evaluator::new(network, 0);
    positions(20, 2).iter().map(|position| evaluator.reset(Portable, &position.into())).collect()
}

fn values_of(student: &mut Training) -> Vec<i32> {
    values(Network::from_bytes(&student.weights().to_bytes()).unwrap().into())
}

fn mean_distance(one: &[i32], other: &[i32]) -> u32 {
    let distances = one.iter().zip(other).map(|(one, other)| one.abs_diff(*other));
    distances.sum::<u32>() / one.len() as u32
}

#[test]
fn a_student_learns_to_count_and_a_wider_one_can_start_from_it() {
    let taught = values(TEACHER.clone());
    let mut student = training(recipe(120));
    let before = mean_distance(&values_of(&mut student), &taught);
    let first_fit = student.advance(10);
    student.advance(100);
    let last_fit = student.advance(usize::MAX);
    let learned = values_of(&mut student);
    let after = mean_distance(&learned, &taught);
    assert!(after < before / 5, "{before} {after}");
    assert!(last_fit.error() < first_fit.error() / 5.0, "{first_fit:?} {last_fit:?}");

    let mut wider = training(Recipe { width: 256, ..recipe(1) });
    assert!(wider.start_from(&student.weights()));
    assert_eq!(values_of(&mut wider), learned);
    assert!(!student.start_from(&wider.weights()) && !student.start_from(TEACHER.weights()));
}

#[test]
fn a_run_that_is_taken_up_again_on_other_threads_and_kernels_ends_as_an_unbroken_one() {
    let hinted = Recipe { hint: 0.1, ..recipe(4) };
    let mut unbroken = training(hinted);
    unbroken.advance(2);
    let checkpoint = unbroken.checkpoint();
    unbroken.advance(2);
    assert!(!training(Recipe { seed: 2, ..hinted }).restore(&checkpoint));

    let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads() + 3);
    threads.build().unwrap().install(|| {
        for instructions in InstructionSet::available() {
            let mut resumed = training(hinted);
            resumed.instructions = instructions;
            assert!(!resumed.restore(&checkpoint[..checkpoint.len() - 1]));
            assert!(resumed.restore(&checkpoint));
            resumed.advance(100);
            assert!(resumed.checkpoint() == unbroken.checkpoint(), "{instructions:?}");
        }
    });
}

#[test]
fn a_width_that_no_file_can_hold_is_refused_before_any_work() {
    for width in [0, 200, 8192] {
        let refusal = Training::new(Recipe { width, ..recipe(1) }, &GAMES, &TEACHER).err();
        assert!(matches!(refusal, Some(Error::Width(_))), "{width}");
    }
}
