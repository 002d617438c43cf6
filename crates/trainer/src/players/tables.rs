//! Searches the positions that the embedded models are fitted to.

use std::path::{Path, PathBuf};

use plydepth::run::{RunOptions, analyze_to};
use plydepth::{Item, Monitor, Reader, Selection, Settings, Sides, Source};
use plydepth_input::prelude::*;

use crate::Error;
use crate::intuition::reserved_games;

/// Each band of ratings starts at one of these. A file gives as many moves in each, as far as it has them,
/// so that beginners and masters count as much as the crowd between them.
const BANDS: [u16; 7] = [100, 700, 1000, 1400, 1800, 2200, 2600];
/// Positions of one game are alike, so no more than this share of a band's are taken.
const LARGEST_SHARE: f64 = 0.5;
/// A band with fewer moves is left out.
const FEWEST_MOVES: usize = 200;

/// Saves the tables of about so many moves for each band of a file of games, and returns their files. It
/// goes on from what `folder` holds.
///
/// # Errors
/// If the games cannot be read, or the folder has tables that were made otherwise.
pub fn search(
    games: &Path,
    moves_per_band: usize,
    settings: &Settings,
    folder: &Path,
) -> Result<Vec<PathBuf>, Error> {
    std::fs::create_dir_all(folder).map_err(Error::at(folder))?;
    let name = games.file_prefix().unwrap_or_default().display();
    let settings = settings.clone().blind(true);
    let mut options = RunOptions::default();
    options.resume = true;
    let mut files = Vec::new();
    for (band, moves) in count_moves(games)?.into_iter().enumerate() {
        if moves >= FEWEST_MOVES {
            let share = (moves_per_band as f64 / moves as f64).min(LARGEST_SHARE);
            let source = Source::open([games])?.select(selection(band, share));
            let file = folder.join(format!("{name}-from-{}.jsonl.zst", BANDS[band]));
            analyze_to(&source, &settings, &options, file.as_path(), &Monitor::default())?;
            files.push(file);
        }
    }
    Ok(files)
}

fn selection(band: usize, share: f64) -> Selection {
    let mut selection = reserved_games();
    selection.min_rating = Some(BANDS[band]);
    selection.max_rating = BANDS.get(band + 1).map(|next| next - 1);
    selection.rated = Sides::Either;
    selection.own_moves = true;
    selection.sample_positions = Some(share);
    selection
}

/// Counts the moves of the reserved games in each band.
fn count_moves(games: &Path) -> Result<[usize; BANDS.len()], Error> {
    let reserved = reserved_games();
    let mut moves = [0; BANDS.len()];
    for item in Reader::open([games]) {
        if let Item::Game(game) = item?
            && reserved.admits_game(game.number(), game.tags())
        {
            for rating in shakmaty::Color::ALL.iter().filter_map(|&side| game.tags().rating(side)) {
                let band = BANDS.iter().rposition(|&start| start <= rating).unwrap_or(0);
                moves[band] += game.moves().len() / 2;
            }
        }
    }
    Ok(moves)
}
