//! What the embedded network of intuition makes of a record's moves.

use std::sync::LazyLock;

use plydepth_engine::Board;
use plydepth_engine::intuition::{Intuition, RECENT_MOVES, Setting, Site, Situation};
use plydepth_engine::nnue::kernel::InstructionSet;
use plydepth_engine::types::Square;
use plydepth_input::prelude::*;
use plydepth_metrics::choice::Appeal;
use shakmaty::uci::UciMove;

use crate::record::{Pool, Record};
use crate::{Speed, Tags};

/// A model names it, since it is fitted to that network's logits.
pub static INTUITION_CHECKSUM: LazyLock<String> =
    LazyLock::new(|| format!("{:08x}", crc32fast::hash(plydepth_nets::INTUITION)));

/// Returns the kind of game as the network takes it.
pub fn setting(tags: &Tags, pool: Pool, speed: Speed) -> Setting {
    let site = match pool {
        Pool::OverTheBoard => Site::OverTheBoard,
        Pool::Online => Site::Lichess,
        Pool::ChessCom => Site::ChessCom,
    };
    Setting { site, speed: speed.quickness(), is_early: pool.is_early(tags) }
}

/// Returns how much each move appeals at a glance, in the order of the record's moves.
pub fn appeals(record: &Record, pool: Pool, speed: Speed) -> Option<Vec<Appeal>> {
    let squares = |chess_move: &UciMove| {
        chess_move
            .from()
            .zip(chess_move.to())
            .map(|(from, to)| (Square::new(from as u8), Square::new(to as u8)))
    };
    let latest_first = record.context.previous.iter().chain(record.context.earlier.iter().rev());
    let situation = Situation {
        board: Board::from(record.position.chess()),
        recent: latest_first.map_while(squares).take(RECENT_MOVES).collect(),
        setting: setting(&record.context.tags, pool, speed),
    };
    let logits =
        Intuition::new(plydepth_nets::INTUITION, InstructionSet::best())?.logits(&situation);
    let [at_zero, at_thousand] =
        [0.0, 1000.0].map(|rating| situation.setting.level(pool.usual_rating(rating)));
    let appeal = |chess_move| {
        let wanted = situation.board.import(chess_move)?;
        let (_, logit) = logits.iter().find(|&&(legal, _)| legal == wanted)?;
        Some(Appeal::new(logit.at(at_zero), logit.rise * (at_thousand - at_zero) / 1000.0))
    };
    record.moves.iter().map(|row| appeal(row.chess_move)).collect()
}
