//! What a book knows of a position, for people.

use std::fmt::{self, Write};

use crate::book::{BestMove, Refuted, WeightedMove};
use crate::{BookMove, Factors};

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

/// A line for each move of a Polyglot book, with its weight.
pub fn opening_book_table(moves: &[WeightedMove]) -> String {
    let add = |text, known: &WeightedMove| format!("{text}{:<7}{:>8}\n", known.san, known.weight);
    if moves.is_empty() {
        probe_table(&[])
    } else {
        moves.iter().fold("move     weight\n".to_owned(), add)
    }
}

impl fmt::Display for Refuted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, fen, san, games, bonus, value, best_san, best_value, .. } = self;
        write!(
            formatter,
            "{san} ({games} games, bonus {bonus:+}) is worth {value}, and {best_san} {best_value}, "
        )?;
        if line.is_empty() {
            write!(formatter, "in {fen}")
        } else {
            write!(formatter, "after {line}")
        }
    }
}

impl fmt::Display for BestMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({}): {}", self.san, self.best, self.explanation)
    }
}
