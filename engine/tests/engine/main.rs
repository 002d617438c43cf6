//! The engine against shakmaty, plain reference code and the promises of its tables.

mod all_moves;
mod allocation;
mod board;
mod bonuses;
mod common;
mod endings;
mod network;
mod policy;
mod reference_network;
