//! Reads games and positions from files as people really save them.
//!
//! Internal to plydepth, which re-exports what its users need.

mod arrivals;
mod content;
mod date;
mod draft;
mod error;
mod facts;
mod files;
mod filter;
mod game;
mod glyphs;
mod language;
mod lines;
mod movetext;
mod notation;
mod pgn;
mod position;
mod position_list;
mod reader;
mod rows;
mod source;
mod spreadsheet;
mod tag_pair;
mod tags;
mod tokens;
mod writing;

pub use date::Date;
pub use error::{InputError, PositionError, Warning};
pub use facts::{Pace, is_held_out, surname};
pub use files::files_in;
pub use filter::{Filter, Sides, is_drawn};
pub use game::Game;
pub use glyphs::Glyph;
pub use language::Language;
pub use lines::Lines;
pub use movetext::{Annotation, Line};
pub use position::Position;
pub use reader::{Counts, Item, Reader};
pub use rows::Rows;
pub use source::decompress;
pub use tags::Tags;
