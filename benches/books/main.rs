//! The figures of docs/books.md.

mod fitting;
mod prediction;
mod speed;
mod theory;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::Result;
use plydepth::internal::input::{Date, Filter};
use plydepth::internal::{map_in_order, search_afresh};
use plydepth::{Book, Depth, Game, Item, Position, Reader, Settings};
use plydepth_book::BookBuilder;
use plydepth_engine::search::{Limits, Player};
use shakmaty::{Move, Position as _};

#[derive(clap::Parser)]
enum Check {
    /// Building beside `polyglot make-book`, growth, memory and probes
    Speed(speed::Arguments),
    /// Fits the formula's parameters on the games of the years after a book's
    Fit(fitting::Arguments),
    /// How often each way of choosing finds the master's move, in games after a book's
    Predict(prediction::Arguments),
    /// How long the engine follows theory with no opening book
    Theory(theory::Arguments),
    /// Prints different positions after three moves of later games, for `plydepth match`
    Openings {
        #[command(flatten)]
        periods: Periods,
    },
}

fn main() -> Result<()> {
    const OPENING_PLIES: usize = 6;
    match plydepth_benches::arguments() {
        Some(Check::Speed(arguments)) => speed::run(&arguments)?,
        Some(Check::Fit(arguments)) => fitting::run(&arguments)?,
        Some(Check::Predict(arguments)) => prediction::run(&arguments)?,
        Some(Check::Theory(arguments)) => theory::run(&arguments)?,
        Some(Check::Openings { periods }) => {
            let (games, mut seen) = (periods.later_games()?, HashSet::new());
            let starts = games.iter().filter_map(|game| game.decisions().nth(OPENING_PLIES));
            for fen in starts.map(|(position, _)| position.fen()) {
                if seen.insert(fen.clone()) {
                    println!("{fen}");
                }
            }
        }
        None => {}
    }
    Ok(())
}

/// Games split by date.
#[derive(clap::Args)]
struct Periods {
    /// PGN files of real games
    #[arg(required = true, value_parser = plydepth_benches::from_root)]
    games: Vec<PathBuf>,
    /// The last year of the book
    #[arg(long)]
    book_until: u32,
    /// The last year of the games that it is tried on
    #[arg(long)]
    until: Option<Date>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn games(files: &[PathBuf], filter: Filter, mut take: impl FnMut(Game)) -> Result<()> {
    for item in Reader::open(files).select(filter) {
        if let Item::Game(game) = item? {
            take(game);
        }
    }
    Ok(())
}

impl Periods {
    fn book(&self) -> Result<Book> {
        let mut builder = BookBuilder::new(BookBuilder::DEFAULT_MOVES);
        let filter =
            Filter { until: Date::read(&self.book_until.to_string()), ..Filter::default() };
        games(&self.games, filter, |game| builder.add(&game, |_| true))?;
        Ok(builder.finish(None))
    }

    /// Shuffled.
    fn later_games(&self) -> Result<Vec<Game>> {
        let (since, mut later) = (Date::read(&(self.book_until + 1).to_string()), Vec::new());
        let filter = Filter { since, until: self.until, ..Filter::default() };
        games(&self.games, filter, |game| later.push(game))?;
        fastrand::Rng::with_seed(self.seed).shuffle(&mut later);
        Ok(later)
    }
}

/// A position that the book knows, with each game that reached it and the move played there.
struct Known {
    position: Position,
    plays: Vec<(u64, Move)>,
}

fn known_positions(book: &Book, games: &[Game]) -> Vec<Known> {
    let (mut known, mut all) = (BTreeMap::new(), 0);
    for game in games {
        let in_span = |(at, _): &(Position, Move)| at.chess().fullmoves().get() <= book.moves();
        for (position, played) in game.decisions().take_while(in_span) {
            all += 1;
            if !book.tallies(position.chess()).0.is_empty() {
                let entry = known.entry(plydepth_book::key(position.chess()));
                entry
                    .or_insert(Known { position, plays: Vec::new() })
                    .plays
                    .push((game.number(), played));
            }
        }
    }
    let plays: usize = known.values().map(|known| known.plays.len()).sum();
    println!(
        "The book of {} games knows {plays} of the {all} positions in its span of {} later games; {} are different.",
        book.games(),
        games.len(),
        known.len()
    );
    known.into_values().collect()
}

/// The playing search at a fixed depth.
struct Chooser {
    player: Player,
    limits: Limits,
}

impl Chooser {
    /// Does each job with one of these, on every core.
    fn map<Job: Send, Done: Send>(
        depth: Depth,
        jobs: impl Iterator<Item = Job>,
        work: impl Fn(&mut Self, Job) -> Done + Sync,
    ) -> Result<Vec<Done>> {
        let settings = Settings::default();
        let chooser = |_| {
            let player = Player::new(&settings.loaded_network(), 1 << 20, 1)?;
            Ok(Self { player, limits: Limits { depth: Some(depth), ..Limits::default() } })
        };
        let mut choosers = (0..settings.thread_count()).map(chooser).collect::<Result<Vec<_>>>()?;
        let mut done = Vec::new();
        map_in_order(&mut choosers, jobs, work, |one| {
            done.push(one);
            anyhow::Ok(())
        })?;
        Ok(done)
    }

    fn search(&mut self, position: &Position, bonuses: &[(Move, i32)]) -> Option<Move> {
        search_afresh(&mut self.player, position, &self.limits, bonuses).map(|(best, _)| best)
    }
}
