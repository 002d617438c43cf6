//! What a game's tags say, however they are spelled.

use shakmaty::{Color, KnownOutcome};

use crate::date::DateExt as _;
use crate::time_control::{ClockRules, Venue};
use crate::{Date, Tags, result};

const RATINGS: std::ops::RangeInclusive<u16> = 100..=4500;
/// Parts of a site's name that tell of a server, and whole words that do.
const SERVERS: [&str; 15] = [
    "lichess",
    "chess.com",
    "chess24",
    "playchess",
    "freechess",
    "internet",
    "chesskid",
    "chessclub.com",
    "chesstempo",
    "chessarena",
    "online arena",
    "gameknot",
    "redhotpawn",
    "pychess",
    "chessfriends",
];
const SERVER_WORDS: [&str; 2] = ["fics", "icc"];
/// In these a word of a speed is none.
const PLACES: [&str; 6] =
    ["rapids", "rapid city", "rapid river", "interactive", "attractive", "simulat"];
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

/// The class of a time control. It parses from, and displays as, its name in lower case.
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
    strum::VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Speed {
    Classical,
    Rapid,
    Blitz,
    Bullet,
    Correspondence,
}

impl Speed {
    /// Follows chess.com's rule on that site, lichess's elsewhere online, and FIDE's over the board.
    fn of(control: &ClockRules, tags: &Tags) -> Self {
        let is_online = tags.is_online();
        match (is_online, control.seconds_for(if is_online { 40 } else { 60 })) {
            _ if control.is_by_days() => Self::Correspondence,
            (_, ..180.0) => Self::Bullet,
            (_, ..600.0) if tags.is_chess_com() => Self::Blitz,
            _ if tags.is_chess_com() => Self::Rapid,
            (true, ..480.0) | (false, ..=600.0) => Self::Blitz,
            (true, ..1500.0) | (false, ..3600.0) => Self::Rapid,
            _ => Self::Classical,
        }
    }

    /// The town of `site` is not read as a speed.
    fn named_in(text: &str, site: &str) -> Option<Self> {
        let site = site.to_lowercase();
        let town = site.split(',').next().filter(|town| town.trim().contains(' '));
        let text = PLACES
            .into_iter()
            .chain(town)
            .fold(text.to_lowercase(), |text, place| text.replace(place, " "));
        SPEED_WORDS.into_iter().find(|(word, _)| text.contains(word)).map(|(_, speed)| speed)
    }
}

#[easy_ext::ext(SpeedExt)]
pub impl Speed {
    /// Too few games of correspondence are known to tell them from classical ones.
    fn played_like(self) -> Self {
        if self == Self::Correspondence { Self::Classical } else { self }
    }

    /// Ranks the speed, from 0 for classical to 3 for bullet.
    fn quickness(self) -> u8 {
        self.played_like() as u8
    }
}

pub fn control(tags: &Tags) -> Option<ClockRules> {
    ClockRules::read(tags.known("TimeControl")?, venue(tags))
}

/// Lichess also relays games from a board, as broadcasts and studies with itself as their site.
pub fn venue(tags: &Tags) -> Venue {
    let site = tags.known("Site").unwrap_or_default().to_lowercase();
    let is_relayed = |(name, value): (&str, &str)| {
        name.starts_with("Broadcast") || value.contains("lichess.org/broadcast/")
    };
    let is_server = site.ends_with(" int")
        || SERVERS.iter().any(|server| site.contains(server))
        || site.split(|c: char| !c.is_alphanumeric()).any(|word| SERVER_WORDS.contains(&word));
    match site.contains("lichess") {
        true if tags.iter().any(is_relayed) => Venue::OverTheBoard,
        true if site.contains("/study/") && tags.get("WhiteRatingDiff").is_none() => Venue::Unknown,
        _ if is_server => Venue::Online,
        _ if site.is_empty() => Venue::Unknown,
        _ => Venue::OverTheBoard,
    }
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
        // No rating is below 100, so a mark after the first digit parts thousands.
        let (first, rest) = text.split_at_checked(1)?;
        let rest = rest.strip_prefix(['.', ',', '\'', ' ', '\u{A0}', '\u{202F}']).unwrap_or(rest);
        let digits = first.to_owned() + rest.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse().ok().filter(|rating| RATINGS.contains(rating))
    }

    fn date(&self) -> Option<Date> {
        ["Date", "UTCDate", "EventDate"].into_iter().find_map(|name| Date::read(self.get(name)?))
    }

    /// The game's own address on the web. A server's front page is none.
    fn url(&self) -> Option<&str> {
        let is_address = |text: &&str| {
            let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"));
            rest.is_some_and(|rest| rest.trim_end_matches('/').contains('/'))
                && !text.contains(char::is_whitespace)
        };
        ["Link", "GameURL", "Site"].into_iter().find_map(|name| self.known(name).filter(is_address))
    }

    fn result(&self) -> Option<KnownOutcome> {
        result::outcome(self.get("Result")?.trim())?.known()
    }

    /// Tells the speed from the time control, or else from the event's name. Databases leave classical
    /// games unmarked.
    fn speed(&self) -> Speed {
        // The correspondence federation writes its days as bare numbers.
        if self.get("Site").is_some_and(|site| site.to_lowercase().contains("iccf")) {
            return Speed::Correspondence;
        }
        let by_clock = control(self).map(|control| Speed::of(&control, self));
        let by_name = || Speed::named_in(self.known("TimeControl")?, "");
        let by_event = || Speed::named_in(self.get("Event")?, self.get("Site").unwrap_or_default());
        by_clock.or_else(by_name).or_else(by_event).unwrap_or(Speed::Classical)
    }

    /// The seconds that each move adds or is spared, from the first period.
    fn increment(&self) -> f64 {
        control(self).map_or(0.0, |rules| rules.periods[0].increment.unwrap_or(0.0) + rules.delay)
    }

    /// What each player has for 40 moves, by which lichess tells speeds apart.
    fn seconds_for_game(&self) -> Option<f64> {
        control(self).map(|rules| rules.seconds_for(40))
    }

    fn is_online(&self) -> bool {
        venue(self) == Venue::Online
    }

    /// Databases mark that site's events with "INT", and give their players' over-the-board ratings.
    fn is_chess_com(&self) -> bool {
        let site = self.known("Site").unwrap_or_default().to_lowercase();
        site.split(|c: char| !c.is_alphanumeric() && c != '.')
            .any(|word| word.trim_start_matches("www.") == "chess.com")
            && !site.ends_with(" int")
    }

    /// Returns a checksum of the tags' values, which two games hardly ever share.
    fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.iter().for_each(|(_, value)| hasher.update(value.as_bytes()));
        hasher.finalize()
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
