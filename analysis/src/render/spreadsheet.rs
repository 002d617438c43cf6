//! CSV that a spreadsheet opens without running anything.

use crate::Record;
use crate::record::{MEASURE_NAMES, measure_values};

/// The record's row, after the header if that is wanted.
pub fn rows(record: &Record, with_header: bool) -> String {
    let (best, played) = (record.moves.first(), record.played_move());
    let tag = |name| record.tags.get(name).map(spreadsheet_text);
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
    fields
        .extend([("engine", Some(spreadsheet_text(&record.engine))), ("net", record.net.clone())]);
    fields.push(("format_version", Some(record.format_version.to_string())));
    let method = record.settings.as_ref();
    fields
        .push(("settings", method.map(|method| spreadsheet_text(&method.departures().join(", ")))));
    let number = |value: Option<f64>| value.map(|value| value.to_string());
    fields.push(("steady_difficulty", number(record.steady_difficulty)));
    if method.is_some_and(|method| method.rating.is_some()) {
        let forecast = record.forecast.as_ref();
        fields.extend([
            ("rating", forecast.map(|all| all.rating.to_string())),
            ("chance_of_played", number(played.and_then(|row| row.chance))),
            ("chance_of_best", number(forecast.map(|all| all.chance_of_best))),
            ("expected_loss", number(forecast.map(|all| all.expected_loss))),
            ("trap", forecast.and_then(|all| all.trap.clone())),
            ("chance_of_trap", number(forecast.and_then(|all| all.chance_of_trap))),
            ("difficulty_rating", number(forecast.and_then(|all| all.difficulty_rating))),
            ("slope", number(forecast.map(|all| all.slope))),
        ]);
    }
    if method.is_some_and(|method| method.book.is_some()) {
        let mark = played.and_then(|row| row.book);
        fields.push(("book_games", mark.map(|mark| mark.games.to_string())));
        fields.push(("book_bonus", mark.map(|mark| mark.bonus.to_string())));
        fields.push(("novelty", Some(record.novelty.to_string())));
    }

    let mut fields: Vec<_> =
        fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    for (name, _) in
        record.named_measures().filter(|_| method.is_some_and(|own| own.repeats.is_some()))
    {
        let spread = record.repeats.as_ref().and_then(|repeats| repeats.get(name));
        fields.push((format!("{name}_mean"), number(spread.map(|spread| spread.mean))));
        fields.push((
            format!("{name}_standard_error"),
            number(spread.map(|spread| spread.standard_error)),
        ));
    }

    let header = with_header.then(|| csv_row(fields.iter().map(|(name, _)| name)));
    header.unwrap_or_default()
        + &csv_row(fields.iter().map(|(_, value)| value.as_deref().unwrap_or_default()))
}

/// One line, quoted where it must be.
#[allow(clippy::missing_panics_doc, reason = "one row of text goes into memory")]
pub fn csv_row(cells: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(cells.into_iter().map(|cell| cell.as_ref().to_owned()))
        .expect("memory takes it");
    String::from_utf8(csv.into_inner().expect("memory takes it")).expect("the cells are text")
}

/// An apostrophe keeps a spreadsheet from taking a user's text for a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{text}")
}
