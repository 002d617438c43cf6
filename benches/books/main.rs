//! The figures of docs/books.md.

mod fitting;
mod prediction;
mod speed;
mod theory;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use plydepth::book::{self, BuildOptions};
use plydepth::{Book, Date, Depth, Game, Monitor, Position, Selection, Source};
use plydepth_engine::Root;
use plydepth_engine::nnue::Network;
use plydepth_engine::search::{Limits, Player};
use plydepth_input::prelude::*;
use plydepth_knowledge::Tally;
use rayon::prelude::*;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Move, Position as _};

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
            let games = periods.later_games()?;
            let mut seen = HashSet::new();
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

impl Periods {
    fn between(&self, since: Option<Date>, until: Option<Date>) -> Result<Source> {
        let mut selection = Selection::default();
        selection.since = since;
        selection.until = until;
        Ok(Source::open(&self.games)?.select(selection))
    }

    fn book(&self) -> Result<Book> {
        let games = self.between(None, Date::read(&self.book_until.to_string()))?;
        Ok(book::build(&games, &BuildOptions::default(), &Monitor::default())?)
    }

    /// Shuffled.
    fn later_games(&self) -> Result<Vec<Game>> {
        let since = Date::read(&(self.book_until + 1).to_string());
        let mut later = Vec::new();
        self.between(since, self.until)?.games(&Monitor::default(), |game| {
            later.push(game);
            Ok(())
        })?;
        fastrand::Rng::with_seed(self.seed).shuffle(&mut later);
        Ok(later)
    }
}

/// The known moves, and their tallies.
fn tallies(book: &Book, position: &Position) -> (Vec<Move>, Vec<Tally>) {
    let known = book.tallies(position, book.knowledge().ageing()).into_iter();
    known.filter_map(|(uci, tally)| Some((position.read_move(&uci).ok()?, tally))).unzip()
}

/// The largest first.
fn bonuses(book: &Book, position: &Position) -> Vec<(Move, i32)> {
    let known = book.probe(position).into_iter();
    known.filter_map(|known| Some((position.read_move(&known.uci).ok()?, known.bonus))).collect()
}

/// A position that the book knows, with each game that reached it and the move played there.
struct Known {
    position: Position,
    plays: Vec<(u64, Move)>,
}

fn known_positions(book: &Book, games: &[Game]) -> Vec<Known> {
    let mut known = BTreeMap::new();
    let mut all = 0;
    for game in games {
        let in_span = |(at, _): &(Position, Move)| at.chess().fullmoves().get() <= book.moves();
        for (position, played) in game.decisions().take_while(in_span) {
            all += 1;
            if !tallies(book, &position).0.is_empty() {
                let entry = known.entry(
                    position.chess().zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0,
                );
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
        let one = |job| {
            let player = Player::new(&Network::embedded(), 1 << 20, 1)?;
            Ok(work(
                &mut Self { player, limits: Limits { depth: Some(depth), ..Limits::default() } },
                job,
            ))
        };
        jobs.collect::<Vec<_>>().into_par_iter().map(one).collect()
    }

    /// Searches a position from an empty hash table.
    fn search(&mut self, position: &Position, bonuses: &[(Move, i32)]) -> Option<Move> {
        let root = Root::after(position.history());
        let limits = Limits { bonuses: root.board().import_all(bonuses), ..self.limits.clone() };
        self.player.new_game();
        Some(
            root.board()
                .export(*self.player.think(&root, &limits, &Arc::default(), &mut |_| {}).first()?),
        )
    }
}
