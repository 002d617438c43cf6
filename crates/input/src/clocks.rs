//! How long each move took, from the clocks in a game's comments. A time that the clocks and the
//! time control do not both bear out is unknown.

use shakmaty::Position as _;

use crate::facts::{TagFacts as _, control, venue};
use crate::position::PositionExt as _;
use crate::time_control::{ClockRules, Period, Venue};
use crate::{Line, Position, Speed, Tags};

/// Clocks are rounded to seconds.
const ROUNDING: f64 = 1.0;
/// A gain of more is a new period or an arbiter's gift, and says nothing of the increment.
const LARGEST_INCREMENT: f64 = 100.0;
/// With an increment, some of so many moves are quick enough to gain time.
const MOVES_TO_SHOW_INCREMENT: usize = 15;
/// Boards misreport a clock now and then. More than one move in so many is a wrong time control.
const MOVES_PER_GLITCH: usize = 10;

/// What a game's times are read from.
#[derive(Clone, Copy)]
pub struct Timed<'a> {
    pub tags: &'a Tags,
    pub start: &'a Position,
    pub line: &'a Line,
    /// What the last part of a clock with two parts counts, in seconds: 1:30 may be 90 minutes.
    short_unit: f64,
}

impl<'a> Timed<'a> {
    pub fn new(tags: &'a Tags, start: &'a Position, line: &'a Line) -> Self {
        let in_seconds = Self { tags, start, line, short_unit: 1.0 };
        let first = line.command_after(1, "clk").filter(|clock| clock.matches(':').count() == 1);
        let share = first
            .and_then(|_| Some(seconds(in_seconds, 0, "clk")? / control(tags)?.periods[0].seconds));
        let is_in_minutes = share.is_some_and(|share| (0.5..1.5).contains(&(60.0 * share)));
        Self { short_unit: if is_in_minutes { 60.0 } else { 1.0 }, ..in_seconds }
    }
}

/// One player's move.
#[derive(Clone, Copy)]
struct Step {
    /// The ply, counted from 0.
    ply: usize,
    /// What the clock gained over the move.
    gain: f64,
    period: Period,
    /// The next period's time, if this move ends one.
    added: f64,
}

/// Returns the seconds spent on each ply in turn.
pub fn thinking_times(game: Timed) -> Vec<Option<f64>> {
    let mut times: Vec<_> =
        (0..game.line.moves.len()).map(|ply| seconds(game, ply, "emt")).collect();
    let no_increment = || ClockRules { periods: vec![Period::default()], ..ClockRules::default() };
    let control = control(game.tags).unwrap_or_else(no_increment);
    if game.tags.speed() != Speed::Correspondence {
        let sides = [0, 1].map(|first| steps(game, &control, first));
        for (first, of_side) in sides.iter().enumerate() {
            // Over the board both clocks are set alike.
            let evidence =
                if venue(game.tags) == Venue::Online { of_side.clone() } else { sides.concat() };
            let Some(early_increment) = early_increment(game, &control, first, &evidence) else {
                continue;
            };
            let is_berserk = is_berserk(game, &control, first, of_side);
            for step in of_side {
                let increment =
                    if is_berserk { 0.0 } else { step.period.increment.unwrap_or(early_increment) };
                times[step.ply] = times[step.ply].or(step.time(increment, control.delay));
            }
        }
    }
    let rounded = |time: f64| (time >= 0.0).then(|| (time * 1000.0).round() / 1000.0);
    times.into_iter().map(|time| time.and_then(rounded)).collect()
}

/// What the player of a ply, counted from 0, has on the clock: as it stood after their last move.
/// A game by correspondence has its whole period for each move, whatever its comments show.
pub fn clock_before(game: Timed, ply: usize) -> Option<f64> {
    let clock = seconds(game, ply.checked_sub(2)?, "clk");
    clock.filter(|&clock| clock >= 0.0 && game.tags.speed() != Speed::Correspondence)
}

/// The warning for a tag that reads as seconds, where the clocks show minutes.
pub fn misread_unit(game: Timed) -> Option<String> {
    let first = seconds(game, 0, "clk")?;
    let control = control(game.tags).filter(|control| is_in_minutes(control, first))?;
    let minutes = control.periods[0].seconds;
    Some(format!(
        "the TimeControl tag reads as {minutes} seconds, but the clocks show minutes; for the right speed write \"{minutes} min\""
    ))
}

fn is_in_minutes(control: &ClockRules, first_clock: f64) -> bool {
    control.is_bare && (50.0..70.0).contains(&(first_clock / control.periods[0].seconds))
}

