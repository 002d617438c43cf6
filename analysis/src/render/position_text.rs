//! One position's whole table, with its traps and late finds marked.

use std::fmt::Write;

use plydepth_metrics::Parameters;

use super::{decimal, printable};
use crate::record::{MEASURE_NAMES, measure_values};
use crate::{MoveRecord, Record, expected_score};

/// Scaled losses, under the paper's parameters, up to which a move looks good and from which it looks bad.
const GOOD: f64 = 0.1;
const BAD: f64 = 0.25;
/// The least swing, either way, that earns a mark.
const MARKED_SWING: f64 = 0.5;

/// The table of moves by depths, then the measures.
pub fn position_table(record: &Record) -> String {
    let mut text = format!(
        "{}\n{}, depth {}, {} nodes\n\n",
        record.fen,
        printable(&record.engine),
        record.depth,
        record.nodes
    );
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
            mark(record, row)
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

fn mark(record: &Record, row: &MoveRecord) -> &'static str {
    let loss_at = |column| record.loss_at(row, column, &Parameters::default());
    let (mut losses, last) = ((0..row.values.len()).map(loss_at), loss_at(row.values.len() - 1));
    if row.swing <= -MARKED_SWING && last >= BAD && losses.any(|loss| loss <= GOOD) {
        "  trap"
    } else if row.swing >= MARKED_SWING && last <= GOOD && losses.any(|loss| loss >= BAD) {
        "  late find"
    } else {
        ""
    }
}
