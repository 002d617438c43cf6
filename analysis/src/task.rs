//! From games to the decisions in them.

use plydepth_engine::Ply;
use plydepth_input::{Item, Position, Tags, Warning};
use shakmaty::{Move, Position as _};

/// A position to analyse, and what is known of it.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// The position, with its history.
    pub position: Position,
    /// The move played from it.
    pub played: Option<Move>,
    /// The game's number and the ply.
    pub place: Option<(u64, Ply)>,
    /// The game's tags or the line's operations.
    pub tags: Tags,
}

impl Task {
    /// Whether there are two legal moves or more.
    pub fn has_choice(&self) -> bool {
        self.position.chess().legal_moves().len() > 1
    }
}

/// The position before each move of a game. A game that only sets up a position gives that one.
pub fn tasks(item: Item) -> Box<dyn Iterator<Item = Result<Task, Warning>>> {
    let one = |task| Box::new(std::iter::once(task));
    match item {
        Item::Game(game) if game.moves().is_empty() && game.tags().get("FEN").is_some() => {
            let (position, tags) = (game.start().clone(), game.tags().clone());
            one(Ok(Task { position, played: None, place: Some((game.number(), Ply(1))), tags }))
        }
        Item::Game(game) => {
            Box::new(game.decisions().zip(1..).map(move |((position, played), ply)| {
                let place = Some((game.number(), Ply(ply)));
                Ok(Task { position, played: Some(played), place, tags: game.tags().clone() })
            }))
        }
        Item::Position(position, tags) => one(Ok(Task { position, tags, ..Task::default() })),
        Item::Warning(warning) => one(Err(warning)),
        _ => Box::new(std::iter::empty()),
    }
}
