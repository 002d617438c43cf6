//! The options that a GUI can set.

use std::time::Duration;

/// Name, default, minimum and maximum.
const NUMBERS: [(&str, usize, usize, usize); 4] = [
    ("Hash", 16, 1, 65_536),
    ("Threads", 1, 1, 256),
    ("MultiPV", 1, 1, 256),
    ("Move Overhead", 10, 0, 5000),
];
/// All are off by default. `Ponder` only tells the GUI that it may send `go ponder`.
const SWITCHES: [&str; 2] = ["UCI_Chess960", "Ponder"];

pub struct Options {
    numbers: [usize; NUMBERS.len()],
    switches: [bool; SWITCHES.len()],
}

impl Default for Options {
    fn default() -> Self {
        Self { numbers: NUMBERS.map(|(_, default, ..)| default), switches: Default::default() }
    }
}

impl Options {
    pub fn declarations() -> impl Iterator<Item = String> {
        let number = |(name, default, min, max)| {
            format!("option name {name} type spin default {default} min {min} max {max}")
        };
        let switch = |name| format!("option name {name} type check default false");
        NUMBERS.into_iter().map(number).chain(SWITCHES.into_iter().map(switch))
    }

    /// The arguments of `setoption`.
    pub fn set(&mut self, arguments: &[&str]) -> Result<(), String> {
        let text = arguments.join(" ");
        let named = text.strip_prefix("name ").ok_or("setoption needs `name`")?;
        let (name, value) = named.split_once(" value ").unwrap_or((named, ""));
        if let Some(index) = NUMBERS.iter().position(|(own, ..)| own.eq_ignore_ascii_case(name)) {
            let (_, _, min, max) = NUMBERS[index];
            let number = value.parse().ok().filter(|number| (min..=max).contains(number));
            self.numbers[index] =
                number.ok_or(format!("{name} is a number from {min} to {max}, not {value:?}"))?;
        } else if let Some(index) = SWITCHES.iter().position(|own| own.eq_ignore_ascii_case(name)) {
            let switch = value.to_lowercase().parse();
            self.switches[index] =
                switch.map_err(|_| format!("{name} is true or false, not {value:?}"))?;
        } else {
            return Err(format!("there is no option {name:?}"));
        }
        Ok(())
    }

    /// The hash table's megabytes, and the threads.
    pub fn memory_and_threads(&self) -> (usize, usize) {
        let [megabytes, threads, ..] = self.numbers;
        (megabytes, threads)
    }

    pub fn lines(&self) -> usize {
        let [_, _, lines, _] = self.numbers;
        lines
    }

    pub fn move_overhead(&self) -> Duration {
        let [.., milliseconds] = self.numbers;
        Duration::from_millis(milliseconds as u64)
    }

    pub fn chess960(&self) -> bool {
        let [chess960, _] = self.switches;
        chess960
    }
}
