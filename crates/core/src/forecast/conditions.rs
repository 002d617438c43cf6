use plydepth_input::prelude::*;
use serde::{Deserialize, Serialize};

use crate::record::Pool;
use crate::{Speed, Tags};

/// What a forecast takes for given, in place of what a game says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// The speed, which is by default the game's. A bare position is classical over the board, and blitz
    /// online.
    pub speed: Option<Speed>,
    /// The seconds that the player to move has left.
    pub clock: Option<f64>,
    /// The opponent's rating. By default it comes from the tags if the player's does, and otherwise equals
    /// the player's.
    pub opponent_rating: Option<u16>,
}

impl Conditions {
    pub fn speed_in(&self, tags: &Tags, pool: Pool) -> Speed {
        let is_unsaid = tags.known("TimeControl").is_none() && !tags.is_online();
        self.speed.unwrap_or(match tags.speed() {
            Speed::Classical if is_unsaid && pool.is_online() => Speed::Blitz,
            stated => stated,
        })
    }

    /// Takes those that are not given from what [`Self::described`] once wrote.
    pub fn or_described(mut self, described: &str) -> Self {
        for part in described.split(", ") {
            let after = |name| part.strip_prefix(name).unwrap_or_default();
            self.speed = self.speed.or(part.parse().ok());
            self.clock = self.clock.or(after("clock ").parse().ok());
            self.opponent_rating = self.opponent_rating.or(after("opponent ").parse().ok());
        }
        self
    }

    /// Describes the conditions that are given, in a few words.
    pub fn described(&self) -> Option<String> {
        let parts = [
            self.speed.map(|speed| speed.to_string()),
            self.clock.map(|clock| format!("clock {clock}")),
            self.opponent_rating.map(|rating| format!("opponent {rating}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}
