use std::fmt::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use sha2::{Digest, Sha256};

use super::features::{KingBuckets, OUTPUT_BUCKETS};
use super::kernel::{Block, LANES, dense_layout};
use super::layers::Layers;
use super::{Head, NetworkError, Weights};

/// A network laid out for the kernels.
pub struct Network {
    pub(super) blocks: usize,
    pub(super) king_buckets: KingBuckets,
    pub(super) scale: i32,
    pub(super) inputs: Box<[Block]>,
    /// Bytes; none in a shallow network.
    pub(super) threats: Box<[Block]>,
    pub(super) biases: Box<[Block]>,
    /// Shorts in a shallow network, and bytes in a deep one.
    pub(super) outputs: Box<[Block]>,
    pub(super) output_biases: [i32; OUTPUT_BUCKETS],
    /// None in a shallow network.
    pub(super) layers: Box<[Aligned]>,
    stored_outputs: Vec<i16>,
    hash: String,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned(pub Layers);

static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
    Arc::new(Network::from_bytes(plydepth_nets::DEFAULT).expect("tests load the embedded network"))
});

impl Network {
    pub fn embedded() -> Arc<Self> {
        Arc::clone(&EMBEDDED)
    }

    /// # Errors
    /// If the bytes are not a whole network file of a known version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Ok(Self::new(&Weights::from_bytes(bytes)?, bytes))
    }

    /// # Errors
    /// If the file cannot be read or is not a whole network.
    pub fn from_file(file: &Path) -> Result<Self, String> {
        let bytes = std::fs::read(file).map_err(|cause| cause.to_string())?;
        Self::from_bytes(&bytes).map_err(|cause| cause.to_string())
    }

    fn new(weights: &Weights, bytes: &[u8]) -> Self {
        let blocks = |numbers: &[i16]| bytemuck::pod_collect_to_vec(numbers).into();
        let (threats, layers, outputs, output_biases) = match &weights.head {
            Head::Shallow { biases } => (&[][..], &[][..], blocks(&weights.outputs), *biases),
            Head::Deep { threats, layers } => {
                (&threats[..], &layers[..], dense_layout(&weights.outputs), [0; OUTPUT_BUCKETS])
            }
        };
        let hash = Sha256::digest(bytes).iter().fold(String::new(), |mut hex, byte| {
            let _ = write!(hex, "{byte:02x}");
            hex
        });
        Self {
            blocks: weights.width / LANES,
            king_buckets: weights.king_buckets,
            scale: weights.scale,
            inputs: blocks(&weights.inputs),
            biases: blocks(&weights.biases),
            threats: bytemuck::pod_collect_to_vec(threats).into(),
            outputs,
            output_biases,
            layers: layers.iter().copied().map(Aligned).collect(),
            stored_outputs: weights.outputs.clone(),
            hash,
        }
    }

    pub fn weights(&self) -> Weights {
        let numbers = |blocks: &[Block]| bytemuck::cast_slice(blocks).to_vec();
        Weights {
            width: self.width(),
            king_buckets: self.king_buckets,
            scale: self.scale,
            inputs: numbers(&self.inputs),
            biases: numbers(&self.biases),
            outputs: self.stored_outputs.clone(),
            head: if self.is_deep() {
                let layers = self.layers.iter().map(|own| own.0).collect();
                Head::Deep { threats: bytemuck::cast_slice(&self.threats).to_vec(), layers }
            } else {
                Head::Shallow { biases: self.output_biases }
            },
        }
    }

    pub fn width(&self) -> usize {
        self.blocks * LANES
    }

    /// The first twelve hexadecimal digits of the file's SHA-256.
    pub fn short_hash(&self) -> &str {
        &self.hash[..12]
    }

    #[inline(always)]
    pub(super) fn is_deep(&self) -> bool {
        !self.layers.is_empty()
    }
}

impl From<Weights> for Network {
    fn from(weights: Weights) -> Self {
        Self::new(&weights, &weights.to_bytes())
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Network({})", self.short_hash())
    }
}
