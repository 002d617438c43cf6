//! One position's whole table, with its traps and late finds marked.

use std::fmt::Write;

use super::text::{decimal, percent, printable};
use crate::{Forecast, Record, expected_score};

/// The table of moves by depths, then the measures.
pub fn position_table(record: &Record) -> String {
    let mut text =
        format!("{}\n{}, {} nodes\n\n", record.fen, printable(&record.method()), record.nodes);
    let Some(best) = record.moves.first() else {
        return text + "There is no legal move, so there is nothing to measure.\n";
    };
    text.push_str("move   ");
    text.extend((1..=record.depth.get()).map(|depth| format!("{depth:>7}")));
    text.push_str(if record.forecast.is_some() {
        "    loss   swing  chance\n"
    } else {
        "    loss   swing\n"
    });
    for row in &record.moves {
        let _ = write!(text, "{:<7}", row.san);
        for (value, depth) in row.values.iter().zip(1..) {
            let is_coarse = row.coarse.iter().any(|coarse| coarse.get() == depth);
            let value = value.mate_in_moves().map_or(value.0.to_string(), |_| value.to_string());
            let _ = write!(text, "{:>7}", format!("{}{value}", if is_coarse { "~" } else { "" }));
        }
        let _ = writeln!(
            text,
            "{:>8}{:>8}{}{}",
            decimal(Some(row.loss)),
            decimal(Some(row.swing)),
            row.chance.map_or(String::new(), |chance| format!("{:>8}", percent(Some(chance)))),
            record.swing_kind(row).map_or(String::new(), |kind| format!("  {kind}"))
        );
    }

    text.push_str("\nValues are centipawns for the side to move; #n is mate in n moves");
    text.push_str(if record.moves.iter().all(|row| row.coarse.is_empty()) {
        ".\n\n"
    } else {
        "; ~ is an estimate.\n\n"
    });
    for (name, value) in record.named_measures() {
        let _ = write!(text, "{:<18}{:>8}", name.replace('_', " "), decimal(value));
        if let Some(spread) = record.repeats.as_ref().and_then(|repeats| repeats.get(name)) {
            let _ = write!(text, "   repeated: {:.2} ± {:.2}", spread.mean, spread.standard_error);
        }
        text.push('\n');
    }
    if record.net.is_some() {
        let _ = writeln!(
            text,
            "{:<18}{:>7.0}%",
            "expected score",
            100.0 * expected_score(best.value())
        );
    }
    text.extend(record.forecast.as_ref().map(|forecast| forecast_text(record, forecast)));
    text
}

fn forecast_text(record: &Record, forecast: &Forecast) -> String {
    let pool = forecast.pool.map_or(String::new(), |pool| format!(" ({pool})"));
    let mut text = format!(
        "\nPlayers rated {}{pool} find the best move {} of the time, and lose {:.2} on average.\n",
        forecast.rating,
        percent(Some(forecast.chance_of_best)),
        forecast.expected_loss
    );
    if let Some(trap) = record.moves.iter().find(|row| Some(&row.uci) == forecast.trap.as_ref()) {
        let _ = writeln!(text, "Their likeliest trap is {} ({}).", trap.san, percent(trap.chance));
    }
    if let (Some(rating), [(low, _), .., (high, _)]) =
        (forecast.difficulty_rating, &forecast.curve[..])
    {
        let side = if rating < *low {
            "below "
        } else if rating > *high {
            "above "
        } else {
            ""
        };
        let (rating, slope) = (rating.clamp(low.min(*high), *high), forecast.slope);
        let _ = writeln!(
            text,
            "As a test item, its difficulty is {side}{rating:.0} and its slope {slope:.2} for 100 points."
        );
    }
    let (ratings, chances): (String, String) = forecast
        .curve
        .iter()
        .map(|&(rating, chance)| (format!("{rating:>5}"), format!("{:>5}", percent(Some(chance)))))
        .unzip();
    format!("{text}\nrating{ratings}\nfinds {chances}\n")
}
