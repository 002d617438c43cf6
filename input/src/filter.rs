//! Which games are wanted. A game that lacks what a condition asks about does not meet it.

use shakmaty::Color;

use crate::{Date, Tags};

/// Whose rating must be within the limits.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sides {
    #[default]
    Both,
    Either,
    Only(Color),
}

/// Every condition must hold; of a list, any one entry. An empty list asks nothing.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Each word of an entry must be a word of the name, in any case and order.
    pub players: Vec<String>,
    pub least_rating: Option<u16>,
    pub most_rating: Option<u16>,
    pub rated: Sides,
    pub since: Option<Date>,
    pub until: Option<Date>,
    /// Parts of the event's name, in any case.
    pub events: Vec<String>,
    /// Names of paces, or `TimeControl` tags.
    pub time_controls: Vec<String>,
    pub held_out: Option<bool>,
    /// The share of games that is drawn.
    pub share: Option<f64>,
    pub seed: u64,
}

impl Filter {
    pub fn admits(&self, game: u64, tags: &Tags) -> bool {
        let any = |wanted: &[String], fits: &dyn Fn(&str) -> bool| {
            wanted.is_empty() || wanted.iter().any(|entry| fits(entry))
        };
        let is_event = |part: &str| {
            tags.get("Event").is_some_and(|name| name.to_lowercase().contains(&part.to_lowercase()))
        };
        let is_time_control = |wanted: &str| match wanted.parse() {
            Ok(pace) => tags.pace() == pace,
            Err(()) => tags.known("TimeControl") == Some(wanted),
        };
        let is_rated = match self.rated {
            Sides::Both => Color::ALL.iter().all(|&color| self.is_rated(tags, color)),
            Sides::Either => Color::ALL.iter().any(|&color| self.is_rated(tags, color)),
            Sides::Only(color) => self.is_rated(tags, color),
        };
        is_rated
            && Color::ALL.iter().any(|&color| self.is_named(tags, color))
            && self.is_dated(tags)
            && any(&self.events, &is_event)
            && any(&self.time_controls, &is_time_control)
            && self.held_out.is_none_or(|wanted| tags.is_held_out() == wanted)
            && self.share.is_none_or(|share| is_drawn(share, [self.seed, game, 0]))
    }

    /// Whether this side meets the conditions on players.
    pub fn admits_side(&self, tags: &Tags, color: Color) -> bool {
        self.is_named(tags, color) && self.is_rated(tags, color)
    }

    pub fn is_named(&self, tags: &Tags, color: Color) -> bool {
        self.players.is_empty()
            || tags.player(color).map(words).is_some_and(|name| {
                self.players.iter().any(|wanted| words(wanted).iter().all(|w| name.contains(w)))
            })
    }

    fn is_rated(&self, tags: &Tags, color: Color) -> bool {
        let limits = self.least_rating.unwrap_or(0)..=self.most_rating.unwrap_or(u16::MAX);
        self.least_rating.or(self.most_rating).is_none()
            || tags.rating(color).is_some_and(|rating| limits.contains(&rating))
    }

    /// A partial date must lie wholly within the limits.
    fn is_dated(&self, tags: &Tags) -> bool {
        self.since.or(self.until).is_none()
            || tags.date().is_some_and(|date| {
                self.since.is_none_or(|since| since.earliest() <= date.earliest())
                    && self.until.is_none_or(|until| date.latest() <= until.latest())
            })
    }
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// A lot that depends on nothing but `ticket`, so that a smaller sample is part of a larger one.
#[doc(hidden)]
pub fn is_drawn(share: f64, ticket: [u64; 3]) -> bool {
    // The finaliser of SplitMix64.
    let stir = |state: u64, part: u64| {
        let mixed = (state ^ part).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    };
    ((ticket.into_iter().fold(0, stir) >> 11) as f64) < share * (1_u64 << 53) as f64
}
