//! A stack of accumulators, updated lazily when a position is evaluated.

use std::sync::Arc;

use super::features::{OUTPUT_BUCKETS, View, king_bucket_count, output_bucket};
use super::inputs::{Features, Inputs};
use super::kernel::{Block, Kernel, LANES, product_place};
use super::layers::FIRST;
use super::{ACTIVATION_ONE, Network, OUTPUT_ONE, PRODUCT_ONE};
use crate::board::Board;
use crate::types::Color;

/// What a step in the sum of a deep network's first layer stands for.
const FIRST_UNIT: f32 = 1.0 / (PRODUCT_ONE * OUTPUT_ONE) as f32;

/// One position of the line.
#[derive(Clone)]
struct Frame {
    inputs: Inputs,
    views: [View; 2],
    is_computed: bool,
}

/// The features that have gone, and those that have come.
type Change = [Features; 2];

pub struct Evaluator {
    network: Arc<Network>,
    frames: Box<[Frame]>,
    top: usize,
    /// The refresh cache: the last position of each view.
    cached: Box<[Inputs]>,
    /// White's and Black's for each frame, and then one for each view.
    accumulators: Box<[Block]>,
    /// The products of a deep network's pairs of neurons, as bytes.
    products: Box<[Block]>,
}

/// In centipawns.
#[derive(Default)]
pub struct Response {
    pub change: f32,
    /// The first of the output weights that the position uses.
    pub first: usize,
    /// For a further step of each of them.
    pub slopes: Vec<f32>,
}

impl Evaluator {
    /// For lines of up to `longest_line` moves.
    pub fn new(network: Arc<Network>, longest_line: usize) -> Self {
        let (frames, views) = (longest_line + 1, 4 * king_bucket_count(&network.king_buckets));
        let blank = Frame { inputs: Inputs::NONE, views: Default::default(), is_computed: false };
        Self {
            frames: vec![blank; frames].into(),
            top: 0,
            cached: vec![Inputs::NONE; views].into(),
            accumulators: network.biases.repeat(2 * frames + views).into(),
            products: vec![Block::default(); network.blocks / 2].into(),
            network,
        }
    }

    /// Starts a new line from `board`, and gives its value.
    pub fn reset<K: Kernel>(&mut self, kernel: K, board: &Board) -> i32 {
        (self.top, self.frames[0].is_computed) = (0, false);
        self.evaluate(kernel, board)
    }

    /// Notes that a move is made.
    #[inline(always)]
    pub fn push(&mut self) {
        self.top += 1;
        self.frames[self.top].is_computed = false;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The value in centipawns for the side to move in `board`, the line's last position.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, kernel: K, board: &Board) -> i32 {
        kernel.enter(
            #[inline(always)]
            move || {
                if !self.frames[self.top].is_computed {
                    self.update(kernel, board);
                }
                let bucket = output_bucket(board.occupied().count());
                if self.network.is_deep() {
                    let sums = self.first_layer(kernel, board.turn(), bucket);
                    self.deep_output(kernel, sums, bucket) as i32
                } else {
                    self.shallow_output(kernel, board.turn(), bucket)
                }
            },
        )
    }

    /// How the value of `board` responds once `changes` are added to the output weights.
    pub fn response<K: Kernel>(&mut self, kernel: K, board: &Board, changes: &[f32]) -> Response {
        const NUDGE: f32 = 1.0 / 64.0;
        self.reset(kernel, board);
        let bucket = output_bucket(board.occupied().count());
        let first = bucket * changes.len() / OUTPUT_BUCKETS;
        if !self.network.is_deep() {
            let unit = self.network.scale as f32
                / f32::from(OUTPUT_ONE)
                / f32::from(ACTIVATION_ONE).powi(2);
            let sides = [board.turn(), !board.turn()].map(|side| self.accumulator(side));
            let neurons = sides.into_iter().flatten().flat_map(|block| block.0);
            let slopes: Vec<f32> =
                neurons.map(|own| unit * f32::from(own.clamp(0, ACTIVATION_ONE)).powi(2)).collect();
            let change = slopes.iter().zip(&changes[first..]).map(|(slope, by)| slope * by).sum();
            return Response { change, first, slopes };
        }
        // The later layers bend within a few steps, so slopes are taken where the changes lead.
        let mut sums = self.first_layer(kernel, board.turn(), bucket);
        let before = self.deep_output(kernel, sums, bucket);
        let bytes: &[u8] = bytemuck::cast_slice(&self.products);
        let products =
            (0..bytes.len()).map(|pair| f32::from(bytes[product_place(pair)]) * FIRST_UNIT);
        for (product, changes) in products.clone().zip(changes[first..].chunks(FIRST)) {
            sums.iter_mut().zip(changes).for_each(|(sum, by)| *sum += product * by);
        }
        let after = self.deep_output(kernel, sums, bucket);
        let by_neuron: [f32; FIRST] = std::array::from_fn(|neuron| {
            let mut nudged = sums;
            nudged[neuron] += NUDGE;
            (self.deep_output(kernel, nudged, bucket) - after) / NUDGE
        });
        let slopes = products.flat_map(|product| by_neuron.map(|slope| slope * product)).collect();
        Response { change: after - before, first, slopes }
    }

    #[inline(always)]
    fn accumulator(&self, color: Color) -> &[Block] {
        let blocks = self.network.blocks;
        &self.accumulators[(self.top * 2 + color as usize) * blocks..][..blocks]
    }

