//! Self-contained pages. Their data are blocks of JSON, which their scripts only ever show as text.

mod game;
mod notes;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use plydepth_input::prelude::*;
use serde_json::{Value, json};
use shakmaty::Move;

pub use self::game::game;
use crate::{MoveRecord, Position, Record};

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
const BOARD_SCRIPTS: [&str; 2] = [include_str!("dom.js"), include_str!("board.js")];
pub const PLAYING_SCRIPTS: [&str; 3] =
    [include_str!("moves.js"), include_str!("input.js"), include_str!("drill.js")];

/// Up to the start of the body, whose end is left to [`end`].
pub fn head(title: &str, style: &str) -> String {
    let head = html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta name="color-scheme" content="light dark";
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        link rel="icon" href="data:,";
        title { (title) }
        style { (PreEscaped(include_str!("base.css"))) (PreEscaped(style)) }
    };
    let page = html! { (DOCTYPE) (PreEscaped("<html lang=\"en\">")) head { (head) } (PreEscaped("<body>\n")) };
    page.into_string()
}

/// With the scripts that draw a board, and then these.
pub fn end(scripts: &[&str]) -> String {
    format!(
        "<script>\n\"use strict\";\n{}{}</script>\n</body>\n</html>\n",
        BOARD_SCRIPTS.concat(),
        scripts.concat()
    )
}

pub fn report_start(first: &Record) -> String {
    head("plydepth", include_str!("report.css"))
        + include_str!("report.html")
        + &block("about", &json!({ "method": first.method() })).into_string()
}

pub fn report_end() -> String {
    let own = [
        include_str!("charts.js"),
        include_str!("panels.js"),
        include_str!("table.js"),
        include_str!("report.js"),
    ];
    end(&[&PLAYING_SCRIPTS[..], &own].concat())
}

/// Without `<`, nothing in it can end the element or open a comment.
pub fn block(class: &str, data: &Value) -> Markup {
    let text = data.to_string().replace('<', "\\u003c");
    html! { script type="application/json" class=(class) { (PreEscaped(text)) } "\n" }
}

pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// Each move in UCI notation and in SAN, parted by blanks.
pub fn line(position: &Position, moves: &[Move]) -> Value {
    let mut position = position.clone();
    let step = |&own: &Move| {
        let text = format!("{} {}", position.uci(own), position.san(own));
        position.play_legal(own);
        text
    };
    moves.iter().map(step).collect::<Vec<_>>().join(" ").into()
}

/// What the scripts need of a move that may be tried.
pub fn option(position: &Position, row: &MoveRecord, is_sound: bool) -> Value {
    json!({ "line": line(position, &row.line()), "value": row.value(), "sound": is_sound })
}
