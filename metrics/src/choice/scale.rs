//! Ratings of different groups of people, on one model's scale.

/// A straight line from a group's ratings to those of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingScale {
    /// The model's rating for a rating of 0.
    pub at_zero: f64,
    /// The model's points for each of the group's. It is positive.
    pub slope: f64,
}

impl Default for RatingScale {
    /// Returns the line that leaves ratings as they are.
    fn default() -> Self {
        Self { at_zero: 0.0, slope: 1.0 }
    }
}

impl RatingScale {
    /// Returns the model's rating for one of the group's.
    pub fn apply(self, rating: f64) -> f64 {
        self.at_zero + self.slope * rating
    }

    /// Returns the group's rating for one of the model's.
    pub fn undo(self, rating: f64) -> f64 {
        (rating - self.at_zero) / self.slope
    }
}
