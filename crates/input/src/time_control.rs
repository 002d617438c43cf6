//! Time controls as they are typed: `40/5400+30:1800+30`, `G/90;d5`, `90 min + 30 sec`.

const MINUTE: f64 = 60.0;
const HOUR: f64 = 3600.0;
pub const DAY: f64 = 86_400.0;
/// No game has more periods, nor needs more words for them.
const LONGEST_TEXT: usize = 400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClockRules {
    /// There is at least one period. The last repeats if it has a number of moves.
    pub periods: Vec<Period>,
    /// Seconds at each move before the clock runs.
    pub delay: f64,
    /// Whether the first period's unit was not written.
    pub is_bare: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Period {
    pub moves: Option<u32>,
    pub seconds: f64,
    pub increment: Option<f64>,
}

/// Where a game was played, which decides what a bare number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    Online,
    OverTheBoard,
    Unknown,
}

/// A number with the text on either side of it, up to the neighbouring numbers.
#[derive(Clone, Copy)]
struct Term<'a> {
    before: &'a str,
    number: f64,
    after: &'a str,
    is_last: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Moves,
    Seconds(f64),
}

impl ClockRules {
    pub fn read(text: &str, venue: Venue) -> Option<Self> {
        let text = (text.len() <= LONGEST_TEXT).then(|| in_words(&text.to_lowercase()))?;
        let mut control = Self::default();
        let mut moves = None;
        let mut bare = Vec::new();
        let terms = terms(&text)?;
        let mut last_unit = None;
        for &term in &terms {
            let Term { before, number, after, is_last } = term;
            let unit = term.unit();
            let current = control.periods.last_mut();
            let larger = std::mem::replace(&mut last_unit, unit).and_then(Unit::seconds);
            let seconds = number * unit.and_then(Unit::seconds).unwrap_or(1.0);
            let is_short = unit.is_none() || unit == Some(Unit::Seconds(1.0));
            let is_before_time = ["/", "in"].contains(&after.trim()) && !is_last;
            let is_after_time = larger.is_some() && before.trim_end().ends_with('/');
            match current {
                _ if unit.is_none()
                    && term.follows(&["move", "zug"])
                    && !before.contains(['+', ',', ';']) => {}
                _ if term.follows(&["from"]) => {}
                Some(period)
                    if period.moves.is_none()
                        && (unit == Some(Unit::Moves) || is_after_time && unit.is_none()) =>
                {
                    period.moves = Some(number as u32);
                }
                _ if unit == Some(Unit::Moves) || unit.is_none() && is_before_time => {
                    moves = Some(number as u32);
                }
                Some(_)
                    if is_short
                        && (term.follows(&["d", "delay"])
                            || term.mentions(&["delay", "bronstein"])
                                && !after.contains([',', ';'])) =>
                {
                    control.delay = seconds;
                }
                // The smaller part of 1h30.
                Some(period)
                    if moves.is_none()
                        && larger.is_some_and(|unit| unit > 1.0)
                        && !before.trim().contains(|c: char| !c.is_alphabetic())
                        && (unit.is_some() || larger == Some(HOUR))
                        && !(is_short && unit.is_some() && before.contains(' ')) =>
                {
                    period.seconds += if unit.is_some() { seconds } else { number * MINUTE };
                }
                Some(period)
                    if moves.is_none()
                        && is_short
                        && period.increment.is_none()
                        && (unit.is_some() || term.is_added()) =>
                {
                    period.increment = Some(seconds);
                }
                // The first of two sums, as in 90+30+30, was a period.
                Some(period)
                    if moves.is_none() && is_short && (unit.is_some() || term.is_added()) =>
                {
                    let earlier = period.increment.take()?;
                    control.periods.push(Period {
                        moves: None,
                        seconds: earlier,
                        increment: Some(seconds),
                    });
                    bare.push(true);
                }
                _ => {
                    let is_each_move = unit == Some(Unit::Seconds(DAY)) || term.mentions(&["move"]);
                    let moves = moves.take().or(is_each_move.then_some(1));
                    control.periods.push(Period { moves, seconds, increment: None });
                    bare.push(unit.is_none());
                }
            }
        }
        let first = control.periods.first_mut()?;
        control.is_bare = bare[0];
        // Typed the other way round: 90/40 is 90 minutes for 40 moves.
        if let Some(minutes) =
            first.moves.filter(|&moves| bare[0] && moves > 60 && first.seconds <= 60.0)
        {
            first.moves = Some(first.seconds as u32);
            first.seconds = minutes.into();
        }
        let is_american = terms.iter().any(|term| term.follows(&["g", "sd"]));
        if !bare[0] || is_american || first.is_in_minutes(venue) {
            let bare_periods = control.periods.iter_mut().zip(bare).filter(|(_, is_bare)| *is_bare);
            bare_periods.for_each(|(period, _)| period.seconds *= MINUTE);
        }
        if text.contains("move 1")
            && let Some(increment) = control.last_increment()
        {
            control
                .periods
                .iter_mut()
                .for_each(|period| period.increment = period.increment.or(Some(increment)));
        }
        Some(control).filter(|control| control.periods.iter().all(|period| period.moves != Some(0)))
    }

