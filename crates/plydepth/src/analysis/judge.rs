//! What the move played lost in the eyes of another engine, since no table can judge its own forecasts.

use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::winning_chances;
use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position as _};

use crate::uci::client::Client;
use crate::{Centipawns, EngineError, Error, ExternalEngine, Game, Monitor, Position};

/// A second opinion on the move played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judged {
    /// An engine's name, or "[%eval]" for the values in the game's own comments.
    pub by: String,
    /// The winning chances, out of 100, that the move gave away.
    pub points_lost: f64,
}

impl Judged {
    /// The values are for the mover.
    fn new(by: &str, before: f64, after: f64) -> Self {
        let points_lost = (winning_chances(before) - winning_chances(after)).max(0.0);
        Self { by: by.to_owned(), points_lost }
    }

    /// Of a ply counted from 0, if the comments give a value before and after it.
    pub(super) fn by_comments(game: &Game, ply: usize) -> Option<Self> {
        // The values in a game that we annotated are our own.
        if game.tags().get("Plydepth").is_some() || ply >= game.moves().len() {
            return None;
        }
        let is_white = game.start().chess().turn().is_white() == ply.is_multiple_of(2);
        let for_mover = |moves| {
            let value = centipawns(game.line().command_after(moves, "eval")?)?;
            Some(if is_white { value } else { -value })
        };
        let mates = || ply + 1 == game.moves().len() && game.end().chess().is_checkmate();
        let before = for_mover(ply)?;
        Some(Self::new("[%eval]", before, for_mover(ply + 1).or_else(|| mates().then_some(MATE))?))
    }
}

const MATE: f64 = Centipawns::MATE.0 as f64;

/// Pawns or `#` and the moves to mate, for White; a depth may follow a comma.
fn centipawns(eval: &str) -> Option<f64> {
    let mut parts = eval.split(',');
    let value = parts.next()?.trim();
    // With a decimal comma, the fraction would pass for a depth.
    let is_plain = parts.next().is_none() || value.contains(['.', '#']);
    match value.strip_prefix('#') {
        Some(moves) => moves
            .parse::<i32>()
            .ok()
            .filter(|&own| own != 0)
            .map(|own| MATE * f64::from(own.signum())),
        None => value
            .parse::<f64>()
            .ok()
            .filter(|own| is_plain && own.is_finite())
            .map(|own| 100.0 * own),
    }
}

/// An engine that searches the positions before and after the move.
pub struct Judge {
    engine: ExternalEngine,
    nodes: u64,
    /// Its name and its nodes.
    pub description: String,
    /// None after a fault, until it is needed again.
    running: Option<Client>,
}

impl Judge {
    pub fn start(
        (engine, nodes): &(ExternalEngine, u64),
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let client = Client::start_under(engine, &monitor.signals);
        let client = monitor.check().and(client.map_err(Error::from))?;
        let description = format!("{} at {nodes} nodes", client.name());
        Ok(Self { engine: engine.clone(), nodes: *nodes, description, running: Some(client) })
    }

    pub fn judge(
        &mut self,
        position: &Position,
        played: Move,
        monitor: &Monitor,
    ) -> Result<Judged, EngineError> {
        let start = || Client::start_under(&self.engine, &monitor.signals);
        let mut client = self.running.take().map_or_else(start, Ok)?;
        client.new_game()?;
        let (best, before) = client.best_value(position, self.nodes)?;
        let next = position.after(&[played]);
        let after = if best == played {
            before.0.into()
        } else if next.chess().legal_moves().is_empty() {
            if next.chess().is_check() { MATE } else { 0.0 }
        } else {
            -f64::from(client.best_value(&next, self.nodes)?.1.0)
        };
        let judged = Judged::new(client.name(), before.0.into(), after);
        self.running = Some(client);
        Ok(judged)
    }
}
