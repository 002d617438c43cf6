//! From games to parts of labelled positions. A part depends only on the games and its own number.

use std::path::{Path, PathBuf};

use plydepth_input::prelude::*;
use plydepth_input::{Item, Reader, Warning};
use rayon::iter::{ParallelBridge, ParallelIterator};
use shakmaty::Move;

use crate::store::{self, Split, TEST_PARTS};
use crate::teacher::Teacher;
use crate::{Error, walk};

/// So many parts cover every game once; further parts take other walks from the same games.
const PARTS_PER_PASS: usize = 100;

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
    /// If the teacher fails or a part cannot be written.
    pub fn label(
        &self,
        teacher: &Path,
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
                let mut rng = fastrand::Rng::with_seed(part as u64);
                let labelled = Teacher::start(teacher)
                    .and_then(|mut teacher| walk::label_around(share, &mut teacher, &mut rng));
                store::write_file(
                    &path,
                    bytemuck::cast_slice(&labelled.map_err(Error::at(teacher))?),
                )?;
                on_part(&path);
            }
            Ok(())
        })
    }
}
