use std::cmp::Ordering;
use std::fmt;

use plydepth_metrics::statistics::Estimate;

use super::text::printable;
use crate::compare::{Score, Sprt};

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        let Estimate { value, low, high } = self.elo();
        writeln!(out, "{} against {}", printable(&self.names[0]), printable(&self.names[1]))?;
        write!(out, "Games: {} (+{wins} ={draws} -{losses}), ", self.games())?;
        writeln!(out, "score {:.1}%", 100.0 * self.mean_and_variance().0)?;
        writeln!(out, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", self.pairs)?;
        writeln!(out, "Elo: {value:+.0} (95% interval {low:+.0} to {high:+.0})")?;
        writeln!(out, "Out of time: {} and {}", self.lost_on_time[0], self.lost_on_time[1])?;
        writeln!(out, "Engine faults: {} and {}", self.faults[0], self.faults[1])?;
        let Some(sprt) = self.sprt else { return Ok(()) };
        let decision = match sprt.decision(self) {
            Ordering::Greater => "H1 accepted",
            Ordering::Less => "H0 accepted",
            Ordering::Equal => "undecided",
        };
        let Sprt { low, high } = sprt;
        let ratio = sprt.ratio(self);
        let bound = Sprt::bound();
        writeln!(
            out,
            "SPRT of H0 {low:+} against H1 {high:+} Elo: LLR {ratio:.2} (bounds ±{bound:.2}), {decision}"
        )
    }
}
