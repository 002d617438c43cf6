//! The options that a GUI can set.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::sparring::Sparring;
use crate::book::{AUTOMATIC_BONUS, Books, OpeningBook};
use crate::{Book, BookError, Conditions, Pool, Settings, Speed};

/// Name, default, minimum and maximum.
const NUMBERS: [(&str, usize, usize, usize); 8] = [
    ("Hash", 16, 1, 65_536),
    ("Threads", 1, 1, 256),
    ("MultiPV", 1, 1, 256),
    ("Move Overhead", 10, 0, 5000),
    ("UCI_Elo", 1800, 300, 2900),
    ("SparringSeed", 0, 0, i32::MAX as usize),
    ("AutomaticBonus", AUTOMATIC_BONUS as usize, 1, 51),
    ("BookSeed", 0, 0, i32::MAX as usize),
];
/// `Ponder` only tells the GUI that it may send `go ponder`.
const SWITCHES: [(&str, bool); 6] = [
    ("UCI_Chess960", false),
    ("UCI_ShowWDL", false),
    ("UCI_LimitStrength", false),
    ("OnlineRating", false),
    ("Ponder", false),
    ("OwnBook", true),
];
const SITE: Combo<Pool> = Combo {
    name: "OnlineSite",
    choices: &[("lichess", Pool::Online), ("chess.com", Pool::ChessCom)],
};
const SPEED: Combo<Option<Speed>> = Combo {
    name: "SparringSpeed",
    choices: &[
        ("usual", None),
        ("classical", Some(Speed::Classical)),
        ("rapid", Some(Speed::Rapid)),
        ("blitz", Some(Speed::Blitz)),
        ("bullet", Some(Speed::Bullet)),
    ],
};
const FILES: [&str; 4] = ["BookFile", "ExtendedBook", "EvalFile", "SyzygyPath"];
const CLEAR_HASH: &str = "Clear Hash";
const NO_FILE: &str = "<empty>";

/// An option with a list of named choices, of which the first is the default.
struct Combo<T: 'static> {
    name: &'static str,
    choices: &'static [(&'static str, T)],
}

impl<T: Copy> Combo<T> {
    fn default_value(&self) -> T {
        self.choices[0].1
    }

    fn labels(&self) -> Vec<&str> {
        self.choices.iter().map(|&(label, _)| label).collect()
    }

    fn declaration(&self) -> String {
        let name = self.name;
        let labels = self.labels();
        format!("option name {name} type combo default {} var {}", labels[0], labels.join(" var "))
    }

    fn parse(&self, text: &str) -> Result<T, String> {
        let found = self.choices.iter().find(|(label, _)| label.eq_ignore_ascii_case(text));
        let refusal =
            || format!("{} is one of {}, not {text:?}", self.name, self.labels().join(", "));
        found.map(|&(_, value)| value).ok_or_else(refusal)
    }
}

#[derive(PartialEq)]
pub enum Effect {
    Stored,
    ClearHash,
}

pub struct Options {
    numbers: [usize; NUMBERS.len()],
    switches: [bool; SWITCHES.len()],
    site: Pool,
    speed: Option<Speed>,
    books: Books,
    /// The opening book, while `OwnBook` is off.
    shelved: Option<OpeningBook>,
    pub network: Option<PathBuf>,
    pub syzygy: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            numbers: NUMBERS.map(|(_, default, ..)| default),
            switches: SWITCHES.map(|(_, default)| default),
            site: SITE.default_value(),
            speed: SPEED.default_value(),
            books: Books::default(),
            shelved: None,
            network: None,
            syzygy: None,
        }
    }
}

impl Options {
    pub fn declarations() -> impl Iterator<Item = String> {
        let number = |(name, default, min, max)| {
            format!("option name {name} type spin default {default} min {min} max {max}")
        };
        let switch = |(name, default)| format!("option name {name} type check default {default}");
        let file = |name| format!("option name {name} type string default {NO_FILE}");
        let button = format!("option name {CLEAR_HASH} type button");
        NUMBERS
            .map(number)
            .into_iter()
            .chain(SWITCHES.map(switch))
            .chain([SITE.declaration(), SPEED.declaration()])
            .chain(FILES.map(file))
            .chain([button])
    }

