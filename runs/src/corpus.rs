//! Records for the commands that take either games or saved analysis.

use std::path::{Path, PathBuf};

use plydepth::internal::{Planner, Saved, Task, until_error};
use plydepth::{Analyzer, Event, Reader, Record, Settings, Warning};
use plydepth_report::Layout;

use crate::{Error, Run, Step};

pub struct Corpus<'a> {
    pub files: &'a [PathBuf],
    /// Of those files; unused if they are saved analysis.
    pub reader: &'a mut Reader,
    pub planner: Planner,
    pub settings: Settings,
    /// Where the analysis of games is saved on its way.
    pub journal: Option<Journal<'a>>,
    pub tell: &'a dyn Fn(Step),
}

pub struct Journal<'a> {
    pub path: &'a Path,
    pub resume: bool,
    /// As [`Run::choices`].
    pub choices: Vec<(&'static str, String)>,
}

impl Corpus<'_> {
    /// Gives `sink` every selected record that is saved, or that of each task that `is_wanted`.
    ///
    /// # Errors
    /// If the input, the search or `sink` fails, or the input is of both kinds.
    pub fn each<E: From<Error> + From<plydepth::Error>>(
        self,
        is_wanted: &dyn Fn(&Task) -> bool,
        mut sink: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { files, reader, mut planner, settings, journal, tell } = self;
        let (saved, games): (Vec<_>, Vec<_>) = files.iter().partition(|file| Saved::is_in(file));
        if let Some((saved, games)) = saved.first().zip(games.first()) {
            return Err(Error::Mixed { saved: (*saved).clone(), games: (*games).clone() }.into());
        }
        if games.is_empty() {
            let selection = planner.selection;
            let mut take = |record| if selection.admits(&record) { sink(record) } else { Ok(()) };
            return files.iter().try_for_each(|file| read(file, &mut take));
        }
        let mut analyzer = Analyzer::new(settings)?;
        if let Some(Journal { path, resume, choices }) = journal {
            let (output, layout) = (Some(path), Layout::Jsonl);
            let run =
                Run { inputs: files, output, layout, resume, shard: None, choices, is_wanted };
            let totals = run.execute(&mut analyzer, (reader, planner.clone()), tell)?;
            if totals.was_finished {
                // The caller counts what it is asked about, so it is asked even now.
                reader.flatten().flat_map(|item| planner.tasks(item)).flatten().for_each(|task| {
                    is_wanted(&task);
                });
            }
            return if totals.written > 0 || totals.was_finished {
                read(path, &mut sink)
            } else {
                Ok(())
            };
        }
        let is_passed = |task: &Result<Task, Warning>| task.as_ref().map_or(true, is_wanted);
        until_error(reader, |items| {
            let tasks = items.flat_map(|item| planner.tasks(item)).filter(is_passed);
            analyzer.run_tasks(tasks, |event| {
                if let Event::Record(record) = event {
                    tell(Step::Position(&mut || ()));
                    return sink(*record);
                }
                tell(Step::Event(event));
                Ok(())
            })
        })
    }
}

fn read<E: From<plydepth::Error>>(
    file: &Path,
    sink: &mut impl FnMut(Record) -> Result<(), E>,
) -> Result<(), E> {
    Saved::open(file)?.try_for_each(|record| sink(record?))
}
