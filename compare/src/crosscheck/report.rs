use std::fmt;

use plydepth::Depth;
use plydepth::internal::printable;
use serde::Serialize;

use super::agreement::TOP_MOVES;
use super::{Agreement, Disagreement, Triple};

const WORST_SHOWN: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub engine: String,
    pub external_engine: String,
    pub positions: usize,
    pub depth: Depth,
    /// Ours against the external engine's.
    pub agreement: Agreement,
    /// The external engine's against its own on the colour-flipped positions.
    pub self_agreement: Agreement,
    /// On one thread.
    pub seconds: f64,
    pub external_seconds: f64,
    pub worst: Vec<Disagreement>,
    /// Why the agreement may flatter us.
    pub caveat: Option<&'static str>,
}

impl Report {
    pub(super) fn new(triples: &[Triple]) -> Option<Self> {
        let first = triples.first()?;
        let seconds =
            |side: usize| triples.iter().map(|triple| triple.times[side].as_secs_f64()).sum();
        let mut worst: Vec<_> = triples
            .iter()
            .filter_map(|triple| Disagreement::new(&triple.ours, &triple.theirs))
            .collect();
        worst.sort_by(|one, other| other.loss_to_them.total_cmp(&one.loss_to_them));
        worst.truncate(WORST_SHOWN);
        Some(Self {
            engine: first.ours.engine.clone(),
            external_engine: first.theirs.engine.clone(),
            positions: triples.len(),
            depth: first.ours.depth,
            agreement: Agreement::new(&triples.iter().map(|triple| (&triple.ours, &triple.theirs)).collect::<Vec<_>>()),
            self_agreement: Agreement::new(&triples.iter().map(|triple| (&triple.twin, &triple.theirs)).collect::<Vec<_>>()),
            seconds: seconds(0),
            external_seconds: seconds(1),
            worst,
            caveat: first.theirs.engine.contains("Stockfish").then_some(
                "Stockfish taught plydepth's embedded network, so the two are not independent: check against another engine too.",
            ),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ours, own) = (&self.agreement, &self.self_agreement);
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
            100.0 * own.best_move
        )?;
        writeln!(out, "\nRank correlation")?;
        let shown =
            |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.2}"));
        for ((name, &ours), &own) in ours.rank_correlation.iter().zip(own.rank_correlation.values())
        {
            writeln!(out, "{:<26}{:>10}{:>10}", name.replace('_', " "), shown(ours), shown(own))?;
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
                own.value_error[depth]
            )?;
            writeln!(out, "{:>10.3}{:>10.3}", ours.loss_error[depth], own.loss_error[depth])?;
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
