//! When a playing search ends.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::types::{Centipawns, Depth, Move};

/// The moves that are assumed to remain when the time control does not say.
const MOVES_AHEAD: u32 = 20;
const INCREMENT_SHARE: f64 = 0.75;
/// No move takes more than this many times its share, nor more than this part of the clock.
const OVERRUN: u32 = 4;
const CLOCK_SHARE: f64 = 0.6;
/// The part of its share after which no new depth starts, by how long the best move has stood.
const SHARE_BY_STABILITY: [f64; 5] = [1.2, 0.9, 0.75, 0.65, 0.6];
/// That part is also scaled by this number less the best move's part of all nodes.
const EFFORT_OFFSET: f64 = 1.65;

#[derive(Clone, Copy, Debug)]
pub enum Time {
    /// Exactly so long.
    Fixed(Duration),
    Clock {
        remaining: Duration,
        increment: Duration,
        moves_to_go: Option<u32>,
    },
}

impl Time {
    pub fn share(self) -> Duration {
        match self {
            Self::Fixed(time) => time,
            Self::Clock { remaining, increment, moves_to_go } => {
                remaining / moves_to_go.unwrap_or(MOVES_AHEAD).clamp(1, MOVES_AHEAD)
                    + increment.mul_f64(INCREMENT_SHARE)
            }
        }
    }

    pub fn longest(self) -> Duration {
        match self {
            Self::Fixed(time) => time,
            Self::Clock { remaining, .. } => {
                (self.share() * OVERRUN).min(remaining.mul_f64(CLOCK_SHARE))
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<Depth>,
    pub nodes: Option<u64>,
    pub time: Option<Time>,
    /// Ends once a mate in so many moves or fewer is found.
    pub mate: Option<u32>,
    /// If any is legal, only these moves are searched.
    pub moves: Vec<Move>,
    /// The search finds this many best lines, and at least one.
    pub lines: usize,
    /// Centipawns that are added to root moves' values for the choice, but not in reports.
    pub bonuses: Vec<(Move, i32)>,
}

impl Limits {
    pub(super) fn has_found_mate(&self, value: Centipawns) -> bool {
        let found = value.mate_in_moves().filter(|&moves| moves > 0);
        self.mate.zip(found).is_some_and(|(wanted, found)| found as u32 <= wanted)
    }

    /// `effort` is the best move's part of all nodes, or none if it is the only move.
    pub(super) fn is_time_to_move(
        &self,
        signals: &Signals,
        stable_depths: usize,
        effort: Option<f64>,
    ) -> bool {
        let (Some(time @ Time::Clock { .. }), Some(elapsed)) = (self.time, signals.elapsed())
        else {
            return false;
        };
        let stability = SHARE_BY_STABILITY[stable_depths.min(SHARE_BY_STABILITY.len() - 1)];
        effort.is_none_or(|effort| {
            elapsed >= time.share().mul_f64(stability * (EFFORT_OFFSET - effort))
        })
    }
}

/// What passes between a running search and other threads.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    clock_start: OnceLock<Instant>,
    nodes: AtomicU64,
    parent: Option<Arc<Self>>,
}

impl Signals {
    /// With a clock of their own, and stopped whenever `parent` is.
    pub fn under(parent: &Arc<Self>) -> Arc<Self> {
        Arc::new(Self { parent: Some(Arc::clone(parent)), ..Self::default() })
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.is_stopped())
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Time limits count from this call; until then the search ponders.
    pub fn start_clock(&self) {
        self.clock_start.get_or_init(Instant::now);
    }

    fn elapsed(&self) -> Option<Duration> {
        self.clock_start.get().map(Instant::elapsed)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// The limits that can end a search in the middle of a depth.
pub(super) struct HardLimits {
    signals: Arc<Signals>,
    longest: Option<Duration>,
    most_nodes: u64,
    nodes_reported: u64,
}

impl HardLimits {
    pub const NODES_BETWEEN_CHECKS: u64 = 1024;

    pub fn new(limits: &Limits, signals: &Arc<Signals>) -> Self {
        let longest = limits.time.map(Time::longest);
        let most_nodes = limits.nodes.unwrap_or(u64::MAX);
        Self { signals: Arc::clone(signals), longest, most_nodes, nodes_reported: 0 }
    }

    /// The node count at which to ask again, or none if the search must stop.
    pub fn next_check(&mut self, nodes: u64) -> Option<u64> {
        let reported = std::mem::replace(&mut self.nodes_reported, nodes);
        self.signals.nodes.fetch_add(nodes.saturating_sub(reported), Relaxed);
        let is_late =
            self.longest.zip(self.signals.elapsed()).is_some_and(|(longest, used)| used >= longest);
        let must_stop = is_late || nodes >= self.most_nodes || self.signals.is_stopped();
        (!must_stop).then(|| (nodes + Self::NODES_BETWEEN_CHECKS).min(self.most_nodes))
    }
}