    pub fn last_increment(&self) -> Option<f64> {
        self.periods.last()?.increment
    }

    /// The period of each of a player's moves in turn, and the time that is added when it is made.
    pub fn by_move(&self) -> impl Iterator<Item = (Period, f64)> {
        let mut place = 0;
        let mut made = 0;
        std::iter::repeat_with(move || {
            let period = self.periods[place];
            made += 1;
            if period.moves != Some(made) {
                return (period, 0.0);
            }
            place = (place + 1).min(self.periods.len() - 1);
            made = 0;
            (period, self.periods[place].seconds)
        })
    }

    /// What a player has for a game of so many moves.
    pub fn seconds_for(&self, moves: usize) -> f64 {
        let each = |(period, _): (Period, f64)| period.increment.unwrap_or(0.0) + self.delay;
        let added = self.by_move().take(moves - 1).map(|(_, added)| added);
        self.periods[0].seconds + self.by_move().take(moves).map(each).chain(added).sum::<f64>()
    }

    pub fn is_by_days(&self) -> bool {
        self.periods[0].seconds >= DAY
    }
}

impl Period {
    /// PGN counts in seconds, and people in minutes. Servers offer no game under ten seconds, and
    /// nobody plays one of two minutes at a board; only engines get fractions of a second.
    fn is_in_minutes(&self, venue: Venue) -> bool {
        let increment = self.increment.unwrap_or(0.0);
        let is_like_bullet = self.seconds >= 30.0
            && self.seconds % 15.0 == 0.0
            && increment < 5.0
            && self.moves.is_none();
        increment.fract() == 0.0
            && match venue {
                Venue::Online => self.seconds < 10.0,
                Venue::OverTheBoard => self.seconds <= 150.0,
                Venue::Unknown => self.seconds <= 150.0 && !is_like_bullet,
            }
    }
}

impl Unit {
    fn seconds(self) -> Option<f64> {
        if let Self::Seconds(seconds) = self { Some(seconds) } else { None }
    }
}

impl Term<'_> {
    fn unit(self) -> Option<Unit> {
        let word = self.after.trim_start().split(|c: char| !c.is_alphabetic()).next()?;
        let starts = |stems: &[&str]| stems.iter().any(|stem| word.starts_with(stem));
        Some(match word {
            "s" => Unit::Seconds(1.0),
            "m" | "mn" => Unit::Seconds(MINUTE),
            "h" => Unit::Seconds(HOUR),
            "d" if self.after.trim() == "d" && self.before.is_empty() && self.number <= 14.0 => {
                Unit::Seconds(DAY)
            }
            // In 40/120d5 the letter starts a delay.
            "d" if self.before.trim() == "/" && (self.is_last || self.after.trim() != "d") => {
                Unit::Seconds(DAY)
            }
            _ if starts(&["sec", "sek", "seg"]) => Unit::Seconds(1.0),
            _ if starts(&["min"]) => Unit::Seconds(MINUTE),
            _ if starts(&["hour", "hr", "hora", "heure", "std", "stunde"]) => Unit::Seconds(HOUR),
            _ if starts(&["day", "tag", "jour", "día"]) => Unit::Seconds(DAY),
            _ if starts(&["mov", "mv", "züge", "coups", "jugadas", "mosse"]) => Unit::Moves,
            _ => return None,
        })
    }

    fn follows(self, words: &[&str]) -> bool {
        let last = self.before.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        last.is_some_and(|last| words.contains(&last))
    }

    fn mentions(self, words: &[&str]) -> bool {
        self.after.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
    }

    fn is_added(self) -> bool {
        self.before.contains(['+', '|']) || self.before.contains("inc") || self.before == " "
    }
}

