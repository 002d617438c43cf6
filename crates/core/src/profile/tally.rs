//! What is kept of each game: the errors that were made, and the mistakes that were to be expected.

use std::collections::{BTreeMap, BTreeSet};

use plydepth_input::prelude::*;
use plydepth_metrics::choice::RatingLosses;

use super::expected::{Expected, Pitfalls, Traits};
use super::games::{ListedGame, PlayedGame};
use super::player_error::PlayerError;
use super::topic::Topic;
use crate::forecast::{Exclusions, PlayerModel};
use crate::record::{Pool, Record};
use crate::review::is_hard;
use crate::{Date, Depth, Speed};

/// An unrated game is measured against the player's strength, which only all games together tell. So it is
/// tallied at so many ratings across the model's reach, and read between them afterwards. Mistakes fall
/// along a curve, so a straight line between distant ratings would expect too many.
const ANCHORS: u16 = 16;

/// Whom a player is measured against.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison<'a> {
    /// Without a rating, each game's own is used, or else the player's strength.
    pub rating: Option<u16>,
    /// Without a model, the embedded one of each game's pool is used.
    pub model: Option<&'a PlayerModel>,
}

impl<'a> Comparison<'a> {
    pub(super) fn model_for(self, pool: Pool) -> &'a PlayerModel {
        self.model.unwrap_or(PlayerModel::built_in(pool))
    }
}

/// How a game's tables were made.
#[derive(Clone, Debug)]
pub struct Tables {
    pub method: String,
    pub depth_asked: usize,
    /// The last column of the deepest of them.
    pub depth: usize,
    pub are_reviewed: bool,
    /// Why the model does not suit them, whatever their depth.
    pub caveat: Option<String>,
}

/// The moves whose time is known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timed {
    pub moves: usize,
    pub seconds: f64,
}

/// All that a profile needs of one game. It takes a few kilobytes, where the game's records take hundreds.
#[derive(Clone, Debug)]
pub struct GameTally {
    pub(super) game: ListedGame,
    pub(super) date: Option<Date>,
    pub(super) time_of_day: Option<String>,
    pub(super) pool: Pool,
    pub(super) speed: Speed,
    pub(super) rating: Option<u16>,
    pub(super) tables: Option<Tables>,
    /// The moves in which a mistake under each topic could be made.
    pub(super) moves: BTreeMap<Topic, usize>,
    pub(super) errors: Vec<PlayerError>,
    /// The easy positions, and the hard ones.
    pub(super) timed: [Timed; 2],
    /// How many moves say something of strength, and their log-loss at each rating.
    pub(super) by_rating: (usize, RatingLosses),
    /// It is in the order of the ratings. A rated game has one.
    expected: Vec<(u16, Expected)>,
}

impl GameTally {
    /// Tallies the player's moves in a game. This searches nothing.
    pub fn of(played: &PlayedGame, against: Comparison) -> Self {
        let PlayedGame { tags, side, records, .. } = played;
        let model = against.model_for(Pool::of(tags));
        let rating = against.rating.or(tags.rating(*side));
        let [least, most] = model.coverage().reach().map(|rating| rating.max(0.0));
        let anchor = |step| least + (most - least) * f64::from(step) / f64::from(ANCHORS - 1);
        let ratings = match rating {
            Some(rating) => vec![rating],
            None => (0..ANCHORS).map(|step| anchor(step) as u16).collect(),
        };
        let players_moves: Vec<_> =
            records.iter().filter(|record| record.mover() == *side).collect();
        let mut tally = Self {
            game: ListedGame::of(played),
            date: tags.date(),
            time_of_day: tags.get("UTCTime").map(str::to_owned),
            pool: model.pool(),
            speed: tags.speed(),
            rating,
            tables: Tables::of(&players_moves, model),
            moves: BTreeMap::new(),
            errors: Vec::new(),
            timed: Default::default(),
            by_rating: Default::default(),
            expected: ratings.into_iter().map(|rating| (rating, Expected::default())).collect(),
        };
        for record in players_moves {
            tally.add_move(record, model);
        }
        tally.errors.shrink_to_fit();
        tally
    }

