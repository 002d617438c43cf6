//! Results as programs, arbiters and electronic boards write them.

use shakmaty::Outcome;

use crate::Language;
use crate::notation::king_destination;

pub const SPACED_RESULTS: [&str; 4] = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"];
const JOINED_RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// An arbiter's split score, such as ½-0, is none of the three outcomes.
pub fn outcome(text: &str) -> Option<Outcome> {
    if !text.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    text.parse().ok().or_else(|| {
        let text = text.replace(['–', '—', '−', ':'], "-").replace(' ', "");
        match text.replace('½', "1/2").replace("0.5", "1/2").as_str() {
            "1/2" => "1/2-1/2".parse().ok(),
            "1/2-0" | "0-1/2" => Some(Outcome::Unknown),
            text => text.parse().ok(),
        }
    })
}

/// A word without the result that is joined to its end, as in `Qh4#0-1`.
pub fn before_result(word: &str) -> &str {
    let head = JOINED_RESULTS.into_iter().find_map(|result| word.strip_suffix(result));
    head.filter(|head| !head.is_empty() && !head.ends_with('*')).unwrap_or(word)
}

/// An electronic board is told the result by putting both kings in its centre, which it records as
/// moves.
pub fn may_signal_result(word: &str, language: Language) -> bool {
    king_destination(word, language).is_some_and(|to| shakmaty::Bitboard::CENTER.contains(to))
}
