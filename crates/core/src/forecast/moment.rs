//! What a player has before them. Nothing here tells the move played, or the time that it took.

use plydepth_input::prelude::*;
use plydepth_metrics::choice::Decision;
use shakmaty::Position as _;

use super::conditions::Conditions;
use super::facts::traits_of_moves;
use super::intuition::appeals;
use crate::record::{Pool, Record};
use crate::{Centipawns, Speed, Tags};

/// A model has a condition for each speed but the slowest, one for the pressure of time, one for the
/// length of the time control, one for play over the board, and one for time trouble there.
pub const CONDITIONS: usize = 7;
/// A model of format 2 has only so many of them, and the others then count for nothing.
pub const FEWEST_CONDITIONS: usize = 4;
/// The pressure of time is a half at so many seconds, for each [`Speed::quickness`].
const SHORT_OF_TIME: [f64; 4] = [300.0, 60.0, 20.0, 8.0];
/// About the mean, which stands in for a clock that is not known.
const USUAL_PRESSURE: f64 = 0.2;
/// A middling online game lasts so many seconds, for each [`Speed::quickness`].
const USUAL_GAME: [f64; 4] = [3600.0, 800.0, 280.0, 80.0];
/// Most classical games over the board have a time control at this move.
const CONTROL_MOVE: u32 = 40;
/// Time trouble grows during so many moves before it.
const TROUBLED_MOVES: u32 = 12;

pub struct Moment {
    pub decision: Decision,
    pub pool: Pool,
    pub speed: Speed,
    /// Whether the game is of the pool's early era.
    pub is_early: bool,
    /// The seconds that the player has left.
    pub clock: Option<f64>,
    pub increment: f64,
    /// The best move's value.
    pub value: Centipawns,
    pub hazard: f64,
    pub move_number: u32,
    /// Kings and pawns included.
    pub pieces: u8,
    pub legal_moves: u8,
}

impl Moment {
    /// Reads a record for a model of so many depths, unless there is no move.
    pub fn of(record: &Record, pool: Pool, conditions: &Conditions, depths: usize) -> Option<Self> {
        let position = &record.position;
        let rows = record.whole_table()?;
        let speed = conditions.speed_in(&record.context.tags, pool);
        let clock = conditions.clock.or(record.context.clock);
        let clock = clock.map(|clock| clock.max(0.0));
        let appeals = appeals(record, pool, speed)?;
        let traits = traits_of_moves(record);
        let pieces = position.chess().board().occupied().count() as u8;
        // Not the move's number, which a typed position seldom has right.
        let phase = (f32::from(pieces) - 20.0) / 8.0;
        let move_number = position.chess().fullmoves().get();
        let length = length(&record.context.tags, speed);
        let conditions = terms(pool, speed, clock, length, move_number);
        Some(Self {
            decision: Decision::new(&rows, depths, |option| appeals[option], &conditions)
                .described(phase, |option| traits[option]),
            pool,
            speed,
            is_early: pool.is_early(&record.context.tags),
            clock,
            increment: record.context.tags.increment(),
            value: record.moves[0].value(),
            hazard: record.hazard.unwrap_or(0.0),
            move_number,
            pieces,
            legal_moves: rows.len() as u8,
        })
    }
}

/// Returns the pressure of time, from 0 with time to spare to 1 as the flag falls.
pub fn pressure(speed: Speed, clock: Option<f64>) -> f64 {
    clock.map_or(USUAL_PRESSURE, |clock| {
        1.0 / (1.0 + clock / SHORT_OF_TIME[usize::from(speed.quickness())])
    })
}

/// Returns −1 for the shortest time controls of a speed and 1 for the longest, since people err less at 2+1
/// than at 1+0. It is 0 over the board, where too few games name theirs.
fn length(tags: &Tags, speed: Speed) -> f64 {
    if !tags.is_online() || tags.speed() != speed {
        return 0.0;
    }
    let usual = USUAL_GAME[usize::from(speed.quickness())];
    tags.seconds_for_game().map_or(0.0, |seconds| libm::log(seconds / usual).clamp(-1.0, 1.0))
}

/// Returns a number that rises to 1 at the time control, and is 0 long before it and after it.
fn nearness_of_control(move_number: u32) -> f32 {
    let moves_left = CONTROL_MOVE.checked_sub(move_number).unwrap_or(TROUBLED_MOVES);
    TROUBLED_MOVES.saturating_sub(moves_left) as f32 / TROUBLED_MOVES as f32
}

/// Returns the conditions where nothing but the pool and the speed is known.
pub fn usual_terms(pool: Pool, speed: Speed) -> [f32; CONDITIONS] {
    terms(pool, speed, None, 0.0, 1)
}

/// Returns a game's conditions as the numbers that a model of thought takes.
fn terms(
    pool: Pool,
    speed: Speed,
    clock: Option<f64>,
    length: f64,
    move_number: u32,
) -> [f32; CONDITIONS] {
    let [rapid, blitz, bullet] =
        [1, 2, 3].map(|quickness| f32::from(speed.quickness() == quickness));
    let hurry = 2.0 * (pressure(speed, clock) - USUAL_PRESSURE) as f32;
    // People at a board make fewer gross errors than online players who are as good otherwise.
    let is_at_a_board = pool == Pool::OverTheBoard;
    // Few records of such games have clocks, so the move's number must tell when time is short.
    let may_be_troubled = is_at_a_board && speed.quickness() == 0 && clock.is_none();
    let trouble = f32::from(may_be_troubled) * nearness_of_control(move_number);
    [rapid, blitz, bullet, hurry, length as f32, is_at_a_board.into(), trouble]
}
