//! A deep search by the peer, taken as the truth. It is repeatable and slow, so verdicts are kept in a file.

use std::path::Path;

use anyhow::{Context, Result};
use plydepth::{Centipawns, Depth, ExternalEngine, Position};
use plydepth_uci::client::Engine;

use crate::ledger::Ledger;

/// The judge ranks so many moves together; it values any other alone, when asked.
pub const TOP_MOVES: usize = 5;

/// Moves in UCI notation with their values, best first.
pub type Verdict = Vec<(String, Centipawns)>;

pub struct Judge {
    engine: Engine,
    depth: Depth,
    verdicts: Ledger<Verdict>,
}

impl Judge {
    pub fn new(engine: &ExternalEngine, depth: Depth, cache: &Path) -> Result<Self> {
        Ok(Self { engine: Engine::start(engine)?, depth, verdicts: Ledger::open(cache)? })
    }

    pub fn top_moves(&mut self, position: &Position) -> Result<Verdict> {
        self.verdict(position, None)
    }

    pub fn value(&mut self, position: &Position, uci: &str) -> Result<Centipawns> {
        let top = self.top_moves(position)?;
        if let Some((_, value)) = top.iter().find(|(ranked, _)| ranked == uci) {
            return Ok(*value);
        }
        // It ranked below the top moves, so it counts as no better than the last of them.
        let last = top.last().context("the judge ranked no move")?.1;
        Ok(self
            .verdict(position, Some(uci))?
            .first()
            .context("the judge gave no value")?
            .1
            .min(last))
    }

    fn verdict(&mut self, position: &Position, only: Option<&str>) -> Result<Verdict> {
        let history: Vec<String> =
            position.history().1.iter().map(|&earlier| position.uci(earlier)).collect();
        let key = format!(
            "{} {} {} {} {}",
            self.engine.name(),
            self.depth,
            position.fen(),
            history.concat(),
            only.unwrap_or("top")
        );
        self.verdicts.get_or(key, || {
            let table = match only {
                Some(uci) => {
                    self.engine.table_of(position, self.depth, &[position.read_move(uci)?])?
                }
                None => self.engine.best_lines(position, self.depth, TOP_MOVES)?,
            };
            let last = table.columns.last().into_iter().flatten().filter(|cell| !cell.is_filled);
            Ok(last
                .take(TOP_MOVES)
                .map(|cell| (position.uci(cell.chess_move), cell.value))
                .collect())
        })
    }
}
