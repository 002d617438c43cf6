//! What a player opens with, where they go wrong, and what may lead them to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use plydepth_input::prelude::*;
use serde::Serialize;
use shakmaty::{Color, Move, Position as _};

use super::played::PlayedGame;
use super::tally::PlayerError;
use crate::book::{BookMove, ExtendedBook, of_games};
use crate::forecast::{Conditions, PlayerModel};
use crate::host::{Observer, Parallel};
use crate::measures::search_and_measure;
use crate::record::{Practical, placement};
use crate::review::OPENING_MOVES;
use crate::table::{OwnSearch, SearchOptions};
use crate::task::Task;
use crate::{Depth, Error, Position};

/// A branch needs two games, and one in so many of the colour's.
const RAREST: usize = 25;
/// Weak spots are sought up to this move.
const LAST_MOVE: u32 = 15;
const MOST_SPOTS: usize = 5;
/// For each colour, traps are sought in so many positions, among so many moves in each.
const PROBED: (usize, usize) = (5, 8);
const PROBE_DEPTHS: [Depth; 2] = [Depth::clamped(10), Depth::clamped(7)];
/// The least chance that the player falls for a trap.
const LEAST_CHANCE: f64 = 0.1;

/// The player's games with one colour.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// "White" or "Black".
    pub color: &'static str,
    /// The number of games from the standard start.
    pub games: usize,
    /// Each branch, and then those that follow from it.
    pub branches: Vec<Branch>,
    /// The costliest first.
    pub weak_spots: Vec<WeakSpot>,
    /// The likeliest first.
    pub traps: Vec<Trap>,
}

/// Moves that the same games share.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// How many branches lead to it.
    pub level: usize,
    /// Numbered, from the end of the branch before.
    pub moves: String,
    /// The number of games, transpositions included.
    pub games: u32,
    /// The player's wins, draws and losses.
    pub results: [u32; 3],
}

/// An early error that was made more than once, or in a position of the repertoire.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WeakSpot {
    /// The moves that lead to it.
    pub line: String,
    /// How often the player had the position.
    pub reached: u32,
    /// Each time, as places in [`Profile::errors`](super::Profile::errors).
    pub errors: Vec<usize>,
}

/// A sound move after which players like this one often go wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trap {
    /// The moves that lead to it.
    pub line: String,
    /// How often the player allowed the position.
    pub reached: u32,
    /// The position, with the player's opponent to move.
    pub fen: String,
    /// The move and the chances.
    #[serde(flatten)]
    pub practical: Practical,
    /// The trap in words.
    pub text: String,
}

struct Tree {
    book: ExtendedBook,
    side: Color,
    fewest: u32,
    branches: Vec<Branch>,
    /// Each line that ends with a move of the player's, with its games.
    ends: Vec<(Vec<Move>, u32)>,
}

impl Tree {
    fn known(&self, position: &Position) -> Vec<(Move, BookMove)> {
        let common =
            self.book.probe(position).into_iter().filter(|known| known.games >= self.fewest);
        let mut known: Vec<_> = common
            .filter_map(|entry| Some((position.read_move(&entry.uci).ok()?, entry)))
            .collect();
        known.retain(|_| {
            position.chess().fullmoves().get() <= OPENING_MOVES
                && position.earlier_occurrences() == 0
        });
        known.sort_by_key(|(_, entry)| Reverse(entry.games));
        known
    }

    fn grow(&mut self, before: &[Move], level: usize) {
        let start = Position::default().after(before);
        for (first, BookMove { games, wins, draws, losses, .. }) in self.known(&start) {
            let mut branch = vec![first];
            while let [(next, known)] = &self.known(&start.after(&branch))[..]
                && known.games == games
            {
                branch.push(*next);
            }
            let is_players = start.chess().turn() == self.side;
            let results = if is_players { [wins, draws, losses] } else { [losses, draws, wins] };
            self.branches.push(Branch {
                level,
                moves: start.sans(&branch).join(" "),
                games,
                results,
            });
            let whole = [before, &branch].concat();
            let ends = (before.len() + 1..=whole.len())
                .filter(|plies| Color::from_white(plies % 2 == 1) == self.side);
            self.ends.extend(ends.map(|plies| (whole[..plies].to_vec(), games)));
            // A position that several branches reach is told of once.
            let is_new = !self.ends.iter().any(|(line, _)| {
                line.len() == whole.len()
                    && *line != whole
                    && placement_after(line) == placement_after(&whole)
            });
            if is_new {
                self.grow(&whole, level + 1);
            }
        }
    }
}

