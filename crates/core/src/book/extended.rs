use std::cmp::Reverse;
use std::sync::Arc;

use plydepth_input::prelude::*;
use plydepth_knowledge::{Ageing, Factor, Formula, Knowledge, Tally};
use serde::Serialize;
use shakmaty::{Chess, Move, Position as _};

use super::coding;
use super::coding::{key, move_code, with_moves};
use crate::record::{BookMark, Record};
use crate::{Date, Game, Position};

/// A position's largest bonus is played without search if it reaches so many centipawns.
pub const AUTOMATIC_BONUS: i32 = 40;

/// An extended book: what masters played in each position, and a bonus for each move.
#[derive(Clone, Debug)]
pub struct ExtendedBook {
    knowledge: Arc<Knowledge>,
    formula: Formula,
    ageing: Ageing,
}

/// What a [`ExtendedBook`] knows of a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The move in UCI notation. Castling is `e1g1` in chess and king takes rook in Chess960.
    pub uci: String,
    /// Standard algebraic notation.
    pub san: String,
    /// The games in which it was played.
    pub games: u32,
    /// The games in which it only stands in a variation.
    pub variations: u32,
    /// The games that the side which played it won.
    pub wins: u32,
    /// Games without a result are none of the three.
    pub draws: u32,
    /// The games that the side which played it lost.
    pub losses: u32,
    /// That side's points for each game, from 0 to 1.
    pub score: Option<f64>,
    /// The mean rating of those who played it.
    pub rating: Option<f64>,
    /// The year in which it was last played.
    pub last_year: Option<u32>,
    /// The mean of annotators' marks, from −1 for ?? to 1 for !!.
    pub marks: Option<f64>,
    /// The bonus in centipawns, within ±50.
    pub bonus: i32,
    /// Whether the engine would play it without search.
    pub automatic: bool,
    /// What each factor adds to the bonus.
    pub factors: Factors,
}

/// Centipawns that each factor adds to those above it. Their sum, rounded, is the bonus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Factors {
    /// How often it was played or analysed.
    pub frequency: f64,
    /// How often it was played, compared with the other moves.
    pub share: f64,
    /// Variations count for less than games.
    pub practice: f64,
    /// Old games fade.
    pub recency: f64,
    /// The players' ratings.
    pub strength: f64,
    /// How well it scored.
    pub results: f64,
    /// Annotators' marks.
    pub commentary: f64,
}

impl ExtendedBook {
    pub fn new(knowledge: Knowledge) -> Self {
        let ageing = Ageing { half_life: Formula::HALF_LIFE, ..knowledge.ageing() };
        Self { knowledge: knowledge.into(), formula: Formula::default(), ageing }
    }

    /// Gives each move of a record its standing in the book. `position` may know more than the record's
    /// own, which lacks an en passant square where no capture is legal.
    pub fn mark_moves(&self, record: &mut Record, position: &Position) {
        let known = self.probe(position);
        for row in &mut record.moves {
            let entry = known.iter().find(|known| known.uci == row.uci);
            row.book = entry.map(|known| BookMark { games: known.games, bonus: known.bonus });
        }
    }

    /// The moves that are known in a position, the largest bonus first.
    pub fn probe(&self, position: &Position) -> Vec<BookMove> {
        let (moves, tallies) = self.legal_tallies(position.chess(), self.ageing);
        let bonuses = self.formula.bonuses(&tallies);
        let parts = self.formula.parts(&tallies);
        let described = |place: usize| {
            let tally = &tallies[place];
            BookMove {
                uci: position.uci(moves[place]),
                san: position.san(moves[place]),
                games: tally.count,
                variations: tally.suggestions,
                wins: tally.successes,
                draws: tally
                    .outcomes
                    .saturating_sub(tally.successes.saturating_add(tally.failures)),
                losses: tally.failures,
                score: tally.mean_outcome(),
                rating: tally.mean_strength(),
                last_year: tally.last_date().map(|date| date as u32),
                marks: tally.mean_mark(),
                bonus: bonuses[place].round() as i32,
                automatic: false,
                factors: Factors::from_parts(&parts[place]),
            }
        };
        let mut found: Vec<BookMove> = ranking(&tallies, &bonuses).map(described).collect();
        if let Some(first) = found.first_mut() {
            first.automatic = first.bonus >= AUTOMATIC_BONUS;
        }
        found
    }

