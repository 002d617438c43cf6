use std::fmt;

use crate::tune::TuneReport;

impl fmt::Display for TuneReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [training, held_out] = self.positions;
        let [before, after, gain] = self.matched;
        writeln!(
            out,
            "Tuned on {training} positions, and judged on {held_out} of held-out games."
        )?;
        writeln!(out, "Moves matched at depth {}, in percent with 95% intervals:", self.depth)?;
        writeln!(out, "  before  {before:.1}\n  after   {after:.1}\n  change  {gain:+.1}\n")?;
        if self.terms.is_empty() {
            return writeln!(out, "There are too few held-out positions to say what changed.");
        }
        writeln!(out, "Centipawns for each, by regression:  before   after  change")?;
        for (name, before, after) in &self.terms {
            writeln!(out, "  {name:<33}{before:>8.1}{after:>8.1}{:>+8.1}", after - before)?;
        }
        Ok(())
    }
}
