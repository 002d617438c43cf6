//! CSV that a spreadsheet opens without running anything.

use std::io;

use crate::Record;
use crate::record::{MEASURE_NAMES, measure_values};

/// The record's row, after the header if that is wanted.
pub fn rows(record: &Record, with_header: bool) -> io::Result<Vec<u8>> {
    let (best, played) = (record.moves.first(), record.played_move());
    let tag = |name| record.tags.get(name).map(as_text);
    let mut fields = vec![
        ("game", record.game.map(|game| game.to_string())),
        ("ply", record.ply.map(|ply| ply.to_string())),
        ("id", tag("id")),
        ("white", tag("White")),
        ("black", tag("Black")),
        ("fen", Some(record.fen.clone())),
        ("depth", Some(record.depth.to_string())),
        ("nodes", Some(record.nodes.to_string())),
        ("legal_moves", Some(record.moves.len().to_string())),
        ("best", record.best.clone()),
        ("best_san", best.map(|row| row.san.clone())),
        ("best_value", best.map(|row| row.value().0.to_string())),
        ("best_swing", best.map(|row| row.swing.to_string())),
        ("played", record.played.clone()),
        ("played_san", played.map(|row| row.san.clone())),
        ("played_value", played.map(|row| row.value().0.to_string())),
        ("loss", played.map(|row| row.loss.to_string())),
        ("swing", played.map(|row| row.swing.to_string())),
    ];
    let measures =
        measure_values(record.measures).map(|value| value.map(|value| value.to_string()));
    fields.extend(MEASURE_NAMES.into_iter().zip(measures));
    fields.extend([("engine", Some(as_text(&record.engine))), ("net", record.net.clone())]);
    fields.push(("format_version", Some(record.format_version.to_string())));
    let method = record.settings.as_ref();
    fields.push(("settings", method.map(serde_json::to_string).transpose()?));
    if method.is_some_and(|method| method.book.is_some()) {
        let mark = played.and_then(|row| row.book);
        fields.push(("book_games", mark.map(|mark| mark.games.to_string())));
        fields.push(("book_bonus", mark.map(|mark| mark.bonus.to_string())));
        fields.push(("novelty", Some(record.novelty.to_string())));
    }

    let mut csv = csv::Writer::from_writer(Vec::new());
    if with_header {
        csv.write_record(fields.iter().map(|(name, _)| name))?;
    }
    csv.write_record(fields.iter().map(|(_, value)| value.as_deref().unwrap_or_default()))?;
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// An apostrophe keeps a spreadsheet from taking a user's text for a formula.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{text}")
}
