//! One position's whole table, with its traps and late finds marked.

use std::fmt::Write;

use super::{decimal, printable};
use crate::record::{MEASURE_NAMES, measure_values};
use crate::{Record, expected_score};

/// The table of moves by depths, then the measures.
pub fn position_table(record: &Record) -> String {
    let mut text =
        format!("{}\n{}, {} nodes\n\n", record.fen, printable(&record.method()), record.nodes);
    let Some(best) = record.moves.first() else {
        return text + "There is no legal move, so there is nothing to measure.\n";
    };
    text.push_str("move   ");
    text.extend((1..=record.depth.get()).map(|depth| format!("{depth:>7}")));
    text.push_str("    loss   swing\n");
    for row in &record.moves {
        let _ = write!(text, "{:<7}", row.san);
        for (value, depth) in row.values.iter().zip(1..) {
            let is_coarse = row.coarse.iter().any(|coarse| coarse.get() == depth);
            let value = value.mate_in_moves().map_or(value.0.to_string(), |_| value.to_string());
            let _ = write!(text, "{:>7}", format!("{}{value}", if is_coarse { "~" } else { "" }));
        }
        let _ = writeln!(
            text,
            "{:>8}{:>8}{}",
            decimal(Some(row.loss)),
            decimal(Some(row.swing)),
            record.character(row).map_or(String::new(), |kind| format!("  {}", kind.name()))
        );
    }

    text.push_str("\nValues are centipawns for the side to move; #n is mate in n moves");
    text.push_str(if record.moves.iter().all(|row| row.coarse.is_empty()) {
        ".\n\n"
    } else {
        "; ~ is an estimate.\n\n"
    });
    for (name, value) in MEASURE_NAMES.into_iter().zip(measure_values(record.measures)) {
        let _ = writeln!(text, "{:<16}{:>8}", name.replace('_', " "), decimal(value));
    }
    if record.net.is_some() {
        let _ = writeln!(
            text,
            "{:<16}{:>7.0}%",
            "expected score",
            100.0 * expected_score(best.value())
        );
    }
    text
}
