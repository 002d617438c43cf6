//! A deeper search of a move that may earn a mark, and of its rivals. It leaves the table as it is.

use std::sync::Arc;

use plydepth_engine::search::{Limits, Player, Report, Signals};
use plydepth_engine::{Board, Root};
use plydepth_input::prelude::*;
use plydepth_metrics::mistakes::{BLUNDER, INACCURACY, MISTAKE};
use shakmaty::{Move, Position as _};

use super::contest::FEW;
use super::fault::decisive_mate;
use super::material::{is_recapture, sacrificed};
use super::values::{mate, points_between};
use crate::forecast::PlayerModel;
use crate::host::Observer;
use crate::record::{Confirmation, Pool, Record, Variation};
use crate::table::{DEFAULT_DEPTH, SearchOptions};
use crate::{Centipawns, Depth, Error, Position};

/// The rivals get so many nodes at the default depth. Like a table's, they grow by half with each ply.
const NODES: f64 = 25_000.0;
const GROWTH: f64 = 1.5;
/// If the move's loss then differs from the table's by so many points, or it may earn praise, the
/// search is repeated with so many times the nodes.
const DISAGREEMENT: f64 = 3.0;
const CLOSER_LOOK: u64 = 4;
/// Losses outside these bounds get the same mark, however far apart they are.
const LEAST_LOSS: f64 = INACCURACY - 2.0;
const LARGEST_LOSS: f64 = BLUNDER + 5.0;
/// For a sparing search, losses outside these narrower bounds are alike.
const AROUND_A_MISTAKE: [f64; 2] = [MISTAKE - 2.0, MISTAKE + 2.0];
/// A sacrifice looks like a blunder until its point is found. So it is searched further, with so many
/// times the nodes; and so is any move that has just recovered so many points.
const FURTHER: [u64; 2] = [16, 64];
const FURTHER_IF_SPARING: [u64; 1] = [8];
const RECOVERY: f64 = 3.0;
const EXTRA_DEPTH: u32 = 16;
const HASH_BYTES: usize = 8 << 20;
/// A table may be so many points short of the truth.
const MARGIN: f64 = 1.0;
/// What such players find earns nobody praise.
const WEAK_RATING: u16 = 1200;
const LONGEST_LINE: usize = 16;

/// One thread's search.
pub struct Confirmer {
    player: Player,
    nodes: u64,
    depth: Depth,
    /// Whether it only has to tell a mistake from a lesser error, as for a profile.
    is_sparing: bool,
    signals: Arc<Signals>,
}

impl Confirmer {
    pub fn new(options: &SearchOptions, observer: &Observer) -> Result<Self, Error> {
        let depth = options.last_depth().get();
        let usual = DEFAULT_DEPTH.get();
        let mut player =
            Player::new(&options.loaded_network(), HASH_BYTES, 1).map_err(Error::Memory)?;
        player.set_tablebases(options.tablebases.as_ref());
        let nodes = NODES * libm::pow(GROWTH, f64::from(depth) - f64::from(usual));
        Ok(Self {
            player,
            nodes: (nodes as u64).min(options.most_nodes()),
            depth: Depth::clamped(depth + EXTRA_DEPTH),
            is_sparing: options.is_sparing,
            signals: Arc::clone(&observer.signals),
        })
    }

    /// Searches a move and its rivals, if the table or `played_value` suggests that the move earns a mark.
    pub fn confirm(
        &mut self,
        position: &Position,
        played: Move,
        record: &Record,
        played_value: Option<Centipawns>,
    ) -> Option<Confirmation> {
        let mut values = [record.played_move()?.value()].into_iter().chain(played_value);
        if !values.any(|value| may_earn_a_mark(position, played, value, record) == Some(true)) {
            return None;
        }
        self.player.new_game();
        let others: Vec<Move> =
            position.chess().legal_moves().into_iter().filter(|&legal| legal != played).collect();
        let in_table = played_value.unwrap_or(record.played_move()?.value());
        let mut lost = points_between(record.moves[0].value(), in_table);
        let (mut rival, mut of_played) = self.compare(position, played, &others, 1)?;
        let searched = points_between(rival.value, of_played.value);
        let [least, largest] =
            if self.is_sparing { AROUND_A_MISTAKE } else { [LEAST_LOSS, LARGEST_LOSS] };
        let held = |loss: f64| loss.clamp(least, largest);
        if searched < 0.0 && !self.is_sparing || (held(searched) - held(lost)).abs() >= DISAGREEMENT
        {
            (rival, of_played) = self.compare(position, played, &others, CLOSER_LOOK)?;
        }
        let further = if self.is_sparing { &FURTHER_IF_SPARING[..] } else { &FURTHER };
        for &effort in further {
            let is_last_chance = further.last() == Some(&effort);
            let before = std::mem::replace(&mut lost, points_between(rival.value, of_played.value));
            let is_mated = mate(of_played.value, -1).is_some();
            let is_sacrifice = sacrificed(position, played)
                .is_some_and(|square| square == played.to() || !is_last_chance)
                && shows_promise(position, &of_played, &rival, is_last_chance);
            let recovers = lost <= before - RECOVERY && (lost < BLUNDER || !self.is_sparing);
            if lost < INACCURACY || is_mated || !(is_sacrifice || recovers) {
                break;
            }
            let deeper = self.search(position, &[played], effort, self.depth)?;
            if deeper.value > rival.value {
                rival = self.search(position, &others, effort / 2, deeper.depth)?;
            }
            // This search is there to clear the move, and the rival has had none like it.
            of_played = if deeper.value > of_played.value { deeper } else { of_played };
        }
        Some(Confirmation { played: of_played, rival })
    }

