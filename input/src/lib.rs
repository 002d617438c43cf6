//! Reads games and positions from files as people really save them.
//!
//! Internal to plydepth, which re-exports what its users need.

mod error;
mod game;
mod lines;
mod notation;
mod pgn;
mod position;
mod position_list;
mod reader;
mod source;
mod tags;
mod tokens;

pub use error::{InputError, PositionError, Warning};
pub use game::Game;
pub use lines::Lines;
pub use position::Position;
pub use reader::{Item, Reader};
pub use tags::Tags;
