//! A batch's inputs as a sparse matrix: for each side of each sample, the rows of weights that it uses.

use std::ops::Range;

use plydepth_engine::nnue::features::{PIECE_SQUARES, THREATS, View, output_bucket};
use plydepth_engine::nnue::inputs::{Features, Inputs};
use plydepth_engine::nnue::kernel::Kernel;
use plydepth_engine::types::Color;

use crate::recipe::{BATCH, KING_BUCKET_COUNT, KING_BUCKETS};
use crate::sample::Sample;

pub const FIRST_THREAT_ROW: usize = KING_BUCKET_COUNT * PIECE_SQUARES;
/// The biases are a row that every sample uses.
pub const BIAS_ROW: usize = FIRST_THREAT_ROW + THREATS;
pub const ROWS: usize = BIAS_ROW + 1;
/// So many accumulators' gradients fit the cache.
const SHARE: usize = 4096;

#[derive(Default)]
pub struct Batch {
    /// By output bucket.
    samples: Vec<Sample>,
    pub rows: Lists,
    /// For each share of the batch and each row, the accumulators that it is part of.
    pub users: [Lists; 2 * BATCH / SHARE],
}

impl Batch {
    pub fn fill(&mut self, kernel: impl Kernel, samples: impl Iterator<Item = Sample>) {
        self.samples.clear();
        self.samples.extend(samples);
        self.samples.sort_by_key(bucket_of);
        kernel.enter(
            #[inline(always)]
            || {
                self.rows.fill(&self.samples);
                for (share, users) in self.users.iter_mut().enumerate() {
                    users.transpose(&self.rows, share * SHARE..(share + 1) * SHARE);
                }
            },
        );
    }

    pub fn bucket(&self, bucket: usize) -> &[Sample] {
        let start = |bucket| self.samples.partition_point(|own| bucket_of(own) < bucket);
        &self.samples[start(bucket)..start(bucket + 1)]
    }
}

fn bucket_of(sample: &Sample) -> usize {
    output_bucket(sample.piece_count())
}

/// Lists of indices, one after another.
#[derive(Default)]
pub struct Lists {
    indices: Vec<u16>,
    ends: Vec<u32>,
}

impl Lists {
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let start = |list: usize| list.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends
            .iter()
            .enumerate()
            .map(move |(list, &end)| &self.indices[start(list) as usize..end as usize])
    }

    /// Two lists for each sample, that of the side to move first.
    #[inline(always)]
    fn fill(&mut self, samples: &[Sample]) {
        self.indices.clear();
        self.ends.clear();
        for sample in samples {
            let (mut inputs, mut features) = (Inputs::NONE, Features::default());
            for (piece, square) in sample.placements() {
                inputs.put(piece, square);
            }
            inputs.find_threats();
            inputs.list_beyond(&Inputs::NONE, &mut features);
            for color in Color::BOTH {
                let view = View::new(&KING_BUCKETS, color, inputs.king(color));
                let threat_row = |&own: &u16| (FIRST_THREAT_ROW + view.threat_row(own)) as u16;
                self.indices.extend(features.pieces.iter().map(|&own| view.piece_row(own) as u16));
                self.indices.extend(features.threats.iter().map(threat_row));
                self.indices.push(BIAS_ROW as u16);
                self.ends.push(self.indices.len() as u32);
            }
        }
    }

    #[inline(always)]
    pub fn has_any(&self, list: usize) -> bool {
        self.ends[list] > list.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// For each row, those of some lists of `other` that hold it.
    #[inline(always)]
    fn transpose(&mut self, other: &Self, numbers: Range<usize>) {
        let lists = || other.iter().enumerate().take(numbers.end).skip(numbers.start);
        self.ends.clear();
        self.ends.resize(ROWS, 0);
        for &row in lists().flat_map(|(_, list)| list) {
            self.ends[usize::from(row)] += 1;
        }
        let mut start = 0;
        for end in &mut self.ends {
            start += std::mem::replace(end, start);
        }
        self.indices.resize(start as usize, 0);
        let (ends, indices) = (&mut self.ends[..], &mut self.indices[..]);
        for (number, list) in lists() {
            for &row in list {
                let end = &mut ends[usize::from(row)];
                indices[*end as usize] = number as u16;
                *end += 1;
            }
        }
    }
}