    /// Adds the tally of other moves of the same game.
    pub fn absorb(&mut self, other: Self) {
        for (topic, moves) in other.moves {
            *self.moves.entry(topic).or_default() += moves;
        }
        for ((_, sum), (_, expected)) in self.expected.iter_mut().zip(&other.expected) {
            sum.add(expected, 1.0);
        }
        for (sum, timed) in self.timed.iter_mut().zip(other.timed) {
            sum.moves += timed.moves;
            sum.seconds += timed.seconds;
        }
        self.by_rating.0 += other.by_rating.0;
        self.by_rating.1 += other.by_rating.1;
        self.errors.extend(other.errors);
        self.errors.sort_by_key(|player_error| player_error.ply);
        self.tables = self.tables.take().or(other.tables);
        self.game.moves = self.game.moves.take().or(other.game.moves);
    }

    /// Returns what is expected in its positions. `strength` stands in for a rating that it lacks.
    pub(super) fn expected(&self, strength: u16) -> Expected {
        let above = self.expected.partition_point(|&(rating, _)| rating < strength);
        let [(low, below), (high, above)] = [above.saturating_sub(1), above]
            .map(|place| &self.expected[place.min(self.expected.len() - 1)]);
        let share =
            if low == high { 0.0 } else { f64::from(strength - low) / f64::from(high - low) };
        let mut expected = Expected::default();
        expected.add(below, 1.0 - share);
        expected.add(above, share);
        expected
    }

    /// Tallies a move, unless there was no choice.
    fn add_move(&mut self, record: &Record, model: &PlayerModel) -> Option<()> {
        let taken = record.played_index().filter(|_| record.moves.len() > 1)?;
        let ratings: Vec<u16> = self.expected.iter().map(|&(rating, _)| rating).collect();
        let expectations = model.expectations(record, &ratings)?;
        let first = &expectations[0];
        let pitfalls = Pitfalls::new(record, first.pressure);
        let mut possible = BTreeSet::new();
        for ((_, sum), expectation) in self.expected.iter_mut().zip(&expectations) {
            possible.extend(pitfalls.add_to(sum, expectation));
        }

        let forecast = |record: &mut Record| {
            self.rating.inspect(|&rating| model.forecast(record, rating));
        };
        if let Some(mut player_error) = PlayerError::of(record, forecast) {
            let verdict = &player_error.verdict;
            player_error.topics = pitfalls.topics(&Traits {
                grade: verdict.grade,
                fault: verdict.fault?,
                kind: player_error.kind,
                depth: verdict.depth,
                spoils_a_win: verdict.spoils_a_win,
            });
            possible.extend(&player_error.topics);
            self.errors.push(player_error);
        }
        for topic in possible {
            *self.moves.entry(topic).or_default() += 1;
        }

        if let Some((seconds, _)) = record.context.thinking_time.zip(first.seconds) {
            let timed = &mut self.timed[usize::from(is_hard(record))];
            timed.moves += 1;
            timed.seconds += seconds;
        }
        if Exclusions::default().keeps(record) {
            self.by_rating.0 += 1;
            self.by_rating.1 += model.coverage().rating_losses(&*first.predictor, taken);
        }
        Some(())
    }
}

impl Tables {
    fn of(records: &[&Record], model: &PlayerModel) -> Option<Self> {
        let first = *records.first()?;
        let depth_asked = first.requested_depth().get() as usize;
        let mut at_model_depth = first.clone();
        let least_depth = depth_asked.max(model.coverage().depths);
        at_model_depth.depth_asked = Some(Depth::clamped(least_depth as u32));
        let is_reviewed = |record: &&Record| {
            record.provenance.method.as_ref().is_some_and(|method| method.reviewed)
        };
        Some(Self {
            method: first.method(),
            depth_asked,
            depth: records.iter().map(|record| record.depth.get() as usize).max()?,
            are_reviewed: records.iter().all(is_reviewed),
            caveat: model.caveat(&at_model_depth),
        })
    }
}
