//! The network file, all little-endian; nets/README.md lists its fields.

use super::features::{OUTPUT_BUCKETS, PIECE_SQUARES, king_bucket_count};
use super::kernel::LANES;
use super::{MAX_OUTPUT_WEIGHT, Weights};

const MAGIC: &[u8; 8] = b"PLYDNNUE";
const VERSION: i32 = 1;
const MAX_WIDTH: i32 = 4096;
const MAX_SCALE: i32 = 10_000;
const MAX_KING_BUCKETS: usize = 32;

/// Why a network file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    #[error("not a plydepth network")]
    NotANetwork,
    #[error(
        "network format version {0} is not known to this release, which reads version {VERSION}"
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

    fn shorts(&mut self, count: usize) -> Result<Vec<i16>, NetworkError> {
        let field =
            self.0.split_off(..2 * count).ok_or(NetworkError::Damaged("it is cut short"))?;
        Ok(field.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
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
        match fields.long()? {
            VERSION => {}
            other => return Err(NetworkError::Version(other)),
        }
        let checksum = fields.long()? as u32;
        require(checksum == crc32fast::hash(fields.0), "its checksum does not match")?;

        let (width, scale, king_buckets) = (fields.long()?, fields.long()?, fields.bytes()?);
        require((1..=MAX_WIDTH).contains(&width) && width % LANES as i32 == 0, "impossible width")?;
        require((1..=MAX_SCALE).contains(&scale), "impossible scale")?;
        let (width, buckets) = (width as usize, king_bucket_count(&king_buckets));
        require(buckets <= MAX_KING_BUCKETS, "impossible king bucket")?;
        let mut output_biases = [0; OUTPUT_BUCKETS];
        for bias in &mut output_biases {
            *bias = fields.long()?;
        }
        let inputs = fields.shorts(buckets * PIECE_SQUARES * width)?;
        let biases = fields.shorts(width)?;
        let outputs = fields.shorts(OUTPUT_BUCKETS * 2 * width)?;
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        require(
            outputs.iter().all(|weight| allowed.contains(weight)),
            "an output weight is too large",
        )?;
        require(fields.0.is_empty(), "bytes follow its end")?;
        Ok(Self { width, king_buckets, scale, inputs, biases, outputs, output_biases })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = [(self.width as i32).to_le_bytes(), self.scale.to_le_bytes()].concat();
        body.extend(self.king_buckets);
        body.extend(self.output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        let shorts = self.inputs.iter().chain(&self.biases).chain(&self.outputs);
        body.extend(shorts.flat_map(|weight| weight.to_le_bytes()));
        [MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}
