//! The network file, all little-endian; nets/README.md lists its fields.

use super::features::{OUTPUT_BUCKETS, PIECE_SQUARES, THREATS, king_bucket_count};
use super::kernel::LANES;
use super::layers::{FIRST, Layers};
use super::{Head, MAX_OUTPUT_WEIGHT, Weights};

const MAGIC: &[u8; 8] = b"PLYDNNUE";
const SHALLOW: i32 = 1;
const DEEP: i32 = 2;
const MAX_WIDTH: i32 = 4096;
const MAX_SCALE: i32 = 10_000;
/// Keeps every sum of the last layers finite.
const MAX_FLOAT: f32 = 1e4;
const MAX_KING_BUCKETS: usize = 32;

/// Why a network file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    #[error("not a plydepth network")]
    NotANetwork,
    #[error(
        "network format version {0} is not known to this release, which reads up to version {DEEP}"
    )]
    Version(i32),
    #[error("damaged network: {0}")]
    Damaged(&'static str),
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], NetworkError> {
        let (field, rest) =
            self.0.split_first_chunk().ok_or(NetworkError::Damaged("it is cut short"))?;
        self.0 = rest;
        Ok(*field)
    }

    fn long(&mut self) -> Result<i32, NetworkError> {
        self.bytes().map(i32::from_le_bytes)
    }

    fn many<T, const N: usize>(
        &mut self,
        count: usize,
        read: fn([u8; N]) -> T,
    ) -> Result<Vec<T>, NetworkError> {
        let field =
            self.0.split_off(..N * count).ok_or(NetworkError::Damaged("it is cut short"))?;
        Ok(field.as_chunks().0.iter().copied().map(read).collect())
    }

    fn head(&mut self, version: i32, width: usize) -> Result<Head, NetworkError> {
        if version == SHALLOW {
            let biases = self.many(OUTPUT_BUCKETS, i32::from_le_bytes)?;
            return Ok(Head::Shallow { biases: std::array::from_fn(|bucket| biases[bucket]) });
        }
        let floats = self.many(OUTPUT_BUCKETS * size_of::<Layers>() / 4, f32::from_le_bytes)?;
        require(floats.iter().all(|float| float.abs() <= MAX_FLOAT), "a weight is too large")?;
        let layers = bytemuck::cast_slice(&floats).to_vec();
        Ok(Head::Deep { threats: self.many(THREATS * width, i8::from_le_bytes)?, layers })
    }
}

fn require(holds: bool, fault: &'static str) -> Result<(), NetworkError> {
    if holds { Ok(()) } else { Err(NetworkError::Damaged(fault)) }
}

impl Weights {
    /// # Errors
    /// If the bytes are not a whole network file of a known version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut fields = Fields(bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?);
        let version = fields.long()?;
        let (width_step, outputs_per_neuron) = match version {
            SHALLOW => (LANES, 2),
            DEEP => (4 * LANES, FIRST),
            other => return Err(NetworkError::Version(other)),
        };
        let checksum = fields.long()? as u32;
        require(checksum == crc32fast::hash(fields.0), "its checksum does not match")?;

        let (width, scale, king_buckets) = (fields.long()?, fields.long()?, fields.bytes()?);
        require(
            (1..=MAX_WIDTH).contains(&width) && width % width_step as i32 == 0,
            "impossible width",
        )?;
        require((1..=MAX_SCALE).contains(&scale), "impossible scale")?;
        let (width, buckets) = (width as usize, king_bucket_count(&king_buckets));
        require(buckets <= MAX_KING_BUCKETS, "impossible king bucket")?;
        let head = fields.head(version, width)?;
        let inputs = fields.many(buckets * PIECE_SQUARES * width, i16::from_le_bytes)?;
        let biases = fields.many(width, i16::from_le_bytes)?;
        let outputs =
            fields.many(OUTPUT_BUCKETS * outputs_per_neuron * width, i16::from_le_bytes)?;
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        require(
            outputs.iter().all(|weight| allowed.contains(weight)),
            "an output weight is too large",
        )?;
        require(fields.0.is_empty(), "bytes follow its end")?;
        Ok(Self { width, king_buckets, scale, inputs, biases, outputs, head })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = [(self.width as i32).to_le_bytes(), self.scale.to_le_bytes()].concat();
        body.extend(self.king_buckets);
        let version = match &self.head {
            Head::Shallow { biases } => {
                body.extend(biases.iter().flat_map(|bias| bias.to_le_bytes()));
                SHALLOW
            }
            Head::Deep { threats, layers } => {
                let floats: &[f32] = bytemuck::cast_slice(layers);
                body.extend(floats.iter().flat_map(|weight| weight.to_le_bytes()));
                body.extend_from_slice(bytemuck::cast_slice(threats));
                DEEP
            }
        };
        let shorts = self.inputs.iter().chain(&self.biases).chain(&self.outputs);
        body.extend(shorts.flat_map(|weight| weight.to_le_bytes()));
        [MAGIC, &version.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}
