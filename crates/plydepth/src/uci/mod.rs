//! The Universal Chess Interface, both ways: plydepth as an engine, and other engines as its tools.

mod builtin;
mod commands;
mod inspect;
mod options;
mod output;
mod search;
mod server;
mod sparring;

pub(crate) use builtin::with_network;
pub use server::serve;

pub use crate::external::{Client, Ranking};
