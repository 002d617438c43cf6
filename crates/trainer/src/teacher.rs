//! Stockfish 17.1's static values, computed here from the network that it exports. Asking the
//! program over UCI would take ten times as long.

use std::path::Path;

use plydepth_engine::Board;
use plydepth_engine::nnue::kernel::{Block, Kernel, LANES, dense_layout};
use plydepth_engine::nnue::layers::FIRST;
use plydepth_engine::types::{Bitboard, Color, Piece, PieceKind, Square};

use crate::Error;

const VERSION: i32 = 0x7AF3_2F20;
const WIDTH: usize = 3072;
const BLOCKS: usize = WIDTH / LANES;
/// By the king's square, with its file mirrored, then by piece and square. Both kings are one piece.
const FEATURES: usize = 32 * 11 * 64;
const BUCKETS: usize = 8;
const SECOND: usize = 32;
/// Its accumulators are doubled here, so that their products are those of our kernel.
const ACTIVATION_ONE: i16 = 2 * 127;
/// Its value of a position that is won half the time, with the usual material.
const PAWN: i32 = 378;

pub struct Teacher {
    biases: Vec<Block>,
    rows: Vec<Block>,
    /// What each feature adds straight to each bucket's output.
    direct: Vec<[i32; BUCKETS]>,
    stacks: Vec<Stack>,
}

struct Stack {
    first_biases: Vec<i32>,
    first: Box<[Block]>,
    second_biases: Vec<i32>,
    second: Vec<i8>,
    last_bias: i32,
    last: Vec<i8>,
}

/// The last accumulator for each side and king square, with its pieces.
pub struct Cache {
    entries: Vec<([Bitboard; 12], [i32; BUCKETS], Vec<Block>)>,
    products: Vec<Block>,
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn longs(&mut self, count: usize) -> Option<Vec<i32>> {
        let bytes = self.0.split_off(..4 * count)?;
        Some(bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect())
    }

    fn bytes(&mut self, count: usize) -> Option<Vec<i8>> {
        Some(bytemuck::cast_slice(self.0.split_off(..count)?).to_vec())
    }

    /// Signed LEB128.
    fn compressed<T>(&mut self, count: usize, convert: fn(i32) -> T) -> Option<Vec<T>> {
        self.0 = self.0.strip_prefix(b"COMPRESSED_LEB128")?;
        let length = self.longs(1)?[0];
        let groups = self.0.split_off(..length as usize)?.split_inclusive(|byte| byte & 0x80 == 0);
        let number = |bytes: &[u8]| {
            let top = i32::from((bytes[bytes.len() - 1] << 1) as i8 >> 1);
            bytes.iter().rev().skip(1).fold(top, |sum, byte| sum << 7 | i32::from(byte & 0x7F))
        };
        Some(groups.map(number).map(convert).collect()).filter(|all: &Vec<T>| all.len() == count)
    }

    fn stack(&mut self) -> Option<Stack> {
        let (_hash, first_biases) = (self.longs(1)?, self.longs(FIRST)?);
        let first = self.bytes(FIRST * WIDTH)?;
        let by_input = (0..first.len()).map(|at| first[at % FIRST * WIDTH + at / FIRST].into());
        Some(Stack {
            first_biases,
            first: dense_layout(&by_input.collect::<Vec<_>>()),
            second_biases: self.longs(SECOND)?,
            second: self.bytes(SECOND * 2 * FIRST)?,
            last_bias: self.longs(1)?[0],
            last: self.bytes(SECOND)?,
        })
    }

    fn teacher(&mut self) -> Option<Teacher> {
        let header = self.longs(3).filter(|header| header[0] == VERSION)?;
        let (_description, _hash) = (self.0.split_off(..header[2] as usize)?, self.longs(1)?);
        let mut doubled = |count| {
            let shorts = self.compressed(count, |number| (number as i16).wrapping_mul(2))?;
            Some(bytemuck::pod_collect_to_vec(&shorts))
        };
        let (biases, rows) = (doubled(WIDTH)?, doubled(FEATURES * WIDTH)?);
        let direct = self.compressed(FEATURES * BUCKETS, |number| number)?.as_chunks().0.to_vec();
        let stacks = (0..BUCKETS).map(|_| self.stack()).collect::<Option<_>>()?;
        self.0.is_empty().then_some(Teacher { biases, rows, direct, stacks })
    }
}

