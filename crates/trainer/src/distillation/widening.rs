//! Gives a network more neurons without changing its values.
//!
//! Each new pair of neurons is a copy of an old one, and takes a random share of its influence.
//! Random neurons with no influence would mostly die before they were of use.

use plydepth_engine::nnue::head::Head;
use plydepth_engine::nnue::head::integer::NEURONS;
use plydepth_engine::nnue::{MAX_WIDTH, Weights};

use super::arithmetic::COLUMNS;
use crate::Error;

pub fn check_width(width: usize) -> Result<(), Error> {
    let is_possible = (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(4 * COLUMNS);
    if is_possible { Ok(()) } else { Err(Error::Width(width)) }
}

/// # Errors
/// If no network can have this width, or this one is wider already or has an older head.
pub fn widen(network: &Weights, width: usize) -> Result<Weights, Error> {
    check_width(width)?;
    if network.width > width || !matches!(network.head, Head::Integer(_)) {
        return Err(Error::OtherShape);
    }
    let old_pairs = network.width / 2;
    let pairs = width / 2;
    let mut outputs = repeat(&network.outputs, old_pairs * NEURONS, pairs * NEURONS);
    for bucket in outputs.chunks_mut(width * NEURONS) {
        // Every bucket draws the same shares, so their weights stay alike.
        let mut rng = fastrand::Rng::with_seed(1);
        for side in bucket.chunks_mut(pairs * NEURONS) {
            for copy in old_pairs * NEURONS..side.len() {
                let original = copy % (old_pairs * NEURONS);
                side[copy] = (f32::from(side[original]) * rng.f32()).round() as i16;
                side[original] -= side[copy];
            }
        }
    }
    Ok(Weights {
        width,
        pieces: repeat(&network.pieces, old_pairs, pairs).as_slice().into(),
        relations: repeat(&network.relations, old_pairs, pairs).as_slice().into(),
        biases: repeat(&network.biases, old_pairs, pairs),
        outputs,
        ..network.clone()
    })
}

/// Makes each run of `from` numbers `to` long by starting it over.
fn repeat<T: Copy>(table: &[T], from: usize, to: usize) -> Vec<T> {
    table.chunks(from).flat_map(|run| run.iter().cycle().take(to)).copied().collect()
}
