//! What a book knows of a position, for people.

use std::fmt::Write;

use plydepth_book::{BookMove, Factors};

/// A line for each move: its statistics, its bonus, and the bonus's parts.
pub fn probe_table(moves: &[BookMove]) -> String {
    if moves.is_empty() {
        return "The position is not in the book.\n".to_owned();
    }
    let mut text = "move      games  notes  score  rating  last  bonus = \
        frequency  share practice recency strength results marks\n"
        .to_owned();
    let whole =
        |value: Option<f64>, unit| value.map_or("-".into(), |value| format!("{value:.0}{unit}"));
    for known in moves {
        let Factors { frequency, share, practice, recency, strength, results, commentary, .. } =
            known.factors;
        let _ = writeln!(
            text,
            "{:<7}{:>8}{:>7}{:>7}{:>8}{:>6}{:>+7}   {frequency:>+9.1}{share:>+7.1}{practice:>+9.1}\
             {recency:>+8.1}{strength:>+9.1}{results:>+8.1}{commentary:>+6.1}{}",
            known.san,
            known.games,
            known.variations,
            whole(known.score.map(|score| 100.0 * score), "%"),
            whole(known.rating, ""),
            whole(known.last_year.map(f64::from), ""),
            known.bonus,
            if known.automatic { "  automatic" } else { "" },
        );
    }
    text + "\nNotes are mentions in annotators' variations. Bonuses are in centipawns.\n"
}
