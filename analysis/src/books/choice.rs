//! The move that the engine plays, and why.

use std::fmt::{self, Write};
use std::sync::Arc;

use plydepth_book::{Advice, Books};
use plydepth_engine::search::{Limits, Player, Signals};
use plydepth_engine::{Centipawns, Root};
use plydepth_input::Position;
use serde::Serialize;
use shakmaty::Move;

/// A move, with the reason for it.
#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    /// In UCI notation.
    pub best: String,
    /// Standard algebraic notation.
    pub san: String,
    /// `opening_book`, `automatic`, `search_with_bonuses` or `search`.
    pub reason: &'static str,
    /// Its bonus in the extended book.
    pub bonus: i32,
    /// Without the bonus; none if there was no search.
    pub value: Option<Centipawns>,
    /// The reason in words.
    pub explanation: String,
}

/// None if there is no legal move. To tell what the bonuses changed, it also searches without them.
pub fn choose(
    player: &mut Player,
    books: &Books,
    position: &Position,
    limits: &Limits,
    seed: u64,
) -> Option<Choice> {
    let known = books.extended.as_ref().map_or(Vec::new(), |book| book.bonuses(position.chess()));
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
            let (alone, plain_value) = search_afresh(player, position, limits, &[])?;
            if let Some(&(favourite, top)) = bonuses.first() {
                let (best, value) = search_afresh(player, position, limits, &bonuses)?;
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
    let (best, san) = (position.uci(chess_move), position.san(chess_move));
    Some(Choice { best, san, reason, bonus: bonus_of(chess_move), value, explanation })
}

/// The best move and its true value, from an empty hash table.
pub fn search_afresh(
    player: &mut Player,
    position: &Position,
    limits: &Limits,
    bonuses: &[(Move, i32)],
) -> Option<(Move, Centipawns)> {
    let (root, signals) = (Root::after(position.history()), Arc::new(Signals::default()));
    let limits = Limits { bonuses: root.board().import_all(bonuses), ..limits.clone() };
    let mut value = Centipawns(0);
    player.new_game();
    signals.start_clock();
    let line = player.think(&root, &limits, &signals, &mut |report| value = report.value);
    Some((root.board().export(*line.first()?), value))
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({}): {}", self.san, self.best, self.explanation)
    }
}