fn seconds(game: Timed, ply: usize, command: &str) -> Option<f64> {
    /// No clock at a board shows so many hours, so it has gone over to minutes and seconds.
    const MOST_HOURS: f64 = 4.0;
    let text = game.line.command_after(ply + 1, command)?;
    let sum =
        text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    let is_short = command == "clk" && text.matches(':').count() == 1 && sum < 60.0 * MOST_HOURS;
    Some(if is_short { sum * game.short_unit } else { sum }).filter(|seconds| seconds.abs() < 1e12)
}

/// Returns the moves of the player of ply `first` that have a clock before and after.
fn steps(game: Timed, control: &ClockRules, first: usize) -> Vec<Step> {
    /// No period is longer, so later moves are all alike.
    const MOST_EARLIER_MOVES: u32 = 10_000;
    let start = game.start.chess();
    let earlier = (start.fullmoves().get() - 1).min(MOST_EARLIER_MOVES)
        + u32::from(first == 1 && start.turn().is_black());
    let moves =
        (first..game.line.moves.len()).step_by(2).zip(control.by_move().skip(earlier as usize));
    let step = |(ply, (period, added)): (usize, (Period, f64))| {
        let gain = seconds(game, ply, "clk")? - seconds(game, ply.checked_sub(2)?, "clk")?;
        Some(Step { ply, gain, period, added })
    };
    moves.filter_map(step).collect()
}

/// On lichess a player may give up half of the time and all of the increment. Where the time is less
/// than 40 increments, only the increment goes, and that shows in a clock that never gains.
fn is_berserk(game: Timed, control: &ClockRules, first: usize, steps: &[Step]) -> bool {
    let Period { seconds: base, increment, .. } = control.periods[0];
    let is_halved = |clock: f64| base / 2.0 > ROUNDING && (clock - base / 2.0).abs() <= ROUNDING;
    let keeps_its_time = base < 40.0 * increment.unwrap_or(0.0)
        && game.tags.get("Site").is_some_and(|site| site.contains("lichess"));
    let never_gains = steps.len() > 1 && steps.iter().all(|step| step.gain <= 0.0);
    venue(game.tags) == Venue::Online
        && (seconds(game, first, "clk").is_some_and(is_halved) || keeps_its_time && never_gains)
}

/// The increment of periods that state none; or none if the clocks belie the time control.
fn early_increment(game: Timed, control: &ClockRules, first: usize, steps: &[Step]) -> Option<f64> {
    let Period { seconds: base, increment, .. } = control.periods[0];
    let most =
        base + 2.0 * control.last_increment().or(increment).unwrap_or(0.0) + LARGEST_INCREMENT;
    let starts_higher = |clock: f64| base > 0.0 && clock > most && !is_in_minutes(control, clock);
    if game.start.chess().fullmoves().get() == 1
        && seconds(game, first, "clk").is_some_and(starts_higher)
    {
        return None;
    }
    let gains = |step: &&Step| step.gain > ROUNDING && step.gain <= LARGEST_INCREMENT;
    let (stated, unstated): (Vec<Step>, Vec<Step>) =
        steps.iter().partition(|step| step.period.increment.is_some());
    let early = match control.last_increment() {
        Some(last) if unstated.iter().any(|step| gains(&step)) => last,
        Some(_) if (1..MOVES_TO_SHOW_INCREMENT).contains(&unstated.len()) => return None,
        _ => 0.0,
    };
    let is_berserk = is_berserk(game, control, first, steps);
    let increment =
        |step: &Step| if is_berserk { 0.0 } else { step.period.increment.unwrap_or(early) };
    let too_large =
        steps.iter().filter(gains).filter(|step| step.gain > increment(step) + ROUNDING);
    let should_gain = stated.iter().filter(|step| increment(step) > ROUNDING).count();
    let never_gains =
        should_gain >= MOVES_TO_SHOW_INCREMENT && steps.iter().all(|step| step.gain <= 0.0);
    (too_large.count() * MOVES_PER_GLITCH <= steps.len() && !never_gains).then_some(early)
}

impl Step {
    fn time(self, increment: f64, delay: f64) -> Option<f64> {
        // Some clocks add the next period at its move and some when the first runs out; and within
        // a delay the clock stands still.
        let is_unclear = self.added > 0.0 && self.gain <= increment
            || delay > 0.0 && (self.gain - self.added).abs() < ROUNDING;
        (!is_unclear).then_some(self.added + increment + delay - self.gain)
    }
}
