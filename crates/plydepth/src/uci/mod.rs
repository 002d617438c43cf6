//! The Universal Chess Interface, both ways: plydepth as an engine, and other engines as its tools.

pub(crate) mod client;
mod server;

pub use client::{Client, Ranking};
pub use server::serve;
