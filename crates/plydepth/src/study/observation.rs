//! What the study keeps of a position.

use plydepth_input::prelude::*;

use crate::{MoveRecord, Record};
use plydepth_core::record::MEASURE_NAMES;

/// The paper's four, ours, the paper's lesser ones, and two plain baselines.
pub const MEASURES: [&str; 11] = [
    "best_swing",
    MEASURE_NAMES[0],
    MEASURE_NAMES[2],
    MEASURE_NAMES[3],
    "steady_difficulty",
    "hazard",
    MEASURE_NAMES[1],
    MEASURE_NAMES[4],
    MEASURE_NAMES[5],
    "legal_moves",
    "narrow_gap",
];
pub const DIFFICULTY: usize = 2;
pub const STEADY_DIFFICULTY: usize = 4;
pub const HAZARD: usize = 5;
pub const BASELINES: [usize; 2] = [9, 10];

/// What the measures are to foretell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudiedEvent {
    BestMissed,
    /// Known only where the move was judged.
    Mistake,
}

impl StudiedEvent {
    /// Returns the observations of which the event is known, each with whether it happened.
    pub fn among<'a>(self, all: &[&'a Observation]) -> (Vec<&'a Observation>, Vec<bool>) {
        let event = |one: &Observation| match self {
            Self::BestMissed => Some(!one.found),
            Self::Mistake => one.is_mistake,
        };
        all.iter().filter_map(|&one| Some((one, event(one)?))).unzip()
    }
}

pub struct Observation {
    pub game: usize,
    pub rating: Option<u16>,
    /// Whether the move played is tied for best.
    pub found: bool,
    pub is_mistake: Option<bool>,
    pub loss: f64,
    pub thinking_time: Option<f64>,
    /// The measures in the order of [`MEASURES`]. A higher one means a harder position.
    pub measures: [f64; MEASURES.len()],
    /// Each measure, but for the baselines, under two independent disturbances.
    pub retest: Vec<Option<(f64, f64)>>,
    /// The swing of each move that is tied for best, as they are listed.
    pub tied_swings: Vec<f64>,
    pub chose_first: bool,
}

impl Observation {
    /// Observes a record, unless it has no measures.
    pub fn new(record: &Record, game: usize) -> Option<Self> {
        let [best, second, ..] = &record.moves[..] else { return None };
        let baselines = [Some(record.moves.len() as f64), Some(-second.loss)];
        let baselines = BASELINES.map(|place| MEASURES[place]).into_iter().zip(baselines);
        let named: Vec<_> = record.named_measures().chain(baselines).collect();
        let mut measures = [0.0; MEASURES.len()];
        for (value, name) in measures.iter_mut().zip(MEASURES) {
            *value = named.iter().find(|(measure, _)| *measure == name)?.1?;
        }
        let pair = |name: &&str| match record.repeats.as_ref()?.get(*name)?.values[..] {
            [first, second, ..] => Some((first, second)),
            _ => None,
        };
        let is_tied = |row: &&MoveRecord| row.value() == best.value();
        Some(Self {
            game,
            rating: record.context.tags.rating(record.mover()),
            found: record.found_best()?,
            is_mistake: record.is_mistake(),
            loss: record.played_move()?.loss,
            thinking_time: record.context.thinking_time,
            measures,
            retest: record.repeats.iter().flat_map(|_| MEASURES.iter().map(pair)).collect(),
            tied_swings: record.moves.iter().take_while(is_tied).map(|row| row.swing).collect(),
            chose_first: record.played_index() == Some(0),
        })
    }
}
