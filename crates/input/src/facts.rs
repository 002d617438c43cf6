//! What a game's tags say, however they are spelled.

use shakmaty::{Color, KnownOutcome};

use crate::date::DateExt as _;
use crate::{Date, Tags, tokens};

const RATINGS: std::ops::RangeInclusive<u16> = 100..=4500;
/// FIDE sorts time controls by the time for so many moves.
const TYPICAL_MOVES: f64 = 60.0;
const ONLINE_SITES: [&str; 7] =
    ["lichess", "chess.com", "chess24", "playchess", "freechess", "fics", "internet"];
/// The first of these words in an event's name decides, where no time control is given.
const SPEED_WORDS: [(&str, Speed); 11] = [
    ("bullet", Speed::Bullet),
    ("blitz", Speed::Blitz),
    ("armageddon", Speed::Blitz),
    ("rapid", Speed::Rapid),
    ("active", Speed::Rapid),
    ("blind", Speed::Rapid),
    ("simul", Speed::Rapid),
    ("playoff", Speed::Rapid),
    ("exhibition", Speed::Rapid),
    ("correspondence", Speed::Correspondence),
    ("iccf", Speed::Correspondence),
];

/// The class of a time control.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Speed {
    Classical,
    Rapid,
    Blitz,
    Bullet,
    Correspondence,
}

#[easy_ext::ext(TagFacts)]
pub impl Tags {
    /// A tag's value, unless it only says that it is unknown.
    fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !value.chars().all(|c| "?.*-".contains(c)))
    }

    fn player(&self, color: Color) -> Option<&str> {
        self.known(color.fold_wb("White", "Black"))
    }

    fn rating(&self, color: Color) -> Option<u16> {
        let names = color.fold_wb(["WhiteElo", "WhiteRating"], ["BlackElo", "BlackRating"]);
        let text = names.into_iter().find_map(|name| self.known(name))?;
        let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse().ok().filter(|rating| RATINGS.contains(rating))
    }

    fn date(&self) -> Option<Date> {
        ["Date", "UTCDate", "EventDate"].into_iter().find_map(|name| Date::read(self.get(name)?))
    }

    fn result(&self) -> Option<KnownOutcome> {
        tokens::outcome(self.get("Result")?.trim())?.known()
    }

    /// The first period's seconds, and those added for each move.
    fn clock(&self) -> Option<(f64, f64)> {
        let period = self.known("TimeControl")?.split(':').next()?.rsplit('/').next()?;
        let (base, increment) = period.split_once('+').unwrap_or((period, "0"));
        let seconds = |text: &str| text.trim().parse().ok().filter(|time: &f64| time.is_finite());
        seconds(base).zip(seconds(increment))
    }

    /// From the time control or else the event's name, if either tells.
    fn stated_speed(&self) -> Option<Speed> {
        let by_clock =
            self.clock().map(|(base, increment)| match base + TYPICAL_MOVES * increment {
                ..180.0 => Speed::Bullet,
                ..=600.0 => Speed::Blitz,
                ..3600.0 => Speed::Rapid,
                ..86_400.0 => Speed::Classical,
                _ => Speed::Correspondence,
            });
        by_clock.or_else(|| {
            let event = self.get("Event")?.to_lowercase();
            SPEED_WORDS.into_iter().find(|(word, _)| event.contains(word)).map(|(_, speed)| speed)
        })
    }

    /// Databases leave classical games unmarked.
    fn speed(&self) -> Speed {
        self.stated_speed().unwrap_or(Speed::Classical)
    }

    fn is_online(&self) -> bool {
        let site = self.get("Site").unwrap_or_default().to_lowercase();
        site.ends_with(" int") || ONLINE_SITES.iter().any(|server| site.contains(server))
    }

    /// Whether the game is among the fifth that nothing is trained on: those whose White and Black
    /// tags, joined, have a CRC-32 divisible by 5.
    fn is_held_out(&self) -> bool {
        let players = ["White", "Black"].map(|name| self.get(name).unwrap_or_default()).concat();
        is_held_out(&players)
    }

    /// Whether the player is among the fifth that no model of players is trained on.
    fn is_held_out_player(&self, color: Color) -> bool {
        let name = surname(self.get(color.fold_wb("White", "Black")).unwrap_or_default());
        is_held_out(&name)
    }
}

/// Whether what has this name is among the fifth that is kept out of training.
pub fn is_held_out(name: &str) -> bool {
    crc32fast::hash(name.as_bytes()).is_multiple_of(5)
}

/// What databases agree on in a name: its letters and digits before any comma, in lower case.
pub fn surname(name: &str) -> String {
    let letters = name.chars().take_while(|&c| c != ',').filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
