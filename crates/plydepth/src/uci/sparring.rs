//! A sparring partner, whose moves are drawn from the model of players.

use std::sync::Arc;

use plydepth_core::forecast::draw_move;
use plydepth_engine::Board;
use plydepth_engine::search::{Limits, Signals};
use plydepth_input::prelude::*;

use crate::{Analyzer, Conditions, Monitor, MoveRecord, PlayerModel, Pool, Position, Settings};

/// This is well under what any recent core searches, so that a table ends within its share of the clock.
const NODES_A_SECOND: f64 = 300_000.0;

pub struct Sparring {
    pub rating: u16,
    pub pool: Pool,
    pub conditions: Conditions,
    pub seed: u64,
    pub settings: Settings,
}

impl Sparring {
    /// Why it will not play like people of its rating, if so.
    pub fn caveat(&self) -> Option<String> {
        PlayerModel::built_in(self.pool).caveat_at(self.rating, self.conditions.speed)
    }

    /// Draws one of the moves that `limits` allow, and returns it with its chance. A table that is cut
    /// short is used as far as it got.
    pub fn draw(
        &self,
        position: &Position,
        limits: &Limits,
        signals: &Arc<Signals>,
    ) -> Option<(plydepth_engine::Move, f64)> {
        let on_time = limits
            .time
            .map(|time| (time.share().min(time.longest()).as_secs_f64() * NODES_A_SECOND) as u64);
        let nodes = [on_time, limits.nodes]
            .into_iter()
            .flatten()
            .fold(self.settings.search().most_nodes(), u64::min);
        let monitor = Monitor::default().under(signals);
        let settings = self.settings.clone().threads(1).review(false).max_nodes(nodes);
        let mut last = None;
        let mut analyzer = Analyzer::with_monitor(settings, &monitor).ok()?;
        let _ = analyzer.position_by_depth(position, |so_far| last = Some(so_far.clone()));
        let mut record = last?;
        PlayerModel::built_in(self.pool).forecast_under(&mut record, self.rating, &self.conditions);

        let board = Board::from(position.chess());
        let is_allowed = |row: &MoveRecord| {
            let is_listed = |candidate| limits.moves.contains(&candidate);
            limits.moves.is_empty() || board.import(row.chess_move).is_some_and(is_listed)
        };
        let drawn = draw_move(&record, self.seed, is_allowed)?;
        board.import(drawn.chess_move).zip(drawn.chance)
    }
}