    /// How many games it was built from, with duplicates counted once.
    pub fn games(&self) -> usize {
        self.knowledge.episodes() / 2
    }

    /// Ages count from the end of this date, and later games are ignored.
    pub fn as_of(self, date: Date) -> Self {
        let today = date.end_in_years();
        Self { ageing: Ageing { today, cutoff: today, ..self.ageing }, ..self }
    }

    /// Returns the book's decisions, which `Knowledge::write_to` saves as its file.
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// The last move number that it covers.
    pub fn moves(&self) -> u32 {
        self.knowledge.label() as u32
    }

    /// The known moves in UCI notation, with what the formula weighs, under any ageing.
    pub fn tallies(&self, position: &Position, ageing: Ageing) -> Vec<(String, Tally)> {
        let (moves, tallies) = self.legal_tallies(position.chess(), ageing);
        moves.into_iter().map(|known| position.uci(known)).zip(tallies).collect()
    }

    fn legal_tallies(&self, position: &Chess, ageing: Ageing) -> (Vec<Move>, Vec<Tally>) {
        let tallies = self.tallies_at(key(position), ageing);
        with_moves(position, tallies, |tally| tally.option).into_iter().unzip()
    }

    /// Returns each known move with its bonus in centipawns, the largest first.
    pub fn move_bonuses(&self, position: &Chess) -> Vec<(Move, i32)> {
        let (moves, tallies) = self.legal_tallies(position, self.ageing);
        let bonuses = self.formula.bonuses(&tallies);
        let rounded = |place: usize| (moves[place], bonuses[place].round() as i32);
        ranking(&tallies, &bonuses).map(rounded).collect()
    }

    /// The ply, from 1, that leaves the book for good; none if the game or the book's span ends first.
    pub fn novelty(&self, game: &Game) -> Option<usize> {
        let mut position = game.start().chess().clone();
        let mut key = key(&position);
        let mut novelty = None;
        let mut was_known = true;
        for (&chess_move, ply) in game.moves().iter().zip(1..) {
            if position.fullmoves().get() > self.moves() {
                break;
            }
            let tallies = self.tallies_at(key, self.ageing);
            let is_known = tallies.iter().any(|tally| tally.option == move_code(chess_move));
            if !tallies.is_empty() || was_known && ply > 1 {
                novelty = (!is_known).then_some(ply);
            }
            was_known = is_known;
            key = coding::play(&mut position, key, chess_move);
        }
        novelty
    }

    fn tallies_at(&self, key: u64, ageing: Ageing) -> Vec<Tally> {
        if ageing == self.knowledge.ageing() {
            self.knowledge.tallies(key)
        } else {
            self.knowledge.tallies_under(key, ageing)
        }
    }
}

fn ranking(tallies: &[Tally], bonuses: &[f64]) -> impl Iterator<Item = usize> + use<> {
    let mut places: Vec<usize> = (0..tallies.len()).collect();
    places.sort_by_key(|&place| Reverse(tallies[place].count));
    places.sort_by(|&one, &other| bonuses[other].total_cmp(&bonuses[one]));
    places.into_iter()
}

impl Factors {
    fn from_parts(parts: &[(Factor, f64)]) -> Self {
        let part = |wanted| parts.iter().find(|part| part.0 == wanted).map_or(0.0, |part| part.1);
        Self {
            frequency: part(Factor::Frequency),
            share: part(Factor::Share),
            practice: part(Factor::Practice),
            recency: part(Factor::Recency),
            strength: part(Factor::Strength),
            results: part(Factor::Results),
            commentary: part(Factor::Commentary),
        }
    }
}
