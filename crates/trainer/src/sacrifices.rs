//! Hard sacrifices from Lichess's puzzles: the moves that pruning is likeliest to bury.

use std::path::Path;

use plydepth_input::prelude::*;
use plydepth_input::{Item, Position, Reader};

use crate::Error;
use crate::key::checksum;

const LOWEST_RATING: u16 = 2300;

/// The test puzzles, which are a fifth, or else the rest, each with its solution's first move in UCI
/// notation. The file has the solver to move, and the columns `Solution`, `Rating` and `Themes`.
///
/// # Errors
/// If it cannot be read.
pub fn read(path: &Path, test_puzzles: bool) -> Result<Vec<(Position, String)>, Error> {
    let mut puzzles = Vec::new();
    for item in Reader::open([path]) {
        let Item::Position(position, tags) = item? else { continue };
        let words = |column| tags.get(column).unwrap_or_default().split_whitespace();
        let has = |theme| words("Themes").any(|word| word == theme);
        if has("sacrifice")
            && !has("mate")
            && words("Rating")
                .any(|word| word.parse().is_ok_and(|rating: u16| rating >= LOWEST_RATING))
            && checksum(&position.fen()).is_multiple_of(5) == test_puzzles
            && let Some(Ok(first)) = words("Solution").next().map(|text| position.read_move(text))
        {
            let solution = position.uci(first);
            puzzles.push((position, solution));
        }
    }
    Ok(puzzles)
}
