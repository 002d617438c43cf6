//! Where one pool's ratings lie on the scale of a model that several pools share.

use plydepth_input::prelude::*;
use plydepth_metrics::choice::RatingScale;
use serde::{Deserialize, Serialize};

use crate::Speed;

/// A pool has a straight line for each era and speed. Its lines are parallel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scales {
    /// The least and the greatest of the pool's ratings that were fitted.
    pub ratings: [f64; 2],
    pub slope: f64,
    /// The shared rating for a rating of 0: in recent games and then in early ones, from classical to bullet.
    pub at_zero: [[f64; 4]; 2],
}

impl Scales {
    pub fn line(&self, speed: Speed, is_early: bool) -> RatingScale {
        let at_zero = self.at_zero[usize::from(is_early)][usize::from(speed.quickness())];
        RatingScale { at_zero, slope: self.slope }
    }

    pub(super) fn is_sound(&self) -> bool {
        let mut ratings = self.ratings.iter().chain(self.at_zero.as_flattened());
        ratings.all(|rating| rating.abs() < 1e5)
            && self.ratings[0] <= self.ratings[1]
            && (0.01..100.0).contains(&self.slope)
    }
}
