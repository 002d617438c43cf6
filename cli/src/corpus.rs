//! The arguments of the commands that take either games or saved analysis.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plydepth::internal::{Planner, Saved, Task};
use plydepth::{Model, Pool, Record, Settings, Tags};
use plydepth_runs::{Corpus, Journal};
use plydepth_study::{Choices, Exclusions, HoldOut, Screen, read_responses};
use shakmaty::Color;

use crate::console::{self, Progress};
use crate::input::{InputArgs, PositionArgs, say_counts};
use crate::options::{EngineArgs, SearchArgs, ThreadArgs, UnitArgs};

#[derive(clap::Args)]
#[command(next_help_heading = "Searching, unless the input is saved analysis")]
pub struct CorpusArgs {
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub positions: PositionArgs,
}

impl CorpusArgs {
    /// Every file that is read.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        Ok([self.input.expanded()?, self.search.files()].concat())
    }

    /// Blind, since every such command asks whether the move played could be foreseen.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.engine.apply(self.threads.apply(self.search.settings()?)).blind(true))
    }

    pub fn each(
        &self,
        settings: Settings,
        journal: Option<Journal>,
        is_wanted: &dyn Fn(&Task) -> bool,
        sink: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let (files, progress) = (self.input.expanded()?, Progress::new("positions"));
        let planner =
            Planner { selection: self.positions.selection(&self.input), ..Planner::default() };
        let (mut reader, is_saved) = (self.input.reader(&files), Saved::is_in(&files[0]));
        progress.stop_cleanly(journal.is_some() && !is_saved)?;
        let tell = &|step: plydepth_runs::Step| progress.step(step);
        let outcome =
            Corpus { files: &files, reader: &mut reader, planner, settings, journal, tell }
                .each(is_wanted, sink);
        progress.finish();
        if !is_saved {
            say_counts(reader.counts());
        }
        outcome
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Leaving out")]
pub struct ExclusionArgs {
    /// The first so many moves of each side
    #[arg(long, value_name = "N", default_value_t = 8)]
    skip_moves: u32,
    /// Positions whose best move is worth more than this either way, in centipawns
    #[arg(long, value_name = "CP", default_value_t = 300)]
    max_advantage: u32,
    /// Keep positions that the game has been in before
    #[arg(long)]
    keep_repetitions: bool,
    /// Count games of different time controls together
    #[arg(long)]
    pub pool_time_controls: bool,
}

impl ExclusionArgs {
    pub fn exclusions(&self) -> Exclusions {
        Exclusions {
            opening_moves: self.skip_moves,
            keeps_repetitions: self.keep_repetitions,
            largest_advantage: self.max_advantage,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Tests other than chess")]
pub struct ChoiceArgs {
    /// CSV of person, item, choice and perhaps rating; FILE is then the items' tables
    #[arg(long, value_name = "CSV")]
    pub responses: Option<PathBuf>,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    exclusions: ExclusionArgs,
    #[command(flatten)]
    pub corpus: CorpusArgs,
}

/// What choices are gathered for.
pub enum Purpose {
    Fitting(HoldOut),
    /// With this model, or the embedded one of the games' pool.
    Judging(Option<Model>),
}

impl ChoiceArgs {
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        Ok([&self.corpus.files()?, self.responses.as_slice()].concat())
    }

    /// Says what was left out, and warns of what does not suit the model.
    pub fn gather(&self, purpose: Purpose, pool: Option<Pool>) -> Result<Choices> {
        let choices = match &self.responses {
            Some(responses) => self.of_responses(responses, purpose)?,
            None => self.of_games(purpose, pool)?,
        };
        choices.caveats().iter().for_each(|caveat| console::warn(caveat));
        Ok(choices)
    }

    fn of_responses(&self, responses: &Path, purpose: Purpose) -> Result<Choices> {
        let files = &self.corpus.input.files;
        ensure!(files.len() == 1, "--responses takes one file of tables, not {}", files.len());
        ensure!(
            !matches!(purpose, Purpose::Judging(None)),
            "--responses needs a --model that was fitted to such a test"
        );
        let (model, hold_out) = match purpose {
            Purpose::Fitting(hold_out) => (None, hold_out),
            Purpose::Judging(model) => (model, HoldOut::Nothing),
        };
        Ok(read_responses((&files[0], self.unit.unit), responses, model, hold_out)?)
    }

    fn of_games(&self, purpose: Purpose, pool: Option<Pool>) -> Result<Choices> {
        let (is_fitting, model) = match purpose {
            Purpose::Fitting(_) => (true, None),
            Purpose::Judging(model) => (false, model),
        };
        let filter = self.corpus.input.filter();
        let wants = |tags: &Tags, mover: Color| {
            let is_wanted = if is_fitting {
                tags.rating(mover).is_some()
            } else {
                filter.is_named(tags, mover)
            };
            is_wanted && pool.is_none_or(|pool| pool == Pool::of(tags))
        };
        let unwanted = if is_fitting {
            "unrated or of another pool"
        } else {
            "of other players or another pool"
        };
        let (screen, mut choices) =
            (Screen::new(self.exclusions.exclusions(), &wants, unwanted), Choices::new(model));
        self.corpus.each(
            self.corpus.settings()?,
            None,
            &|task| screen.may_admit(task),
            |record| {
                if screen.admits(&record)? {
                    choices.add(&record, !is_fitting, self.exclusions.pool_time_controls)?;
                }
                Ok(())
            },
        )?;
        screen.require_any()?;
        console::say(&screen.summary());
        Ok(choices)
    }
}
