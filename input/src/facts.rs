//! What a game's tags say, however they are spelled.

use std::str::FromStr;

use shakmaty::{Color, KnownOutcome};

use crate::{Date, Tags, tokens};

const RATINGS: std::ops::RangeInclusive<u16> = 100..=4500;
/// FIDE sorts time controls by the time for so many moves.
const TYPICAL_MOVES: f64 = 60.0;
const ONLINE_SITES: [&str; 7] =
    ["lichess", "chess.com", "chess24", "playchess", "freechess", "fics", "internet"];
/// The first of these words in an event's name decides, where no time control is given.
const PACE_WORDS: [(&str, Pace); 11] = [
    ("bullet", Pace::Bullet),
    ("blitz", Pace::Blitz),
    ("armageddon", Pace::Blitz),
    ("rapid", Pace::Rapid),
    ("active", Pace::Rapid),
    ("blind", Pace::Rapid),
    ("simul", Pace::Rapid),
    ("playoff", Pace::Rapid),
    ("exhibition", Pace::Rapid),
    ("correspondence", Pace::Correspondence),
    ("iccf", Pace::Correspondence),
];

/// The class of a time control.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pace {
    Classical,
    Rapid,
    Blitz,
    Bullet,
    Correspondence,
}

impl Pace {
    pub fn name(self) -> &'static str {
        ["classical", "rapid", "blitz", "bullet", "correspondence"][self as usize]
    }
}

impl FromStr for Pace {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        let all = [Self::Classical, Self::Rapid, Self::Blitz, Self::Bullet, Self::Correspondence];
        all.into_iter().find(|pace| pace.name().eq_ignore_ascii_case(name)).ok_or(())
    }
}

#[doc(hidden)]
impl Tags {
    /// A tag's value, unless it only says that it is unknown.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !value.chars().all(|c| "?.*-".contains(c)))
    }

    pub fn player(&self, color: Color) -> Option<&str> {
        self.known(color.fold_wb("White", "Black"))
    }

    pub fn rating(&self, color: Color) -> Option<u16> {
        let names = color.fold_wb(["WhiteElo", "WhiteRating"], ["BlackElo", "BlackRating"]);
        let text = names.into_iter().find_map(|name| self.known(name))?;
        let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse().ok().filter(|rating| RATINGS.contains(rating))
    }

    pub fn date(&self) -> Option<Date> {
        ["Date", "UTCDate", "EventDate"].into_iter().find_map(|name| Date::read(self.get(name)?))
    }

    pub fn result(&self) -> Option<KnownOutcome> {
        tokens::outcome(self.get("Result")?.trim())?.known()
    }

    /// The first period's seconds, and those added for each move.
    pub fn clock(&self) -> Option<(f64, f64)> {
        let period = self.known("TimeControl")?.split(':').next()?.rsplit('/').next()?;
        let (base, increment) = period.split_once('+').unwrap_or((period, "0"));
        let seconds = |text: &str| text.trim().parse().ok().filter(|time: &f64| time.is_finite());
        seconds(base).zip(seconds(increment))
    }

    /// From the time control or else the event's name, if either tells.
    pub fn stated_pace(&self) -> Option<Pace> {
        let by_clock =
            self.clock().map(|(base, increment)| match base + TYPICAL_MOVES * increment {
                ..180.0 => Pace::Bullet,
                ..=600.0 => Pace::Blitz,
                ..3600.0 => Pace::Rapid,
                ..86_400.0 => Pace::Classical,
                _ => Pace::Correspondence,
            });
        by_clock.or_else(|| {
            let event = self.get("Event")?.to_lowercase();
            PACE_WORDS.into_iter().find(|(word, _)| event.contains(word)).map(|(_, pace)| pace)
        })
    }

    /// Databases leave classical games unmarked.
    pub fn pace(&self) -> Pace {
        self.stated_pace().unwrap_or(Pace::Classical)
    }

    pub fn is_online(&self) -> bool {
        let site = self.get("Site").unwrap_or_default().to_lowercase();
        site.ends_with(" int") || ONLINE_SITES.iter().any(|server| site.contains(server))
    }

    /// Whether the game is among the fifth that nothing is trained on: those whose White and Black
    /// tags, joined, have a CRC-32 divisible by 5.
    pub fn is_held_out(&self) -> bool {
        let players = ["White", "Black"].map(|name| self.get(name).unwrap_or_default()).concat();
        is_held_out(&players)
    }

    /// Whether the player is among the fifth that no model of players is trained on.
    pub fn is_held_out_player(&self, color: Color) -> bool {
        let name = surname(self.get(color.fold_wb("White", "Black")).unwrap_or_default());
        is_held_out(&name)
    }
}

/// Whether what has this name is among the fifth that is kept out of training.
#[doc(hidden)]
pub fn is_held_out(name: &str) -> bool {
    crc32fast::hash(name.as_bytes()).is_multiple_of(5)
}

/// What databases agree on in a name: its letters and digits before any comma, in lower case.
#[doc(hidden)]
pub fn surname(name: &str) -> String {
    let letters = name.chars().take_while(|&c| c != ',').filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
