//! Offers the review of `review.rs` as a WebAssembly module that imports nothing, as a browser would load it.
//!
//! The host writes a game into the room that [`reserve`] makes, calls [`review_game`], and reads the text at
//! [`address`]. tests/node/review-in-wasm.mjs is such a host.

use std::io::Cursor;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[allow(dead_code, reason = "a module has no use for that example's `main`")]
#[path = "review.rs"]
mod review;

/// Holds the game on the way in, and the review on the way out.
static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn buffer() -> MutexGuard<'static, Vec<u8>> {
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes the buffer `length` bytes long.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) {
    buffer().resize(length, 0);
}

/// Returns where the buffer lies. Each of the other calls may move it.
#[unsafe(no_mangle)]
pub extern "C" fn address() -> *mut u8 {
    buffer().as_mut_ptr()
}

/// Replaces the game in the buffer with its review, or with what went wrong, and returns that text's length.
#[unsafe(no_mangle)]
pub extern "C" fn review_game(depth: u32) -> usize {
    let mut buffer = buffer();
    let pgn = Cursor::new(std::mem::take(&mut *buffer));
    let text = review::review(pgn, &depth.to_string());
    *buffer = text.unwrap_or_else(|error| format!("error: {error}\n")).into_bytes();
    buffer.len()
}
