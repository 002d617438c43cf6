//! The teacher's first layer as a second target, beside its value.

use plydepth_engine::nnue::head::float::clip;
use plydepth_engine::nnue::head::integer::{FIRST_ONE, NEURONS, Trace};

use super::arithmetic::{Vector, round};

/// Activations are clipped at 1, so it does not matter how far past this a sum lies.
const LARGEST_HINT: f32 = 127.0 * HINT_UNIT;
const HINT_UNIT: f32 = 0.01;

/// Packs the sums of the teacher's first layer.
#[inline(always)]
pub fn hints(teacher: &Trace) -> [i8; NEURONS] {
    let mut hints = [0; NEURONS];
    for (hint, sum) in hints.iter_mut().zip(teacher.sums[0]) {
        *hint = round(clip(sum as f32 * (1.0 / FIRST_ONE as f32 / HINT_UNIT), -127.0, 127.0)) as i8;
    }
    hints
}

/// Draws the student's first layer towards the teacher's. The last two neurons stay free, since they
/// go straight to the output and must also carry what the teacher adds past its head.
#[inline(always)]
pub fn add_hints(sums: &Vector, hints: &[i8; NEURONS], weight: f32, slopes: &mut Vector) {
    for neuron in 0..NEURONS {
        let sum = sums[neuron];
        let hint = f32::from(hints[neuron]) * HINT_UNIT;
        let is_past = (hint.abs() >= LARGEST_HINT) & (sum * hint > LARGEST_HINT * LARGEST_HINT);
        let is_free = is_past | (neuron >= NEURONS - 2);
        slopes[neuron] += if is_free { 0.0 } else { weight * (sum - hint) };
    }
}
