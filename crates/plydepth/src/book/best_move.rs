//! The move that the engine plays, and why.

use std::fmt::Write;
use std::time::Duration;

use plydepth_engine::Root;
use plydepth_engine::search::{Limits, Player, Signals, Time};
use plydepth_input::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::Move;

use super::advice::{Advice, Books};
use crate::{Centipawns, Depth, Error, Monitor, Position, Settings};

const DEFAULT_DEPTH: Depth = Depth::clamped(16);
const HASH_BYTES: usize = 16 << 20;

/// The limits of the search. Without any, it goes to depth 16.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayOptions {
    /// The depth in plies.
    pub depth: Option<Depth>,
    /// Positions searched.
    pub nodes: Option<u64>,
    /// The time in milliseconds.
    pub movetime: Option<u32>,
    /// Decides which move of an opening book is drawn.
    pub seed: u64,
}

/// A move, with the reason for it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BestMove {
    /// The move in UCI notation.
    pub best: String,
    /// Standard algebraic notation.
    pub san: String,
    /// `opening_book`, `automatic`, `search_with_bonuses` or `search`.
    pub reason: &'static str,
    /// Its bonus in the extended book.
    pub bonus: i32,
    /// The move's value without the bonus, if there was a search.
    pub value: Option<Centipawns>,
    /// The reason in words.
    pub explanation: String,
}

/// Chooses a move as the engine does in play, with the network of `settings`. To tell what the
/// bonuses changed, it also searches without them.
///
/// # Errors
/// If there is no legal move, or no memory.
pub fn best_move(
    position: &Position,
    books: &Books,
    settings: &Settings,
    options: &PlayOptions,
    monitor: &Monitor,
) -> Result<BestMove, Error> {
    let PlayOptions { depth, nodes, movetime, seed } = *options;
    let time = movetime.map(|time| Time::Fixed(Duration::from_millis(time.into())));
    let depth = depth.or((nodes.is_none() && time.is_none()).then_some(DEFAULT_DEPTH));
    let mut player = Player::new(&settings.search().loaded_network(), HASH_BYTES, 1)
        .map_err(Error::Resources)?;
    player.set_tablebases(settings.options.search.tablebases.as_ref());
    let root = Root::after(position.history());
    // The best move and its true value, from an empty hash table.
    let mut search = |bonuses: &[(Move, i32)]| {
        let limits = Limits {
            depth,
            nodes,
            time,
            bonuses: root.board().import_all(bonuses),
            ..Limits::default()
        };
        let signals = Signals::under(&monitor.signals);
        let mut value = Centipawns(0);
        player.new_game();
        signals.start_clock();
        let line = player.think(&root, &limits, &signals, &mut |report| value = report.value);
        let no_move = || Error::TooLittle(format!("there is no legal move in {}", position.fen()));
        monitor.check()?;
        settings.search().check_tablebases(&monitor.observer())?;
        Ok::<_, Error>((root.board().export(*line.first().ok_or_else(no_move)?), value))
    };
    let known =
        books.extended.as_ref().map_or(Vec::new(), |book| book.move_bonuses(position.chess()));
    let bonus_of = |wanted| known.iter().find(|known| known.0 == wanted).map_or(0, |known| known.1);
    let (chess_move, reason, value, explanation) = match books.advise(position, seed, |_| true) {
        Advice::Opening(drawn, chance) => {
            let why =
                format!("drawn from the opening book, with a chance of {:.0}%", 100.0 * chance);
            (drawn, "opening_book", None, why)
        }
        Advice::Automatic(first, bonus) => {
            let why = format!(
                "played automatically, since its bonus of {bonus:+} is the largest and at least {}",
                books.automatic
            );
            (first, "automatic", None, why)
        }
        Advice::Search(bonuses) => {
            let (alone, plain_value) = search(&[])?;
            if let Some(&(favourite, top)) = bonuses.first() {
                let (best, value) = search(&bonuses)?;
                let mut why =
                    format!("searched: worth {value}, plus a bonus of {:+}", bonus_of(best));
                if best != alone {
                    let other = position.san(alone);
                    let _ = write!(why, "; without the book it would be {other} ({plain_value})");
                }
                if top > bonus_of(best) {
                    let other = position.san(favourite);
                    let _ = write!(why, "; the search overrules the book's {other} ({top:+})");
                }
                (best, "search_with_bonuses", Some(value), why)
            } else {
                (
                    alone,
                    "search",
                    Some(plain_value),
                    format!("searched, out of book: worth {plain_value}"),
                )
            }
        }
    };
    let best = position.uci(chess_move);
    let san = position.san(chess_move);
    Ok(BestMove { best, san, reason, bonus: bonus_of(chess_move), value, explanation })
}
