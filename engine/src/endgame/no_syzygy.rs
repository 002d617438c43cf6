//! The type of tablebases in a build without the feature `syzygy`.

use std::path::PathBuf;

use crate::board::{Board, Root};
use crate::types::Move;

/// This type has no values, so an `Option` of it is always `None`, and its users need no conditions of their own.
#[derive(Debug)]
pub enum Tablebases {}

impl Tablebases {
    pub fn files(&self) -> &[PathBuf] {
        match *self {}
    }

    pub fn missing(&self) -> Option<&str> {
        match *self {}
    }

    pub fn hits(&self) -> u64 {
        match *self {}
    }

    pub fn damaged(&self) -> Option<&str> {
        match *self {}
    }

    pub(crate) fn value_after_zeroing(&self, _: &Board, _: usize) -> Option<i32> {
        match *self {}
    }

    pub(crate) fn move_value(&self, _: &Root, _: Move) -> Option<i32> {
        match *self {}
    }
}
