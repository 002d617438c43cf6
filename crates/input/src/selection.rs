//! Which games are wanted, and which of their positions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::date::DateExt as _;
use crate::facts::TagFacts as _;
use crate::{Date, Speed, Tags};

/// Which games and positions are wanted; by default, all.
///
/// Every condition must hold; of a list, any one entry. A game that lacks what a condition asks
/// about does not meet it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Selection {
    /// Each entry is one person's name as people type it. An exact name wins, the spellings of one
    /// person are joined, and a name that fits several people is refused.
    pub players: Vec<String>,
    /// The colour that a named player must have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Side>,
    /// The least rating.
    pub min_rating: Option<u16>,
    /// The greatest rating.
    pub max_rating: Option<u16>,
    /// Whose rating must be within those limits.
    pub rated: Sides,
    /// The first date. A partial date must lie wholly within the limits.
    pub since: Option<Date>,
    /// The last date.
    pub until: Option<Date>,
    /// Parts of the event's name, in any case.
    pub events: Vec<String>,
    /// Speeds, or exact time controls.
    pub time_controls: Vec<TimeControl>,
    /// One side of the split that keeps a fifth of games out of all training.
    pub split: Option<Split>,
    /// The share of games that is drawn. A smaller sample is part of a larger one.
    pub sample: Option<f64>,
    /// Decides everything that is drawn at random.
    pub seed: u64,
    /// The plies of each game.
    pub plies: Option<Plies>,
    /// Whether to keep only the moves of the side that meets the conditions on players and ratings.
    pub own_moves: bool,
    /// The share of positions that is drawn.
    pub sample_positions: Option<f64>,
}

/// One side of a game.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::from_white(side == Side::White)
    }
}

/// One side of a game, or both.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Sides {
    #[default]
    Both,
    Either,
    White,
    Black,
}

/// A part of all games. A fifth is held out, by a checksum of the players' names.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Split {
    Training,
    HeldOut,
    /// The moves of held-out players in held-out games.
    HeldOutPlayers,
}

/// A speed such as `"blitz".parse()`, or a `TimeControl` tag such as `"180+2".parse()`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TimeControl(String);

/// A range of plies, counted from 1: `"17-80".parse()`, `"17-"` or `"-20"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plies(u32, u32);

impl Default for Selection {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            color: None,
            min_rating: None,
            max_rating: None,
            rated: Sides::Both,
            since: None,
            until: None,
            events: Vec::new(),
            time_controls: Vec::new(),
            split: None,
            sample: None,
            seed: 1,
            plies: None,
            own_moves: false,
            sample_positions: None,
        }
    }
}

#[easy_ext::ext(SelectionExt)]
pub impl Selection {
    fn admits_game(&self, game: u64, tags: &Tags) -> bool {
        let is_event = |part: &String| {
            tags.get("Event").is_some_and(|name| name.to_lowercase().contains(&part.to_lowercase()))
        };
        let is_time_control = |TimeControl(wanted): &TimeControl| match wanted.parse::<Speed>() {
            Ok(speed) => tags.speed() == speed,
            Err(_) => tags.known("TimeControl") == Some(wanted),
        };
        let [white, black] = [Color::White, Color::Black].map(|color| self.is_rated(tags, color));
        let is_rated = match self.rated {
            Sides::Both => white && black,
            Sides::Either => white || black,
            Sides::White => white,
            Sides::Black => black,
        };
        is_rated
            && Color::ALL.iter().any(|&color| self.is_named(tags, color))
            && self.is_dated(tags)
            && (self.events.is_empty() || self.events.iter().any(is_event))
            && (self.time_controls.is_empty() || self.time_controls.iter().any(is_time_control))
            && self.split.is_none_or(|split| tags.is_held_out() == (split != Split::Training))
            && self.sample.is_none_or(|share| is_drawn(share, [self.seed, game, 0]))
    }

    /// Whether the moves of this side are wanted.
    fn admits_side(&self, tags: &Tags, color: Color) -> bool {
        (!self.own_moves || self.is_named(tags, color) && self.is_rated(tags, color))
            && (self.split != Some(Split::HeldOutPlayers) || tags.is_held_out_player(color))
    }

    /// Whether a ply of a game is within the range and the sample.
    fn admits_ply(&self, game: u64, ply: u32) -> bool {
        self.plies.is_none_or(|Plies(first, last)| (first..=last).contains(&ply))
            && self.draws(game, ply)
    }

    fn draws(&self, number: u64, ply: u32) -> bool {
        self.sample_positions.is_none_or(|share| is_drawn(share, [self.seed, number, ply.into()]))
    }

    fn takes_whole_games(&self) -> bool {
        self.plies.is_none()
            && !self.own_moves
            && self.sample_positions.is_none()
            && self.split != Some(Split::HeldOutPlayers)
    }

    /// The players must have been replaced by their spellings in the games.
    fn is_named(&self, tags: &Tags, color: Color) -> bool {
        if self.color.is_some_and(|wanted| Color::from(wanted) != color) {
            return false;
        }
        self.players.is_empty()
            || tags
                .player(color)
                .is_some_and(|name| self.players.iter().any(|wanted| wanted == name))
    }
}

impl Selection {
    fn is_rated(&self, tags: &Tags, color: Color) -> bool {
        let limits = self.min_rating.unwrap_or(0)..=self.max_rating.unwrap_or(u16::MAX);
        self.min_rating.or(self.max_rating).is_none()
            || tags.rating(color).is_some_and(|rating| limits.contains(&rating))
    }

    fn is_dated(&self, tags: &Tags) -> bool {
        self.since.or(self.until).is_none()
            || tags.date().is_some_and(|date| {
                self.since.is_none_or(|since| since.earliest() <= date.earliest())
                    && self.until.is_none_or(|until| date.latest() <= until.latest())
            })
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_known =
            text.parse::<Speed>().is_ok() || text.starts_with(|c: char| c.is_ascii_digit());
        is_known
            .then(|| Self(text.to_owned()))
            .ok_or("give classical, rapid, blitz, bullet, correspondence, or a tag such as 180+2")
    }
}

impl FromStr for Plies {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
        let range =
            bound(first, 1).zip(bound(last, u32::MAX)).filter(|(first, last)| first <= last);
        range.map(|(first, last)| Self(first, last)).ok_or("a range is like 17-80, 17- or -20")
    }
}

impl fmt::Display for Plies {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.0, self.1)
    }
}

serde_plain::derive_serialize_from_display!(Plies);
serde_plain::derive_deserialize_from_fromstr!(Plies, "a range of plies such as 17-80, 17- or -20");
serde_plain::derive_deserialize_from_fromstr!(
    TimeControl,
    "a speed such as blitz, or a tag such as 180+2"
);

/// Depends on a hash of `key` alone, so that a smaller sample is part of a larger one.
fn is_drawn(share: f64, key: [u64; 3]) -> bool {
    // The finaliser of SplitMix64.
    let mix = |state: u64, part: u64| {
        let mixed = (state ^ part).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    };
    ((key.into_iter().fold(0, mix) >> 11) as f64) < share * (1_u64 << 53) as f64
}