/// Returns the text with primes and a leading `1:30:00` spelled out.
fn in_words(text: &str) -> String {
    let text = text
        .trim()
        .replace("''", "\"")
        .replace(['"', '″', '”'], "s ")
        .replace(['\'', '′', '’'], "m ");
    let (clock, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(text.len()));
    match clock.split(':').collect::<Vec<_>>()[..] {
        [hours, minutes, seconds] if hours.len() <= 2 => {
            format!("{hours}h{minutes}m{seconds}s{rest}")
        }
        _ => text,
    }
}

fn terms(text: &str) -> Option<Vec<Term<'_>>> {
    let mut terms = Vec::new();
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut before, mut rest) = text.split_at(text.find(is_digit)?);
    while !rest.is_empty() {
        let digits = rest.split(|c: char| !is_digit(c) && c != '.').next()?.trim_end_matches('.');
        let tail = &rest[digits.len()..];
        let (after, next) = tail.split_at(tail.find(is_digit).unwrap_or(tail.len()));
        terms.push(Term {
            before,
            number: digits.parse().ok().filter(|number| *number < 1e9)?,
            after,
            is_last: next.is_empty(),
        });
        before = after;
        rest = next;
    }
    Some(terms)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_seconds(text: &str, venue: Venue) -> String {
        let Some(control) = ClockRules::read(text, venue) else { return "?".to_owned() };
        let period = |period: &Period| {
            let moves = period.moves.map_or(String::new(), |moves| format!("{moves}/"));
            let increment = period.increment.map_or(String::new(), |seconds| format!("+{seconds}"));
            format!("{moves}{}{increment}", period.seconds)
        };
        let delay =
            if control.delay > 0.0 { format!(" d{}", control.delay) } else { String::new() };
        control.periods.iter().map(period).collect::<Vec<_>>().join(":") + &delay
    }

    #[test]
    fn each_way_of_typing_gives_the_same_control() {
        let table: [(&str, &[&str]); 15] = [
            (
                "5400+30",
                &[
                    "5400+30",
                    "90+30",
                    "90 min + 30 sec",
                    "90'+30\"",
                    "90'+30''",
                    "90m+30s",
                    "1h30m+30s",
                    "1h30+30",
                    "1:30:00+30",
                    "G/90+30",
                    "G/90; inc30",
                    "90 minutes with 30 second increment per move",
                    "90 Min. + 30 Sek./Zug",
                    "1.5 hours + 30 seconds per move from move 1",
                    "90 min 30 sec increment",
                ],
            ),
            ("600+5", &["10 min. + 5 s. per move", "10|5", "10 5", "10 + 5"]),
            ("180+2", &["180+2", "3+2"]),
            ("60+0", &["60+0"]),
            ("10+0.1", &["10+0.1"]),
            ("1800 d5", &["G/30;d5", "G30 d5", "1800d5", "30 min, 5 sec delay", "30 min delay 5"]),
            (
                "40/7200:20/3600:900+30",
                &[
                    "40/7200:20/3600:900+30",
                    "40/120, 20/60, SD/15+30",
                    "40 moves in 2 hours, 20 moves in 1 hour, then 15 min + 30 s",
                ],
            ),
            (
                "40/5400:1800+30",
                &[
                    "40/5400:1800+30",
                    "40/90, SD/30; +30",
                    "90/40, 30+30",
                    "90'/40+30'+30''",
                    "90min/40moves+30min/end+30sec",
                ],
            ),
            (
                "40/5400+30:1800+30",
                &[
                    "40/5400+30:1800+30",
                    "90 minutes for 40 moves, then 30 minutes, with 30 seconds from move 1",
                ],
            ),
            ("40/7200:1800 d5", &["40/120, SD/30; d5"]),
            ("40/7200", &["40/7200", "40/120", "40 in 2 hours"]),
            ("1/259200", &["1/259200", "3 days per move", "3 days", "3d", "1 in 3 days"]),
            ("10/4320000", &["10 moves in 50 days", "10 in 50 days", "10/50d", "10/50 days"]),
            ("180", &["*180"]),
            ("?", &["", "-", "?", "rapid", "0/300", "1.2.3"]),
        ];
        for (clean, typed) in table {
            for text in typed {
                assert_eq!(in_seconds(text, Venue::Unknown), clean, "{text}");
            }
        }
    }

    #[test]
    fn a_bare_number_depends_on_where_the_game_was_played() {
        let venues = [Venue::Online, Venue::OverTheBoard, Venue::Unknown];
        assert_eq!(venues.map(|venue| in_seconds("60+0", venue)), ["60+0", "3600+0", "60+0"]);
        assert_eq!(venues.map(|venue| in_seconds("15+10", venue)), ["15+10", "900+10", "900+10"]);
        assert_eq!(in_seconds("0+1", Venue::Online), "0+1");
    }
}
