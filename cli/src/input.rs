//! The arguments that say what to read, and what is said once it has been read.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use plydepth::internal::Selection;
use plydepth::internal::input::{Counts, Date, Filter, Pace, Sides, files_in};
use plydepth::{Language, Reader};
use shakmaty::Color;

use crate::console;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadingArgs {
    /// The language of the piece letters: en, de, es, fr, it or nl
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: Language,
    /// Stop at the first fault in the input, instead of warning and going on
    #[arg(long)]
    strict: bool,
}

impl ReadingArgs {
    pub fn reader(&self, files: &[PathBuf]) -> Reader {
        Reader::open(files).language(self.language).strict(self.strict)
    }
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files, perhaps compressed, or folders; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    games: GameArgs,
}

impl InputArgs {
    /// With each folder replaced by the files that are read in it.
    pub fn expanded(&self) -> Result<Vec<PathBuf>> {
        Ok(files_in(&self.files)?)
    }

    pub fn filter(&self) -> Filter {
        let games = &self.games;
        Filter {
            players: games.player.clone(),
            least_rating: games.min_rating,
            most_rating: games.max_rating,
            rated: match games.rated {
                Rated::Both => Sides::Both,
                Rated::Either => Sides::Either,
                Rated::White => Sides::Only(Color::White),
                Rated::Black => Sides::Only(Color::Black),
            },
            since: games.since,
            until: games.until,
            events: games.event.clone(),
            time_controls: games.time_control.clone(),
            held_out: games.split.map(|split| split != Split::Training),
            share: games.sample,
            seed: games.seed,
        }
    }

    /// `files` are the expanded ones.
    pub fn reader(&self, files: &[PathBuf]) -> Reader {
        self.reading.reader(files).select(self.filter())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Selecting games")]
struct GameArgs {
    /// Games of a player whose name has these words; may be repeated
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The least rating
    #[arg(long, value_name = "R")]
    min_rating: Option<u16>,
    /// The greatest rating
    #[arg(long, value_name = "R")]
    max_rating: Option<u16>,
    /// Whose rating must be within those limits
    #[arg(long, value_name = "SIDE", default_value = "both")]
    rated: Rated,
    /// The first year, month or day, such as 2006 or 2006-05-04
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// The last year, month or day
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// Events whose name has this text; may be repeated
    #[arg(long, value_name = "TEXT")]
    event: Vec<String>,
    /// classical, rapid, blitz, bullet, correspondence, or a tag such as 180+2; may be a list
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = time_control)]
    time_control: Vec<String>,
    /// One side of the split that keeps a fifth of games out of all training
    #[arg(long, value_name = "PART")]
    split: Option<Split>,
    /// Draw this share of the games, such as 0.01
    #[arg(long, value_name = "SHARE", value_parser = share)]
    sample: Option<f64>,
    /// Decides everything that is drawn at random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Rated {
    Both,
    Either,
    White,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Split {
    Training,
    HeldOut,
    /// In held-out games, the moves of held-out players
    HeldOutPlayers,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Selecting positions")]
pub struct PositionArgs {
    /// Plies of each game, counted from 1: 17-80, 17- or -20
    #[arg(long, value_name = "RANGE", value_parser = range, allow_hyphen_values = true)]
    plies: Option<RangeInclusive<u32>>,
    /// Only the moves of the side that meets --player and the rating limits
    #[arg(long)]
    own_moves: bool,
    /// Draw this share of the positions
    #[arg(long, value_name = "SHARE", value_parser = share)]
    sample_positions: Option<f64>,
}

impl PositionArgs {
    /// Each flag that decides which positions are read, with its value as text.
    pub fn choices(&self, input: &InputArgs) -> Vec<(&'static str, String)> {
        fn text(values: impl IntoIterator<Item: ToString>) -> String {
            values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
        }
        let (games, language) = (&input.games, input.reading.language);
        let plies = self.plies.as_ref().map(|plies| format!("{}-{}", plies.start(), plies.end()));
        vec![
            ("--language", format!("{language:?}")),
            ("--player", text(&games.player)),
            ("--min-rating", text(games.min_rating)),
            ("--max-rating", text(games.max_rating)),
            ("--rated", format!("{:?}", games.rated)),
            ("--since", text(games.since)),
            ("--until", text(games.until)),
            ("--event", text(&games.event)),
            ("--time-control", text(&games.time_control)),
            ("--split", text(games.split.map(|split| format!("{split:?}")))),
            ("--sample", text(games.sample)),
            ("--seed", text([games.seed])),
            ("--plies", text(plies)),
            ("--own-moves", text([self.own_moves])),
            ("--sample-positions", text(self.sample_positions)),
        ]
    }

    pub fn selection(&self, input: &InputArgs) -> Selection {
        Selection {
            games: input.filter(),
            plies: self.plies.clone(),
            own_moves: self.own_moves,
            held_out_players: input.games.split == Some(Split::HeldOutPlayers),
            share: self.sample_positions,
        }
    }
}

/// A script whose input was faultless hears nothing.
pub fn say_counts(counts: Counts) {
    let say = if counts.warnings > 0 { console::say } else { console::tell };
    say(&counts.to_string());
}

fn time_control(text: &str) -> Result<String, &'static str> {
    let is_known = text.parse::<Pace>().is_ok() || text.starts_with(|c: char| c.is_ascii_digit());
    is_known
        .then(|| text.to_owned())
        .ok_or("give classical, rapid, blitz, bullet, correspondence, or a tag such as 180+2")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|&share| 0.0 < share && share <= 1.0);
    share.ok_or("a share is above 0 and at most 1")
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = bound(first, 1).zip(bound(last, u32::MAX)).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("a range is like 17-80, 17- or -20")
}
