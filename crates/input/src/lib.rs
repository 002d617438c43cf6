//! Reads games and positions from files as people really save them.
//!
//! Internal to plydepth, which re-exports the types that its users need. Methods that are not for
//! them, such as those with shakmaty's types, are in the traits of [`prelude`].
#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, but for what is re-exported"
)]

#[cfg(feature = "files")]
mod archive;
mod arrivals;
mod bytes;
mod clocks;
#[cfg(feature = "compression")]
mod compression;
mod content;
mod date;
mod decoding;
mod draft;
mod error;
mod facts;
#[cfg(feature = "files")]
mod file_reader;
#[cfg(feature = "files")]
mod files;
mod game;
mod glyphs;
mod item;
mod json_games;
mod language;
mod lines;
mod moves;
mod movetext;
mod notation;
mod numbers;
mod pgn;
mod position;
mod position_list;
mod reader;
mod result;
mod rows;
mod selection;
mod spreadsheet;
mod tag_pair;
mod tags;
mod time_control;
mod tokens;
mod working_files;
mod writing;
#[cfg(all(feature = "compression", target_arch = "wasm32"))]
mod zstd_frames;

pub use content::{DEEPEST_ARCHIVE, ZIP_START};
pub use date::Date;
pub use error::{InputError, PositionError, Warning};
pub use facts::{Speed, is_held_out, surname};
#[cfg(feature = "files")]
pub use files::{Content, Pipes, Streams, content_of, list_files};
pub use game::Game;
pub use glyphs::Glyph;
pub use item::Item;
pub use language::Language;
pub use lines::Lines;
pub use movetext::{Annotation, Line};
pub use numbers::{NumberColumn, Quantity};
pub use position::Position;
pub use reader::{Counts, Reader};
pub use rows::Rows;
pub use selection::{Plies, Selection, Side, Sides, Split, TimeControl};
pub use spreadsheet::is_lichess_puzzle;
pub use tags::Tags;
pub use working_files::{
    MANIFEST_EXTENSION, UNFINISHED, is_hidden, is_passed_over, without_manifests,
};

pub mod prelude {
    pub use crate::date::DateExt as _;
    pub use crate::facts::{SpeedExt as _, TagFacts as _};
    pub use crate::game::GameExt as _;
    pub use crate::position::PositionExt as _;
    pub use crate::reader::ReaderExt as _;
    pub use crate::selection::SelectionExt as _;
    pub use crate::tags::TagsExt as _;
}
