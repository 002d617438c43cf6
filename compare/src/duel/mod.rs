//! A match between two UCI engines: each opening twice, with colours exchanged.

mod game;
mod pgn;
mod score;

use std::ops::ControlFlow;

pub use game::{Control, Ending, Played};
use plydepth::internal::map_in_order;
use plydepth::{Error, ExternalEngine, Position};
use plydepth_uci::client::Engine;
pub use score::{Score, Sprt};

pub struct Duel {
    pub engines: [ExternalEngine; 2],
    pub control: Control,
    /// Used in order, and from the first again when they run out. Not empty.
    pub openings: Vec<Position>,
    pub pairs: usize,
    /// Games played at once.
    pub concurrency: usize,
    /// Whether a game ends once both engines agree for some moves that it is won or dead.
    pub adjudicate: bool,
}

/// An engine that is restarted after each fault.
struct Seat<'a> {
    spec: &'a ExternalEngine,
    name: String,
    engine: Option<Engine>,
}

enum Halt<E> {
    Decided,
    Failed(E),
}

impl<E: From<Error>> From<Error> for Halt<E> {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

impl Duel {
    /// Gives `on_pair` each pair of games in order, the first engine being White in the first.
    ///
    /// # Errors
    /// If an engine does not start, or `on_pair` fails. An engine that fails in a game loses it.
    pub fn play<E: From<Error>>(
        &self,
        mut on_pair: impl FnMut(&[Played; 2]) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let seat = |spec| {
            let engine = Engine::start(spec)?;
            Ok::<_, Error>(Seat { spec, name: engine.name().to_owned(), engine: Some(engine) })
        };
        let table = |_| {
            let mut seats = [seat(&self.engines[0])?, seat(&self.engines[1])?];
            if seats[0].name == seats[1].name {
                seats[0].name.push_str(" (first)");
                seats[1].name.push_str(" (second)");
            }
            Ok(seats)
        };
        let mut tables =
            (0..self.concurrency.max(1)).map(table).collect::<Result<Vec<_>, Error>>()?;
        let play_pair = |[first, second]: &mut [Seat; 2], opening: &Position| {
            [game::play(self, opening, [first, second]), game::play(self, opening, [second, first])]
        };
        let openings = self.openings.iter().cycle().take(self.pairs);
        let outcome = map_in_order(&mut tables, openings, play_pair, |pair| match on_pair(&pair) {
            Ok(ControlFlow::Continue(())) => Ok(()),
            Ok(ControlFlow::Break(())) => Err(Halt::Decided),
            Err(error) => Err(Halt::Failed(error)),
        });
        match outcome {
            Err(Halt::Failed(error)) => Err(error),
            _ => Ok(()),
        }
    }
}

/// Puts openings in an order that depends only on the seed.
pub fn shuffle(openings: &mut [Position], seed: u64) {
    fastrand::Rng::with_seed(seed).shuffle(openings);
}