fn feature(side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let seen =
        |square: Square| square.relative_to(side).index() ^ if king.file() < 4 { 7 } else { 0 };
    let bucket = (7 - seen(king) / 8) * 4 + 7 - seen(king) % 8;
    (bucket * 11 + (piece as usize ^ side as usize).min(10)) * 64 + seen(square)
}

impl Teacher {
    /// # Errors
    /// If the file cannot be read, or is of another shape.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(path).map_err(Error::at(path))?;
        Fields(&bytes).teacher().ok_or_else(|| Error::NotATeacher(path.to_owned()))
    }

    pub fn new_cache(&self) -> Cache {
        Cache {
            entries: vec![([Bitboard::EMPTY; 12], [0; BUCKETS], self.biases.clone()); 2 * 64],
            products: vec![Block::default(); BLOCKS / 2],
        }
    }

    /// For the side to move, in centipawns. It is quick if earlier boards were much the same.
    #[inline(always)]
    pub fn value<K: Kernel>(&self, kernel: K, board: &Board, cache: &mut Cache) -> i32 {
        let (direct, positional) = self.outputs(kernel, board, cache);
        let value = (125 * direct + 131 * positional) / 128;
        let value = value - value * (direct - positional).abs() / 18_000;
        let worths = PieceKind::ALL.into_iter().zip([535, 781, 825, 1276, 2538]);
        let material: i64 =
            worths.map(|(kind, worth)| worth * i64::from(board.all(kind).count())).sum();
        (i64::from(value) * (77_777 + material) / 77_777) as i32 * 100 / PAWN
    }

    #[inline(always)]
    fn outputs<K: Kernel>(&self, kernel: K, board: &Board, cache: &mut Cache) -> (i32, i32) {
        let (bucket, mut direct) = ((board.occupied().count() as usize - 1) / 4, 0);
        let (ours, theirs) = cache.products.split_at_mut(BLOCKS / 4);
        for (side, products, sign) in [(board.turn(), ours, 1), (!board.turn(), theirs, -1)] {
            let king = board.king(side);
            let (pieces, sums, accumulator) = &mut cache.entries[side as usize * 64 + king.index()];
            for (piece, before) in Piece::ALL.into_iter().zip(pieces) {
                let now = board.pieces(piece.color(), piece.kind());
                for square in std::mem::replace(before, now) ^ now {
                    let (feature, has_come) =
                        (feature(side, king, piece, square), now.contains(square));
                    for (sum, weight) in sums.iter_mut().zip(self.direct[feature]) {
                        *sum += if has_come { weight } else { -weight };
                    }
                    for (sum, &row) in accumulator.iter_mut().zip(&self.rows[feature * BLOCKS..]) {
                        *sum = if has_come {
                            kernel.add(*sum, row)
                        } else {
                            kernel.subtract(*sum, row)
                        };
                    }
                }
            }
            direct += sign * sums[bucket];
            kernel.multiply_halves(accumulator, ACTIVATION_ONE, products);
        }
        let stack = &self.stacks[bucket];
        (direct / 32, stack.output(kernel.dense(&cache.products, &stack.first)) / 16)
    }
}

impl Stack {
    #[inline(always)]
    fn output(&self, mut first: [i32; FIRST]) -> i32 {
        let clip = |sum: i32| (sum >> 6).clamp(0, 127);
        first.iter_mut().zip(&self.first_biases).for_each(|(sum, bias)| *sum += bias);
        // The last neuron skips the second layer.
        let (mut active, mut output) = ([0; 2 * FIRST], first[FIRST - 1] * 9600 / (127 * 64));
        for (neuron, &sum) in first[..FIRST - 1].iter().enumerate() {
            active[neuron] = (i64::from(sum).pow(2) >> 19).min(127) as i32;
            active[FIRST - 1 + neuron] = clip(sum);
        }
        let rows = self.second.as_chunks::<{ 2 * FIRST }>().0.iter();
        for ((row, bias), &last) in rows.zip(&self.second_biases).zip(&self.last) {
            let sum: i32 =
                row.iter().zip(active).map(|(&weight, input)| i32::from(weight) * input).sum();
            output += clip(sum + bias) * i32::from(last);
        }
        output + self.last_bias
    }
}
