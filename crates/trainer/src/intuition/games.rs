//! Rated games, and the choices in them.

use std::path::PathBuf;

use fastrand::Rng;
use plydepth::Pool;
use plydepth_core::forecast::setting;
use plydepth_engine::intuition::{RECENT_MOVES, Setting, Situation};
use plydepth_engine::{Board, Move};
use plydepth_input::prelude::*;
use plydepth_input::{Game, Item, Reader, Selection, Split, Warning};
use shakmaty::Color;

use crate::Error;
use crate::key::OPENING_PLIES;

/// Openings repeat from game to game, so one of their moves in so many is kept.
const OPENING_EVERY: u32 = 3;
/// A bare FEN comes with no earlier move, and a puzzle or an old record with one. So one choice in so
/// many is shown with fewer than all.
const FORGETFUL_EVERY: u32 = 8;

/// Returns the games of a file that are left to the models of players, which would trust intuition too much
/// if they were fitted to moves that it had seen.
pub fn reserved_games() -> Selection {
    let mut reserved = Selection::default();
    reserved.split = Some(Split::Training);
    reserved.sample = Some(0.08);
    reserved
}

/// A game that begins at the standard starting position.
pub struct RatedGame {
    pub moves: Vec<Move>,
    /// White's and Black's. Nothing is learned from a player who has none.
    pub ratings: [Option<u16>; 2],
    pub setting: Setting,
}

pub struct Lesson {
    pub situation: Situation,
    pub level: f32,
    pub played: Move,
}

#[derive(Default)]
pub struct RatedGames {
    pub train: Vec<RatedGame>,
    /// The held-out games are kept apart for each file.
    pub test: Vec<Vec<RatedGame>>,
}

impl RatedGames {
    /// # Errors
    /// If a file cannot be read.
    pub fn read(files: &[PathBuf], warn: impl Fn(&Warning)) -> Result<Self, Error> {
        let mut games = Self::default();
        let reserved = reserved_games();
        for file in files {
            let mut test = Vec::new();
            for item in Reader::open([file]) {
                match item? {
                    Item::Game(game) if game.tags().is_held_out() => {
                        test.extend(RatedGame::of(&game));
                    }
                    Item::Game(game) if reserved.admits_game(game.number(), game.tags()) => {}
                    Item::Game(game) => games.train.extend(RatedGame::of(&game)),
                    Item::Warning(warning) => warn(&warning),
                    _ => {}
                }
            }
            games.test.push(test);
        }
        Ok(games)
    }
}

impl RatedGame {
    fn of(game: &Game) -> Option<Self> {
        let tags = game.tags();
        let mut board = Board::from(&shakmaty::Chess::default());
        let pool = Pool::of(tags);
        let usual = |rating: u16| pool.usual_rating(rating.into()).round() as u16;
        let ratings = [Color::White, Color::Black].map(|color| tags.rating(color).map(usual));
        if ratings == [None; 2] || Board::from(game.start().chess()) != board {
            return None;
        }
        let import = |&played: &shakmaty::Move| {
            board.import(played).inspect(|&played| board = board.after(played))
        };
        let setting = setting(tags, pool, tags.speed());
        Some(Self { moves: game.moves().iter().map_while(import).collect(), ratings, setting })
    }

    pub(super) fn lessons(&self, rng: &mut Rng) -> Vec<Lesson> {
        let keep = |(ply, mut lesson): (usize, Lesson)| {
            if rng.u32(..FORGETFUL_EVERY) == 0 {
                lesson.situation.recent.truncate(rng.bool().into());
            }
            (ply >= OPENING_PLIES || rng.u32(..OPENING_EVERY) == 0).then_some(lesson)
        };
        self.by_ply().filter_map(keep).collect()
    }

    pub(super) fn after_the_opening(&self) -> impl Iterator<Item = Lesson> {
        self.by_ply().filter(|&(ply, _)| ply >= OPENING_PLIES).map(|(_, lesson)| lesson)
    }

    fn by_ply(&self) -> impl Iterator<Item = (usize, Lesson)> {
        let mut board = Board::from(&shakmaty::Chess::default());
        let setting = self.setting;
        self.moves.iter().enumerate().filter_map(move |(ply, &played)| {
            let next = board.after(played);
            let board = std::mem::replace(&mut board, next);
            let recent = self.moves[..ply].iter().rev().take(RECENT_MOVES);
            let recent = recent.map(|played| (played.from(), played.landing())).collect();
            let level = setting.level(self.ratings[ply % 2]?.into());
            Some((ply, Lesson { situation: Situation { board, recent, setting }, level, played }))
        })
    }
}