fn placement_after(line: &[Move]) -> String {
    placement(&Position::default().after(line))
}

/// `player` is the model and the rating that stand for the player.
pub fn opening(
    games: &[PlayedGame],
    side: Color,
    errors: &[PlayerError],
    player: (&PlayerModel, u16, Conditions),
    search: &SearchOptions,
    threads: &impl Parallel,
    observer: &Observer,
) -> Result<Opening, Error> {
    let with_side =
        games.iter().filter(|played| played.side == side).filter_map(|played| played.game.as_ref());
    let from_start: Vec<_> =
        with_side.filter(|game| game.start().fen() == Position::default().fen()).collect();
    let book = of_games(from_start.iter().copied(), LAST_MOVE);
    let fewest = (from_start.len() / RAREST).max(2) as u32;
    let mut tree = Tree { book, side, fewest, branches: Vec::new(), ends: Vec::new() };
    tree.grow(&[], 0);

    let mut spots = BTreeMap::<(String, &str), WeakSpot>::new();
    for (place, player_error) in errors.iter().enumerate() {
        let plies = player_error.ply.map_or(usize::MAX, |ply| (ply as usize).saturating_sub(1));
        let is_ours = plies < 2 * LAST_MOVE as usize && Color::from_white(plies % 2 == 0) == side;
        let game =
            from_start.iter().find(|game| is_ours && Some(game.number()) == player_error.game);
        let Some(line) = game.and_then(|game| game.moves().get(..plies)) else { continue };
        let position = Position::default().after(line);
        let spot = || WeakSpot {
            line: Position::default().sans(line).join(" "),
            reached: tree.book.probe(&position).iter().map(|known| known.games).sum(),
            errors: Vec::new(),
        };
        spots
            .entry((placement(&position), &player_error.played))
            .or_insert_with(spot)
            .errors
            .push(place);
    }
    let cost = |spot: &WeakSpot| {
        spot.errors.len() as f64 * errors[spot.errors[0]].verdict.points_lost.min(20.0)
    };
    let mut weak_spots: Vec<_> = spots.into_values().filter(|spot| spot.reached >= 2).collect();
    weak_spots.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
    weak_spots.truncate(MOST_SPOTS);

    let traps = traps(tree.ends, player, search, threads, observer)?;
    Ok(Opening {
        color: side.fold_wb("White", "Black"),
        games: from_start.len(),
        branches: tree.branches,
        weak_spots,
        traps,
    })
}

fn traps(
    mut ends: Vec<(Vec<Move>, u32)>,
    (model, rating, conditions): (&PlayerModel, u16, Conditions),
    search: &SearchOptions,
    threads: &impl Parallel,
    observer: &Observer,
) -> Result<Vec<Trap>, Error> {
    // Few traps lie in the first moves, and few games reach the last.
    ends.sort_by_key(|(line, games)| Reverse(u64::from(*games) * line.len().pow(2) as u64));
    let mut seen = BTreeSet::new();
    ends.retain(|(line, _)| seen.insert(placement_after(line)));
    ends.truncate(PROBED.0);
    let probe = |(line, reached): (Vec<Move>, u32)| {
        let [deep, shallow] =
            PROBE_DEPTHS.map(|depth| OwnSearch::new(&search.plain(depth), observer));
        let deep = &mut deep?;
        let shallow = &mut shallow?;
        let mut record = search_and_measure(deep, &Task::of(Position::default().after(&line)))?;
        let find = |search: &mut OwnSearch, record: &_| {
            Practical::find(search, record, PROBED.1, (model, rating), &conditions)
        };
        let Some(first) =
            find(shallow, &record)?.filter(|practical| practical.chance_of_mistake >= LEAST_CHANCE)
        else {
            return Ok(None);
        };
        // The deeper search has the last word, on that move beside the two best.
        let mut places = 0..;
        record.moves.retain(|row| places.next() < Some(2) || row.uci == first.uci);
        let trap = |practical: Practical| {
            let line = Position::default().sans(&line).join(" ");
            let text = practical.sentence(&record)?;
            Some(Trap { line, reached, fen: record.fen(), practical, text })
        };
        Ok::<_, Error>(
            find(deep, &record)?
                .filter(|practical| practical.chance_of_mistake >= LEAST_CHANCE)
                .and_then(trap),
        )
    };
    let mut traps = Vec::new();
    for trap in threads.map(ends, probe)? {
        traps.extend(trap?);
    }
    traps.sort_by(|one: &Trap, other| {
        other.practical.chance_of_mistake.total_cmp(&one.practical.chance_of_mistake)
    });
    Ok(traps)
}
