//! The files of a library.
//!
//! | Name | Holds |
//! |---|---|
//! | `games/ID.pgn` | one game |
//! | `analysis/ID.jsonl.gz` | its saved analysis, once that is whole |
//! | `settings.json` | the user's choices, and how far each account has been fetched |
//! | `training.json` | every answer to an exercise |
//! | `extended.book` | a book that the user has brought |
//! | `.plydepth/` | the index, unfinished analysis and caches. All of it can be made again |
//!
//! Whoever changes one of the three JSON documents holds the host's lock from reading it to writing it.
//! Every other file is only ever written whole, and its name says what it holds.

mod analysis;
mod document;
mod history;
mod id;
mod index;
mod settings;

pub use analysis::{entries_of, pack};
pub use document::Document;
pub use history::{Answer, History};
pub use id::Id;
pub use index::{Index, Listing, MOST_GAMES, Mistake, Outline};
pub use settings::{DEEPEST, Settings};

use plydepth_core::Game;
use plydepth_core::record::{Entry, Record, read_game};

use crate::{Error, Host};

pub const GAMES: &str = "games";
pub const ANALYSIS: &str = "analysis";
pub const BOOK: &str = "extended.book";
pub const PARTS: &str = ".plydepth/parts";
pub const EXPLORED: &str = ".plydepth/explored";
pub const PROFILES: &str = ".plydepth/profiles";

pub fn game_file(game: Id) -> String {
    format!("{GAMES}/{game}.pgn")
}

pub fn analysis_file(game: Id) -> String {
    format!("{ANALYSIS}/{game}.jsonl.gz")
}

/// Names the file for analysis that came with a game but covers only some of its moves.
pub fn incomplete_analysis_file(game: Id) -> String {
    format!("{PARTS}/{game}-imported.jsonl.gz")
}

pub async fn game(host: &impl Host, game: Id) -> Result<Game, Error> {
    let file = game_file(game);
    let bytes = host.read(&file).await?.ok_or(Error::NoSuchGame)?;
    read_game(&String::from_utf8_lossy(&bytes))
        .map_err(|_| Error::unreadable(&file, "it holds no game"))
}

/// Returns the entries of a file of saved analysis. There are none if there is no such file.
pub async fn entries(host: &impl Host, file: &str) -> Result<Vec<Entry>, Error> {
    let Some(bytes) = host.read(file).await? else { return Ok(Vec::new()) };
    entries_of(file, bytes)?.collect()
}

/// Returns up to `count` records from the start of a game's analysis. They only spare a search, so a fault in
/// the file just ends them early.
pub async fn first_records(host: &impl Host, game: Id, count: usize) -> Result<Vec<Record>, Error> {
    let file = analysis_file(game);
    let Some(bytes) = host.read(&file).await? else { return Ok(Vec::new()) };
    let entries = entries_of(&file, bytes).into_iter().flatten().map_while(Result::ok);
    Ok(entries.take(count).map(|entry| entry.record).collect())
}

/// Stores a file in a cache's folder, which is first emptied if it has `most` files.
pub async fn cache(
    host: &impl Host,
    folder: &str,
    most: usize,
    file: (String, Vec<u8>),
) -> Result<(), Error> {
    let cached = host.list(folder).await?;
    if cached.len() >= most {
        host.remove(cached).await?;
    }
    Ok(host.write(vec![file]).await?)
}

/// Removes every file of a game's unfinished analysis.
pub async fn remove_parts(host: &impl Host, game: Id) -> Result<(), Error> {
    let start = format!("{PARTS}/{game}-");
    let mut parts = host.list(PARTS).await?;
    parts.retain(|name| name.starts_with(&start));
    Ok(host.remove(parts).await?)
}
