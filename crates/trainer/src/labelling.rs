//! From games to parts of labelled positions. A part depends only on the games and its own number.

use std::path::{Path, PathBuf};

use plydepth_engine::nnue::kernel::{InstructionSet, Kernel};
use plydepth_engine::nnue::{Evaluator, Network};
use plydepth_engine::search::AllMoves;
use plydepth_engine::with_kernel;
use plydepth_input::prelude::*;
use plydepth_input::{Item, Reader, Warning};
use rayon::iter::{ParallelBridge, ParallelIterator};
use shakmaty::Move;

use crate::Error;
use crate::sample::Sample;
use crate::store::{self, Split, TEST_PARTS};
use crate::teacher::Teacher;
use crate::walk::Walker;

/// So many parts cover every game once; further parts take other walks from the same games.
const PARTS_PER_PASS: usize = 100;

/// Rankings turn on small differences near a level value. Past this value a position's chance to be
/// kept falls with the square, down to one in so many.
const LOPSIDED: u32 = 160;
const KEEP_LOPSIDED_EVERY: u32 = 8;
const LARGEST_LABEL: i32 = 3000;

/// The moves of games from the standard start.
#[derive(Default)]
pub struct Games {
    pub train: Vec<Vec<Move>>,
    pub test: Vec<Vec<Move>>,
}

impl Games {
    /// # Errors
    /// If a file cannot be read.
    pub fn read(files: &[PathBuf], warn: impl Fn(&Warning)) -> Result<Self, Error> {
        let mut games = Self::default();
        for item in Reader::open(files) {
            match item? {
                Item::Game(game)
                    if ["FEN", "Variant"].iter().all(|tag| game.tags().get(tag).is_none()) =>
                {
                    if game.tags().is_held_out() { &mut games.test } else { &mut games.train }
                        .push(game.moves().to_vec());
                }
                Item::Warning(warning) => warn(&warning),
                _ => {}
            }
        }
        Ok(games)
    }

    /// Writes the held-out parts and the first `parts` training parts, except those that exist.
    ///
    /// # Errors
    /// If a part cannot be written.
    pub fn label(
        &self,
        teacher: &Teacher,
        parts: usize,
        folder: &Path,
        on_part: impl Fn(&Path) + Sync,
    ) -> Result<(), Error> {
        std::fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let test = (0..TEST_PARTS).map(|part| (Split::Test, &self.test, part));
        let train = (0..parts).map(|part| (Split::Train, &self.train, part));
        test.chain(train).par_bridge().try_for_each(|(split, games, part)| {
            let path = store::part_path(folder, split, part);
            if !path.exists() {
                let share = games.iter().skip(part % PARTS_PER_PASS).step_by(PARTS_PER_PASS);
                let samples =
                    label_around(share, teacher, part as u64).map_err(Error::at(&path))?;
                store::write_file(&path, bytemuck::cast_slice(&samples))?;
                on_part(&path);
            }
            Ok(())
        })
    }
}

fn label_around<'a>(
    games: impl Iterator<Item = &'a Vec<Move>>,
    teacher: &Teacher,
    seed: u64,
) -> std::io::Result<Vec<Sample>> {
    let (instructions, rng) = (InstructionSet::best(), fastrand::Rng::with_seed(seed));
    let mut walker = Walker { search: AllMoves::new(&Network::embedded(), instructions)?, rng };
    let mut evaluator = Evaluator::new(Network::embedded(), 0);
    let (mut cache, mut samples) = (teacher.new_cache(), Vec::new());
    for game in games {
        for board in walker.around(game) {
            // Our own value decides, since a choice by the label would bias the labels.
            let own = with_kernel!(instructions, |kernel| evaluator.reset(kernel, &board));
            let square = own.unsigned_abs().saturating_pow(2);
            let odds = square.clamp(1, KEEP_LOPSIDED_EVERY * LOPSIDED.pow(2));
            if walker.rng.u32(..odds) >= LOPSIDED.pow(2) {
                continue;
            }
            for board in [&board].into_iter().chain(&walker.neighbours(&board)) {
                let value = with_kernel!(instructions, |kernel| kernel.enter(
                    #[inline(always)]
                    || teacher.value(kernel, board, &mut cache)
                ));
                samples.push(Sample::new(board, value.clamp(-LARGEST_LABEL, LARGEST_LABEL) as i16));
            }
        }
    }
    Ok(samples)
}
