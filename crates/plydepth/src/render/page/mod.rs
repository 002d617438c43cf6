//! One self-contained page. Each game is a block of JSON, which the page's script only ever shows
//! as text.

use maud::{PreEscaped, html};
use plydepth_input::Glyph;
use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::winning_chances;
use serde_json::{Value, json};
use shakmaty::{Color, Position as _};

use crate::review::summary::{Summary, is_hard};
use crate::review::verdict::{explanation, mark, points_lost};
use crate::{Error, MoveRecord, Record};

const MOST_MOMENTS: usize = 8;
/// A hard find ranks among the moments like a mistake of so many points.
const HARD_FIND_POINTS: f64 = 15.0;

pub const END: &str = concat!(
    "<script>\n\"use strict\";\n",
    include_str!("dom.js"),
    include_str!("board.js"),
    include_str!("charts.js"),
    include_str!("panels.js"),
    include_str!("app.js"),
    "</script>\n</body>\n</html>\n"
);

pub fn start(first: &Record) -> String {
    let markup = include_str!("page.html").replace("/* style */", include_str!("page.css"));
    markup + &block("about", &json!({ "method": first.method() }))
}

/// Without `<`, nothing in it can end the element or open a comment.
fn block(class: &str, data: &Value) -> String {
    let text = data.to_string().replace('<', "\\u003c");
    html! { script type="application/json" class=(class) { (PreEscaped(text)) } "\n" }.into_string()
}

pub fn game(records: &[Record]) -> Result<String, Error> {
    let (first, last) = (&records[0], &records[records.len() - 1]);
    let mut end = last.position()?;
    let has_end = last.played.as_ref().is_some_and(|played| end.play(played).is_ok());
    let summary =
        |color: Color| Summary::of(records.iter().filter(|record| record.mover() == color));
    let tags = &first.tags;
    let data = json!({
        "number": first.game,
        "white": tags.player(Color::White),
        "black": tags.player(Color::Black),
        "ratings": ([Color::White, Color::Black].map(|color| tags.rating(color))),
        "event": tags.known("Event").or(tags.known("id")),
        "date": tags.date().map(|date| date.to_string()),
        "result": tags.result().map(shakmaty::KnownOutcome::as_str),
        "positions": records.iter().map(position).collect::<Result<Vec<_>, _>>()?,
        "end": has_end.then(|| json!({ "fen": end.fen(), "previous": last.played })),
        "moments": moments(records),
        "players": ([Color::White, Color::Black].map(summary)),
    });
    Ok(block("game", &data))
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn position(record: &Record) -> Result<Value, Error> {
    let position = record.position()?;
    let is_white = position.chess().turn().is_white();
    let suffix = mark(record).and_then(Glyph::suffix);
    let label = record
        .played_move()
        .map(|row| position.numbered(&row.san, true) + suffix.unwrap_or_default());
    let for_white = |score: f64| rounded(if is_white { score } else { 1.0 - score });
    let row = |row: &MoveRecord| {
        let kind = record.swing_kind(row).map(|kind| kind.to_string());
        json!({
            "san": row.san, "uci": row.uci, "values": row.values, "coarse": row.coarse, "kind": kind,
            "swing": rounded(row.swing), "chance": row.chance.map(rounded), "book": row.book,
        })
    };
    Ok(json!({
        "fen": record.fen,
        "previous": record.previous,
        "played": record.played,
        "label": label,
        "mark": suffix,
        "novelty": record.novelty,
        "outlook": record.moves.first().map(|best| for_white(winning_chances(best.value().0.into()) / 100.0)),
        "lost": points_lost(record).map(rounded),
        "why": label.as_ref().and_then(|label| explanation(record, label)),
        "line": position.sans(&record.expected_moves(&position)),
        "hard": is_hard(record),
        "hazard": record.hazard.map(rounded),
        "difficulty": record.measures.map(|measures| rounded(measures.difficulty)),
        "complexity": record.measures.map(|measures| rounded(measures.complexity)),
        "forecast": record.forecast,
        "moves": record.moves.iter().map(row).collect::<Vec<_>>(),
    }))
}

/// The places of the marked moves that mattered most, in the game's order.
fn moments(records: &[Record]) -> Vec<usize> {
    let weight = |&place: &usize| {
        let record = &records[place];
        if record.played == record.best {
            HARD_FIND_POINTS
        } else {
            points_lost(record).unwrap_or(0.0)
        }
    };
    let mut places: Vec<usize> =
        (0..records.len()).filter(|&place| mark(&records[place]).is_some()).collect();
    places.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    places.truncate(MOST_MOMENTS);
    places.sort_unstable();
    places
}
