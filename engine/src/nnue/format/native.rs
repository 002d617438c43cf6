//! Our own network file. nets/README.md lists its fields.

use bytemuck::cast_slice;

use super::NetworkError;
use super::fields::{Fields, require};
use super::packed::{self, RowBits};
use crate::nnue::features::{OUTPUT_BUCKETS, PIECE_SQUARES, king_bucket_count};
use crate::nnue::head::{Head, float, integer};
use crate::nnue::kernel::LANES;
use crate::nnue::{MAX_WIDTH, Psqt, Weights};

pub const MAGIC: &[u8; 8] = b"PLYDNNUE";
const SHALLOW: i32 = 1;
const FLOAT: i32 = 2;
const INTEGER: i32 = 3;
const PACKED: i32 = 4;
pub const LATEST: i32 = PACKED;

const MAX_SCALE: i32 = 10_000;
/// Keeps every sum of a head in floating point finite.
const MAX_FLOAT: f32 = 1e4;
const MAX_KING_BUCKETS: usize = 32;

pub fn read(bytes: &[u8]) -> Result<Weights, NetworkError> {
    let mut fields = Fields(&bytes[MAGIC.len()..]);
    let version = fields.one()?;
    let (width_step, outputs_per_neuron) = match version {
        SHALLOW => (LANES, 2),
        FLOAT => (4 * LANES, float::FIRST),
        INTEGER | PACKED => (4 * LANES, integer::NEURONS),
        other => return Err(NetworkError::Version(other)),
    };
    let checksum: u32 = fields.one()?;
    require(checksum == crc32fast::hash(fields.0), "its checksum does not match")?;

    let width = fields.one::<u32>()? as usize;
    require(
        (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(width_step),
        "impossible width",
    )?;
    let scale = fields.one()?;
    require((1..=MAX_SCALE).contains(&scale), "impossible scale")?;
    let king_buckets = fields.one()?;
    require(king_bucket_count(&king_buckets) <= MAX_KING_BUCKETS, "impossible king bucket")?;

    let head = read_head(&mut fields, version)?;
    let relation_rows = head.relation_set().rows();
    let piece_rows = king_bucket_count(&king_buckets) * PIECE_SQUARES;
    let (relations, pieces) = if version == PACKED {
        let relations = packed::read(&mut fields, relation_rows, width, |weight| weight as i8)?;
        (relations, packed::read(&mut fields, piece_rows, width, |weight| weight)?)
    } else {
        (fields.table(relation_rows * width)?, fields.table(piece_rows * width)?)
    };
    let biases = fields.many(width)?;
    let outputs: Vec<i16> = fields.many(OUTPUT_BUCKETS * outputs_per_neuron * width)?;
    let fits_a_byte = |&weight: &i16| i8::try_from(weight).is_ok();
    require(outputs.iter().all(fits_a_byte), "an output weight is too large")?;
    let psqt = if version >= INTEGER && !fields.0.is_empty() {
        Some(Psqt { relations: fields.table(relation_rows)?, pieces: fields.table(piece_rows)? })
    } else {
        None
    };
    fields.end()?;
    Ok(Weights { width, king_buckets, scale, pieces, relations, biases, outputs, head, psqt })
}

fn read_head(fields: &mut Fields, version: i32) -> Result<Head, NetworkError> {
    match version {
        SHALLOW => fields.one().map(Head::Shallow),
        FLOAT => {
            let layers = fields.many(OUTPUT_BUCKETS)?;
            let floats: &[f32] = cast_slice(&layers);
            require(floats.iter().all(|float| float.abs() <= MAX_FLOAT), "a weight is too large")?;
            Ok(Head::Float(layers))
        }
        _ => fields.many(OUTPUT_BUCKETS).map(Head::Integer),
    }
}

/// With `bits` for each row of pieces and then of relations, the rows are packed.
pub fn write(weights: &Weights, bits: Option<&[RowBits]>) -> Vec<u8> {
    let (version, head): (i32, &[u8]) = match &weights.head {
        Head::Shallow(biases) => (SHALLOW, cast_slice(biases)),
        Head::Float(layers) => (FLOAT, cast_slice(layers)),
        Head::Integer(layers) => {
            (if bits.is_some() { PACKED } else { INTEGER }, cast_slice(layers))
        }
    };
    let mut rows = Vec::new();
    if let Some(bits) = bits {
        let (of_pieces, of_relations) = bits.split_at(weights.pieces.len() / weights.width);
        for (row, &bits) in weights.relations.chunks(weights.width).zip(of_relations) {
            packed::write(&mut rows, row, bits);
        }
        for (row, &bits) in weights.pieces.chunks(weights.width).zip(of_pieces) {
            packed::write(&mut rows, row, bits);
        }
    } else {
        rows.extend_from_slice(cast_slice(&weights.relations));
        rows.extend_from_slice(cast_slice(&weights.pieces));
    }
    let mut body = [
        &(weights.width as u32).to_le_bytes()[..],
        &weights.scale.to_le_bytes(),
        &weights.king_buckets,
        head,
        &rows,
        cast_slice(&weights.biases),
        cast_slice(&weights.outputs),
    ]
    .concat();
    if let Some(psqt) = &weights.psqt {
        body.extend_from_slice(cast_slice(&psqt.relations));
        body.extend_from_slice(cast_slice(&psqt.pieces));
    }
    [MAGIC, &version.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}