    /// Returns the value of the best of some moves, with so many times the usual nodes. It does not depend
    /// on what was searched before.
    pub fn value_of_best(
        &mut self,
        position: &Position,
        moves: &[Move],
        effort: u64,
    ) -> Option<Centipawns> {
        self.player.new_game();
        self.search(position, moves, effort, self.depth).map(|found| found.value)
    }

    /// Searches the best of the `others`, and then the move played.
    fn compare(
        &mut self,
        position: &Position,
        played: Move,
        others: &[Move],
        effort: u64,
    ) -> Option<(Variation, Variation)> {
        let rival = self.search(position, others, effort, self.depth)?;
        // Values drift with depth in a decided game, so both are compared at one depth.
        let of_played = self.search(position, &[played], 2 * effort, rival.depth)?;
        Some((rival, of_played))
    }

    /// The best of `moves`, with so many times the usual nodes.
    fn search(
        &mut self,
        position: &Position,
        moves: &[Move],
        effort: u64,
        depth: Depth,
    ) -> Option<Variation> {
        let board = Board::from(position.chess());
        let limits = Limits {
            depth: Some(depth),
            nodes: Some(self.nodes.saturating_mul(effort)),
            moves: moves.iter().filter_map(|&chess_move| board.import(chess_move)).collect(),
            ..Limits::default()
        };
        let mut found = None;
        let mut keep = |Report { depth, value, line, is_bound, .. }: Report| {
            if !is_bound {
                let line = board.export_line(line.iter().copied().take(LONGEST_LINE));
                found = Some(Variation { value, line, depth });
            }
        };
        self.player.think(
            &Root::after(position.history()),
            &limits,
            &Signals::under(&self.signals),
            &mut keep,
        );
        found
    }
}

/// Most pieces that are given up are simply hung, and searching them all further would take a third of a
/// review's time. A real sacrifice goes on with checks, has visible compensation, or is in an ending.
fn shows_promise(
    position: &Position,
    played: &Variation,
    rival: &Variation,
    is_last_chance: bool,
) -> bool {
    const FEW_PIECES: usize = 12;
    const PLIES: usize = 5;
    /// A piece that is given for nothing costs more centipawns than this.
    const COMPENSATED: i32 = 300;
    let line = &played.line;
    let gives_check = |&ply: &usize| position.after(&line[..=ply]).chess().is_check();
    let checks = (0..line.len().min(PLIES)).step_by(2).filter(gives_check).count();
    let is_compensated = rival.value.0 - played.value.0 < COMPENSATED;
    position.chess().board().occupied().count() <= FEW_PIECES
        || checks + usize::from(is_compensated) > usize::from(is_last_chance)
}

fn may_earn_a_mark(
    position: &Position,
    played: Move,
    value: Centipawns,
    record: &Record,
) -> Option<bool> {
    let played_row = record.played_move()?;
    let rival = record.moves.iter().find(|row| row.uci != played_row.uci)?;
    let lost = points_between(rival.value(), value);
    let is_plain = record.leads_from() < 3
        && record.hazard < Some(0.2)
        && sacrificed(position, played).is_none();
    let may_be_only_move = -lost >= MISTAKE - 3.0 * MARGIN && !is_plain;
    let is_rare = || {
        let expected =
            PlayerModel::built_in(Pool::of(&record.context.tags)).expectation(record, WEAK_RATING);
        let mut chances =
            record.moves.iter().zip(expected.map_or(Vec::new(), |expectation| expectation.chances));
        chances.any(|(row, chance)| row.uci == played_row.uci && chance < FEW[0])
    };
    let may_be_praised = (may_be_only_move || -lost >= INACCURACY - 2.0 * MARGIN && is_rare())
        && !is_recapture(position, record.context.previous, played);
    Some(
        lost >= INACCURACY - MARGIN
            || may_be_praised
            || decisive_mate(rival.value(), value).is_some(),
    )
}