    /// The text after `setoption`, whose spaces may be part of a file's name.
    pub fn set(&mut self, text: &str) -> Result<Effect, String> {
        let named = text.trim().strip_prefix("name").ok_or("setoption needs `name`")?;
        let (name, value) = named.split_once("value").unwrap_or((named, ""));
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let value = value.trim();
        let is_named = |option: &str| option.eq_ignore_ascii_case(&name);
        if let Some(index) = NUMBERS.iter().position(|(option, ..)| is_named(option)) {
            let (_, _, min, max) = NUMBERS[index];
            let refusal = || format!("{name} is a number from {min} to {max}, not {value:?}");
            let number: i64 = value.parse().map_err(|_| refusal())?;
            let nearest = number.clamp(min as i64, max as i64);
            // A rating out of range is best served by the nearest, but a size is not.
            if nearest == number || is_named("UCI_Elo") {
                self.numbers[index] = nearest as usize;
            }
            if nearest != number {
                return Err(refusal());
            }
        } else if let Some(index) = SWITCHES.iter().position(|(option, _)| is_named(option)) {
            let switch = value.to_lowercase().parse();
            self.switches[index] =
                switch.map_err(|_| format!("{name} is true or false, not {value:?}"))?;
        } else if is_named(SITE.name) {
            self.site = SITE.parse(value)?;
        } else if is_named(SPEED.name) {
            self.speed = SPEED.parse(value)?;
        } else if let Some(option) = FILES.into_iter().find(|option| is_named(option)) {
            let path = (!["", NO_FILE].contains(&value)).then(|| Path::new(value));
            self.load(option, path).map_err(|error| error.to_string())?;
        } else if is_named(CLEAR_HASH) {
            return Ok(Effect::ClearHash);
        } else {
            return Err(format!("there is no option {name:?}"));
        }
        let [.., automatic, _] = self.numbers;
        let [.., own_book] = self.switches;
        self.books.automatic = automatic as i32;
        let opening = self.books.opening.take().or(self.shelved.take());
        *(if own_book { &mut self.books.opening } else { &mut self.shelved }) = opening;
        Ok(Effect::Stored)
    }

    /// A book that is refused leaves none, rather than the one before.
    fn load(&mut self, option: &str, path: Option<&Path>) -> Result<(), BookError> {
        match option {
            "BookFile" => {
                self.books.opening = None;
                self.shelved = None;
                self.shelved = path.map(OpeningBook::open).transpose()?;
            }
            "ExtendedBook" => {
                self.books.extended = None;
                self.books.extended = path.map(Book::open).transpose()?.map(Into::into);
            }
            "SyzygyPath" => self.syzygy = path.map(Path::to_owned),
            _ => self.network = path.map(Path::to_owned),
        }
        Ok(())
    }

    pub fn books(&self) -> &Books {
        &self.books
    }

    /// Returns the seed of the book's draws, unless each game is to differ.
    pub fn book_seed(&self) -> Option<u64> {
        let [.., seed] = self.numbers;
        (seed > 0).then_some(seed as u64)
    }

    /// Returns the sparring partner, unless the engine is to play at full strength.
    pub fn sparring(&self, settings: Settings) -> Option<Sparring> {
        let [.., rating, seed, _, _] = self.numbers;
        let [_, _, is_limited, is_online, ..] = self.switches;
        let pool = if is_online { self.site } else { Pool::OverTheBoard };
        let mut conditions = Conditions::default();
        conditions.speed = self.speed;
        is_limited.then(|| Sparring {
            rating: rating as u16,
            pool,
            conditions,
            seed: if seed > 0 { seed as u64 } else { fastrand::u64(..) },
            settings,
        })
    }

    /// Returns the hash table's megabytes, and the threads.
    pub fn memory_and_threads(&self) -> (usize, usize) {
        let [megabytes, threads, ..] = self.numbers;
        (megabytes, threads)
    }

    pub fn lines(&self) -> usize {
        let [_, _, lines, ..] = self.numbers;
        lines
    }

    pub fn move_overhead(&self) -> Duration {
        let [_, _, _, milliseconds, ..] = self.numbers;
        Duration::from_millis(milliseconds as u64)
    }

    pub fn shows_wdl(&self) -> bool {
        let [_, shows_wdl, ..] = self.switches;
        shows_wdl
    }

    pub fn chess960(&self) -> bool {
        let [chess960, ..] = self.switches;
        chess960
    }
}
