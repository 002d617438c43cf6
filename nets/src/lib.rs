//! The embedded evaluation network. Internal to plydepth; README.md in this folder has its recipe.

/// The network file.
pub static DEFAULT: &[u8] = include_bytes!("../default.nnue");
/// Its SHA-256, which a test checks.
pub const DEFAULT_SHA256: &str = "836d790b4f6ac772119deb31f669b8bbc915469ffbd836e1a543459dbefa021c";
/// The weights of the search's policy.
pub static POLICY: &[u8] = include_bytes!("../policy.bin");
/// The network of intuition.
pub static INTUITION: &[u8] = include_bytes!("../intuition.bin");

/// The model of players with over-the-board ratings.
pub const OVER_THE_BOARD_MODEL: &str = include_str!("../over-the-board.json");
/// The model of players with online ratings.
pub const ONLINE_MODEL: &str = include_str!("../online.json");
/// The model of players with the ratings of chess.com.
pub const CHESS_COM_MODEL: &str = include_str!("../chess-com.json");
/// The regression that rates puzzles.
pub const PUZZLE_RATING: &str = include_str!("../puzzle-rating.json");
