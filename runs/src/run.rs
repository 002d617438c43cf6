//! One `analyze`, from what is read to what is written.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use plydepth::internal::{Planner, Task, until_error};
use plydepth::{Analyzer, Event, Reader, Record, Warning};
use plydepth_report::Layout;
use serde_json::json;

use crate::manifest::Stamp;
use crate::shard::{Census, Marker};
use crate::store::{Earlier, Store};
use crate::{Error, Shard};

pub struct Run<'a> {
    pub inputs: &'a [PathBuf],
    /// None for standard output.
    pub output: Option<&'a Path>,
    pub layout: Layout,
    pub resume: bool,
    pub shard: Option<Shard>,
    /// Whatever else decides which positions are read, by name.
    pub choices: Vec<(&'static str, String)>,
    /// Asked about each position that the planner gives.
    pub is_wanted: &'a dyn Fn(&Task) -> bool,
}

/// What a run tells as it goes.
pub enum Step<'a> {
    /// Another run has the output, and this one waits for it.
    Waiting,
    /// Called around each write, which it must let happen.
    Position(&'a mut dyn FnMut()),
    Event(Event),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub written: u64,
    pub failed: u64,
    /// An earlier run had finished the output.
    pub was_finished: bool,
    /// Every position is another shard's.
    pub was_idle: bool,
}

struct Sink<'a> {
    store: Store,
    marker: Option<Marker>,
    totals: Totals,
    tell: &'a dyn Fn(Step),
}

impl Run<'_> {
    /// # Errors
    /// If the input, the search or the output fails, or the output cannot be resumed.
    pub fn execute(
        &self,
        analyzer: &mut Analyzer,
        (reader, mut planner): (&mut Reader, Planner),
        tell: &dyn Fn(Step),
    ) -> Result<Totals, Error> {
        let stamp = Stamp::of(&analyzer.blank_record()?);
        let layout = if self.shard.is_some() { Layout::Jsonl } else { self.layout };
        let purpose = (self.settings(stamp.clone()), self.inputs);
        let mut store = Store::open(self.output, layout, purpose, || tell(Step::Waiting))?;
        let earlier = self.resume.then(|| store.resume(self.name())).transpose()?;
        if matches!(earlier, Some(Earlier::Finished)) {
            return Ok(Totals { was_finished: true, ..Totals::default() });
        }
        let marker = self.shard.map(|shard| Marker::new(shard, self.layout));
        let (mut sink, census) = (
            Sink { store, marker, totals: Totals::default(), tell },
            RefCell::new(Census::default()),
        );
        let is_ours = |task: &Result<Task, Warning>| {
            let Ok(task) = task else { return true };
            (self.is_wanted)(task)
                && self.shard.is_none_or(|shard| shard.takes(&mut census.borrow_mut(), task))
        };
        planner.keeps_text = self.layout == Layout::Pgn;
        let outcome = until_error(reader, |items| {
            let mut tasks = items.flat_map(|item| planner.tasks(item)).filter(is_ours);
            if let Some(Earlier::Records(saved, is_sure)) = earlier {
                self.replay(saved, (&stamp, is_sure), &mut tasks, &mut sink)?;
            }
            analyzer.run_tasks(tasks, |event| sink.take(event))
        });
        match outcome {
            Err(error @ Error::Analysis(_)) => {
                sink.store.salvage().map_err(Error::from).and(Err(error))
            }
            outcome => outcome.and_then(|()| sink.finish(census.take())),
        }
    }

    fn name(&self) -> &Path {
        self.output.unwrap_or(Path::new("standard output"))
    }

    fn settings(&self, mut stamp: Stamp) -> Stamp {
        stamp.0.insert("format".to_owned(), json!(self.layout.name()));
        stamp.0.insert("shard".to_owned(), json!(self.shard.map(|shard| shard.to_string())));
        stamp.0.extend(self.choices.iter().map(|(name, value)| ((*name).to_owned(), json!(value))));
        stamp
    }

    /// Takes the tasks that have saved records, without searching.
    fn replay(
        &self,
        saved: impl Iterator<Item = Record>,
        (stamp, is_sure): (&Stamp, bool),
        tasks: &mut impl Iterator<Item = Result<Task, Warning>>,
        sink: &mut Sink,
    ) -> Result<(), Error> {
        let refusal = |reason| Error::CannotResume { file: self.name().to_owned(), reason };
        for mut record in saved {
            if let Some(difference) = Stamp::of(&record).difference(stamp) {
                return Err(refusal(format!("it was written with {difference}")));
            }
            loop {
                match tasks.next() {
                    Some(Err(warning)) => sink.take(Event::Warning(warning))?,
                    Some(Ok(task)) if task.is_done_by(&record) => break,
                    // Only an external engine fails on a position, which leaves it out.
                    Some(Ok(_)) if is_sure && record.net.is_none() => sink.pass(None)?,
                    _ => {
                        let number = sink.totals.written + 1;
                        return Err(refusal(format!(
                            "the input or its selection has changed, at position {number}"
                        )));
                    }
                }
            }
            record.shard = None;
            sink.pass(Some(record))?;
        }
        Ok(())
    }
}

impl Sink<'_> {
    fn take(&mut self, event: Event) -> Result<(), Error> {
        if let Event::Record(record) = event {
            return self.pass(Some(*record));
        }
        let has_failed = matches!(event, Event::Failed(_));
        (self.tell)(Step::Event(event));
        if has_failed { self.pass(None) } else { Ok(()) }
    }

    /// A position's record, or none if it failed.
    fn pass(&mut self, record: Option<Record>) -> Result<(), Error> {
        *(if record.is_some() { &mut self.totals.written } else { &mut self.totals.failed }) += 1;
        let due = match &mut self.marker {
            Some(marker) => marker.pass(record),
            None => record,
        };
        let mut outcome = Ok(());
        (self.tell)(Step::Position(&mut || {
            outcome = due.iter().try_for_each(|due| self.store.write(due));
        }));
        Ok(outcome?)
    }

    fn finish(mut self, census: Census) -> Result<Totals, Error> {
        self.totals.was_idle = self.totals.written == 0 && census.positions > 0;
        if let Some(last) = self.marker.as_mut().and_then(|marker| marker.last(census)) {
            self.store.write(&last)?;
        }
        if self.totals.written > 0 || self.totals.was_idle {
            self.store.finish(self.totals.failed == 0)?;
        }
        Ok(self.totals)
    }
}
