//! How games between people end from a position: an ordered logit.

use plydepth_input::prelude::*;
use plydepth_metrics::Parameters;
use plydepth_metrics::choice::{Coverage, log_loss};
use plydepth_metrics::mistakes::winning_chances;
use plydepth_optimise::{dot, minimise_value};
use serde::{Deserialize, Serialize};

use super::moment::Moment;
use crate::record::ResultForecast;

const LEADS: usize = 12;
const MARGINS: usize = 6;
/// Positions of one game share its result, so it is games that must not be few.
pub const FEWEST_GAMES: usize = 300;
const MOST_POSITIONS: usize = 60_000;
/// The precision of each weight's normal prior.
const PRECISION: f64 = 10.0;

/// A game is won if the lead and some luck pass the margin, and lost if they fall below its negative.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultModel {
    lead: [f64; LEADS],
    /// The weights of the margin's logarithm.
    margin: [f64; MARGINS],
}

pub struct Terms([f64; LEADS], [f64; MARGINS]);

impl Terms {
    /// The ratings are those of the player to move and of the other. `chances` are each move's.
    pub fn new(moment: &Moment, ratings: [f64; 2], coverage: Coverage, chances: &[f64]) -> Self {
        /// Ratings further apart count as so far.
        const WIDEST_GAP: f64 = 800.0;
        let centipawns = f64::from(moment.value.0);
        let scaled = Parameters::default().scaled_loss(centipawns, 0.0);
        let pawns = centipawns.clamp(-1000.0, 1000.0) / 400.0;
        let level = coverage.level(ratings[0].midpoint(ratings[1]));
        let gap = (ratings[0] - ratings[1]).clamp(-WIDEST_GAP, WIDEST_GAP) / 400.0;
        let quickness = f64::from(moment.speed.quickness()) / 3.0;
        let ending = 1.0 - f64::from(moment.pieces) / 32.0;
        let expected_loss = moment.decision.expected_loss(chances);
        let is_mate = f64::from(moment.value.mate_in_moves().is_some()) * centipawns.signum();
        Self(
            [
                1.0,
                expected_loss,
                scaled,
                pawns,
                is_mate,
                scaled * level,
                scaled * quickness,
                scaled * ending,
                pawns * ending,
                gap,
                gap * ending,
                gap * quickness,
            ],
            [1.0, level, quickness, ending, ending * ending, ending * scaled.abs().min(1.0)],
        )
    }
}

impl ResultModel {
    /// `example` gives each of so many positions, with the half points that its mover scored.
    pub fn fit(
        positions: usize,
        example: impl Fn(usize) -> (Terms, usize),
        is_cancelled: &dyn Fn() -> bool,
    ) -> Self {
        let every = positions.div_ceil(MOST_POSITIONS).max(1);
        let examples: Vec<_> = (0..positions).step_by(every).map(example).collect();
        let unpack = |point: &[f64]| Self {
            lead: std::array::from_fn(|place| point[place]),
            margin: std::array::from_fn(|place| point[LEADS + place]),
        };
        let cost = |point: &[f64]| {
            let model = unpack(point);
            let losses = examples.iter().map(|(terms, end)| log_loss(model.chances(terms)[*end]));
            let total = if is_cancelled() { f64::NAN } else { losses.sum() };
            (total + PRECISION * dot(point, point) / 2.0) / examples.len() as f64
        };
        unpack(&minimise_value(vec![0.0; LEADS + MARGINS], cost))
    }

    pub fn is_sound(&self) -> bool {
        self.lead.iter().chain(&self.margin).all(|weight| weight.abs() < 50.0)
    }

    /// Returns the chances of a loss, a draw and a win.
    fn chances(&self, Terms(leads, margins): &Terms) -> [f64; 3] {
        let lead = dot(&self.lead, leads);
        let margin = libm::exp(dot(&self.margin, margins));
        let [loss, win] =
            [-lead, lead].map(|advantage| 1.0 / (1.0 + libm::exp(margin - advantage)));
        [loss, (1.0 - loss - win).max(0.0), win]
    }

    pub fn outcome(&self, moment: &Moment, terms: &Terms, opponent_rating: u16) -> ResultForecast {
        let [loss, draw, win] = self.chances(terms);
        ResultForecast {
            opponent_rating,
            win,
            draw,
            loss,
            winning_chances: 100.0 * (win + draw / 2.0),
            engine_winning_chances: winning_chances(moment.value.0.into()),
        }
    }
}
