//! Network files: ours, and that of Stockfish 19. Each is known by its first bytes.

mod fields;
mod native;
mod packed;
mod stockfish;

pub use self::packed::RowBits;
pub use self::stockfish::FILE_NAME as STOCKFISH_NETWORK_FILE;
use super::Weights;
use super::head::Head;

/// No network that can be read is larger.
pub const LARGEST_FILE: usize = 256 << 20;

/// Why a network file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    #[error("not a plydepth network, nor that of Stockfish 19 ({})", stockfish::FILE_NAME)]
    NotANetwork,
    #[error(
        "network format version {0} is not known to this release, which reads up to version {latest}",
        latest = native::LATEST
    )]
    Version(i32),
    #[error(
        "a network of another Stockfish version; plydepth reads that of Stockfish 19, {}",
        stockfish::FILE_NAME
    )]
    OtherStockfish,
    #[error("larger than the limit for a network, {} MB", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("damaged network: {0}")]
    Damaged(&'static str),
}

impl Weights {
    /// # Errors
    /// If the bytes are neither a whole network of ours nor that of Stockfish 19.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let read = match bytes {
            _ if bytes.starts_with(native::MAGIC) => native::read,
            _ if stockfish::is_network(bytes) => stockfish::read,
            _ => return Err(NetworkError::NotANetwork),
        };
        if bytes.len() > LARGEST_FILE { Err(NetworkError::TooLarge) } else { read(bytes) }
    }

    /// The file in our format, in the version that has this kind of head.
    pub fn to_bytes(&self) -> Vec<u8> {
        native::write(self, None)
    }

    /// A smaller file, whose rows are rounded. `bits` has an entry for each row of pieces, and then
    /// for each row of relations. Only a network with the head of format 3 has such a file.
    pub fn to_packed_bytes(&self, bits: &[RowBits]) -> Option<Vec<u8>> {
        let rows = (self.pieces.len() + self.relations.len()) / self.width;
        let fits = matches!(self.head, Head::Integer(_)) && bits.len() == rows;
        fits.then(|| native::write(self, Some(bits)))
    }
}
