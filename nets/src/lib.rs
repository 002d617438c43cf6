//! The embedded evaluation network. Internal to plydepth; README.md in this folder has its recipe.

/// The network file.
pub static DEFAULT: &[u8] = include_bytes!("../default.nnue");
