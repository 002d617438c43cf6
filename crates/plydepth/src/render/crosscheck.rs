use std::fmt;

use super::text::printable;
use crate::compare::agreement::TOP_MOVES;
use crate::compare::{Crosscheck, Disagreement};

impl fmt::Display for Crosscheck {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ours = &self.agreement;
        let itself = &self.self_agreement;
        let external = printable(&self.external_engine);
        writeln!(
            out,
            "{} against {external}: {} positions, depth {}",
            self.engine, self.positions, self.depth
        )?;
        writeln!(
            out,
            "\"itself\" is {external} on the colour-flipped position, as a reference for noise."
        )?;
        self.caveat.map_or(Ok(()), |caveat| writeln!(out, "{caveat}"))?;

        writeln!(out, "\n{:<26}{:>10}{:>10}", "Agreement", "plydepth", "itself")?;
        writeln!(
            out,
            "{:<26}{:>9.1}%{:>9.1}%",
            "same best move",
            100.0 * ours.best_move,
            100.0 * itself.best_move
        )?;
        writeln!(out, "\nRank correlation")?;
        let shown =
            |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.2}"));
        for ((name, &ours), &of_itself) in
            ours.rank_correlation.iter().zip(itself.rank_correlation.values())
        {
            writeln!(
                out,
                "{:<26}{:>10}{:>10}",
                name.replace('_', " "),
                shown(ours),
                shown(of_itself)
            )?;
        }

        writeln!(
            out,
            "\nMean value error of its top {TOP_MOVES} moves, in centipawns and in scaled loss"
        )?;
        writeln!(
            out,
            "{:<6}{:>10}{:>10}{:>10}{:>10}",
            "depth", "plydepth", "itself", "plydepth", "itself"
        )?;
        for depth in 0..ours.value_error.len() {
            write!(
                out,
                "{:<6}{:>10.1}{:>10.1}",
                depth + 1,
                ours.value_error[depth],
                itself.value_error[depth]
            )?;
            writeln!(out, "{:>10.3}{:>10.3}", ours.loss_error[depth], itself.loss_error[depth])?;
        }

        let each = |seconds: f64| 1000.0 * seconds / self.positions as f64;
        write!(out, "\nTime a position on one thread: plydepth {:.1} ms, ", each(self.seconds))?;
        writeln!(
            out,
            "{external} {:.1} ms ({:.1} times)",
            each(self.external_seconds),
            self.external_seconds / self.seconds
        )?;

        writeln!(
            out,
            "\nWorst disagreements, with each best move's scaled loss in the other table"
        )?;
        for Disagreement { fen, our_best, their_best, loss_to_them, loss_to_us } in &self.worst {
            writeln!(
                out,
                "ours {our_best:<7}{loss_to_them:.2}   theirs {their_best:<7}{loss_to_us:.2}   {fen}"
            )?;
        }
        if self.worst.is_empty() { writeln!(out, "none") } else { Ok(()) }
    }
}