    #[inline(always)]
    fn shallow_output<K: Kernel>(&self, kernel: K, turn: Color, bucket: usize) -> i32 {
        let (network, blocks) = (&*self.network, self.network.blocks);
        let (ours, theirs) = network.outputs[bucket * 2 * blocks..][..2 * blocks].split_at(blocks);
        let sum = kernel
            .activate(self.accumulator(turn), ours)
            .wrapping_add(kernel.activate(self.accumulator(!turn), theirs));
        let one = i64::from(ACTIVATION_ONE);
        let output = i64::from(sum) + i64::from(network.output_biases[bucket]) * one;
        (output * i64::from(network.scale) / (one * one * i64::from(OUTPUT_ONE))) as i32
    }

    #[inline(always)]
    fn first_layer<K: Kernel>(&mut self, kernel: K, turn: Color, bucket: usize) -> [f32; FIRST] {
        let blocks = self.network.blocks;
        let (ours, theirs) = self.products.split_at_mut(blocks / 4);
        for (side, products) in [(turn, ours), (!turn, theirs)] {
            let accumulator =
                &self.accumulators[(self.top * 2 + side as usize) * blocks..][..blocks];
            kernel.multiply_halves(accumulator, ACTIVATION_ONE, products);
        }
        let size = self.products.len() * FIRST;
        let sums = kernel.dense(&self.products, &self.network.outputs[bucket * size..][..size]);
        let mut floats = [0.0; FIRST];
        for (float, sum) in floats.iter_mut().zip(sums) {
            *float = sum as f32 * FIRST_UNIT;
        }
        floats
    }

    #[inline(always)]
    fn deep_output<K: Kernel>(&self, kernel: K, sums: [f32; FIRST], bucket: usize) -> f32 {
        self.network.layers[bucket].0.output(kernel, sums) * self.network.scale as f32
    }

    /// From the nearest position of the line that was evaluated.
    #[inline(always)]
    fn update<K: Kernel>(&mut self, kernel: K, board: &Board) {
        let (network, top) = (&*self.network, self.top);
        let (earlier, later) = self.frames.split_at_mut(top);
        let frame = &mut later[0];
        frame.is_computed = true;
        frame.inputs.place(board);
        if network.is_deep() {
            frame.inputs.find_threats();
        }
        let known = earlier.iter().rposition(|frame| frame.is_computed);
        let mut change = Change::default();
        if let Some(known) = known {
            find_change(&earlier[known].inputs, &frame.inputs, &mut change);
        }
        for color in Color::BOTH {
            let (side, view) =
                (color as usize, View::new(&network.king_buckets, color, board.king(color)));
            frame.views[side] = view;
            let (accumulators, to) = (&mut *self.accumulators, top * 2 + side);
            if let Some(known) = known.filter(|&known| earlier[known].views[side] == view) {
                apply(kernel, network, accumulators, [known * 2 + side, to], view, &change);
                continue;
            }
            let (cached, inputs) = (&mut self.cached[view.id()], &frame.inputs);
            let from = accumulators.len() / network.blocks - 1 - view.id();
            kernel.enter(
                #[inline(always)]
                move || {
                    let (mut change, blocks) = (Change::default(), network.blocks);
                    find_change(cached, inputs, &mut change);
                    cached.clone_from(inputs);
                    apply(kernel, network, accumulators, [from, to], view, &change);
                    accumulators.copy_within(to * blocks..(to + 1) * blocks, from * blocks);
                },
            );
        }
    }
}

#[inline(always)]
fn find_change(before: &Inputs, after: &Inputs, [gone, come]: &mut Change) {
    before.list_beyond(after, gone);
    after.list_beyond(before, come);
}

/// Makes one accumulator from another.
#[inline(always)]
fn apply<K: Kernel>(
    kernel: K,
    network: &Network,
    accumulators: &mut [Block],
    places: [usize; 2],
    view: View,
    change: &Change,
) {
    // A part stays in registers while rows are added to it. Widening a threat's row needs one more.
    if network.blocks.is_multiple_of(8) && (K::BLOCKS_IN_REGISTERS > 8 || !network.is_deep()) {
        apply_in_parts::<K, 8>(kernel, network, accumulators, places, view, change);
    } else if network.blocks.is_multiple_of(4) {
        apply_in_parts::<K, 4>(kernel, network, accumulators, places, view, change);
    } else {
        apply_in_parts::<K, 1>(kernel, network, accumulators, places, view, change);
    }
}

#[inline(always)]
fn apply_in_parts<K: Kernel, const N: usize>(
    kernel: K,
    network: &Network,
    accumulators: &mut [Block],
    [from, to]: [usize; 2],
    view: View,
    [gone, come]: &Change,
) {
    let (parts, accumulators) = (network.blocks / N, accumulators.as_chunks_mut::<N>().0);
    let pieces = network.inputs.as_chunks::<N>().0;
    let threats = bytemuck::cast_slice::<_, [i8; LANES]>(&network.threats).as_chunks::<N>().0;
    for part in 0..parts {
        let mut sums = accumulators[from * parts + part];
        for &feature in &gone.pieces {
            for (sum, &weights) in
                sums.iter_mut().zip(&pieces[view.piece_row(feature) * parts + part])
            {
                *sum = kernel.subtract(*sum, weights);
            }
        }
        for &feature in &come.pieces {
            for (sum, &weights) in
                sums.iter_mut().zip(&pieces[view.piece_row(feature) * parts + part])
            {
                *sum = kernel.add(*sum, weights);
            }
        }
        for &feature in &gone.threats {
            for (sum, weights) in
                sums.iter_mut().zip(&threats[view.threat_row(feature) * parts + part])
            {
                *sum = kernel.subtract(*sum, kernel.widen(weights));
            }
        }
        for &feature in &come.threats {
            for (sum, weights) in
                sums.iter_mut().zip(&threats[view.threat_row(feature) * parts + part])
            {
                *sum = kernel.add(*sum, kernel.widen(weights));
            }
        }
        accumulators[to * parts + part] = sums;
    }
}
