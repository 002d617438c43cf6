//! Which tables a model of thought may read without a warning.

use plydepth_engine::nnue::STOCKFISH_NETWORK_FILE;

/// Forecasts hold their calibration on tables of this depth or more. docs/players.md has the figures.
const LEAST_DEPTH: u32 = 8;

/// Whether two of the descriptions that [`Record::search_method`](crate::record::Record::search_method)
/// gives are the same, or differ only in ways that leave forecasts as good.
pub fn are_alike(one: &str, other: &str) -> bool {
    fn kinds(method: &str) -> impl Iterator<Item = &str> {
        let is_our_search = method.contains(", net ");
        method.split(", ").map(move |part| if is_our_search { kind_of(part) } else { part })
    }
    kinds(one).eq(kinds(other))
}

/// Returns one name for all the settings that are as good as each other.
fn kind_of(setting: &str) -> &str {
    match setting.split_once(' ') {
        Some(("depth", depth)) if depth.parse().is_ok_and(|depth: u32| depth >= LEAST_DEPTH) => {
            "deep"
        }
        // Stockfish names a network by its checksum.
        Some(("net", checksum))
            if plydepth_nets::DEFAULT_SHA256.starts_with(checksum)
                || STOCKFISH_NETWORK_FILE.contains(checksum) =>
        {
            "a known network"
        }
        _ => setting,
    }
}
