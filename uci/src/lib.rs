//! The Universal Chess Interface, both ways: plydepth as an engine, and other engines as its tools.
//!
//! Internal to plydepth, with no promise of stability.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]

pub mod client;
pub mod server;
