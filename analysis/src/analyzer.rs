use plydepth_input::{InputError, Item, Position, Warning};

use crate::ordered::map_in_order;
use crate::source::Source;
use crate::task::Task;
use crate::{Error, Record, Settings};

/// An external engine that fails on so many positions in a row is given up.
const MOST_FAILURES_IN_A_ROW: usize = 3;

/// What [`Analyzer::run`] reports, in the order of the input.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A position is done.
    Record(Box<Record>),
    /// A fault in the input.
    Warning(Warning),
    /// An external engine failed, and was restarted to try the position again.
    Restarted(Error),
    /// It failed again, so the position has no record.
    Failed(Error),
}

/// Searches and measures positions. Keep one for many, since it holds the search's memory.
pub struct Analyzer {
    settings: Settings,
    sources: Vec<Source>,
}

impl Analyzer {
    /// # Errors
    /// If there is no memory, or an external engine does not start.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        Ok(Self { sources: vec![Source::new(&settings)?], settings })
    }

    /// Analyses one position on the calling thread.
    ///
    /// # Errors
    /// If an external engine fails, or the listed depth weights are too few.
    pub fn position(&mut self, position: &Position) -> Result<Record, Error> {
        self.sources[0].analyse(&Task { position: position.clone(), ..Task::default() })
    }

    /// That of a position with no move, which shows the settings and takes no search.
    #[doc(hidden)]
    #[allow(clippy::missing_panics_doc, reason = "the FEN is legal")]
    pub fn blank_record(&mut self) -> Result<Record, Error> {
        self.position(&Position::from_fen("7k/5Q2/6K1/8/8/8/8/8 b - -").expect("a stalemate"))
    }

    /// Each way in which the model of the forecasts was fitted to something else.
    #[doc(hidden)]
    pub fn caveats(&mut self) -> Result<Vec<String>, Error> {
        let Some(forecasting) = self.settings.forecasting.clone() else { return Ok(Vec::new()) };
        Ok(forecasting.caveats(&self.blank_record()?))
    }

    /// Analyses the position before each move of each game, and each listed position, on all threads.
    ///
    /// ```
    /// use plydepth::{Analyzer, Depth, Event, Reader, Settings};
    ///
    /// let games = Reader::from_bytes("example", "1. f3 e5 2. g4 Qh4# 0-1".as_bytes())?;
    /// let mut losses = Vec::new();
    /// Analyzer::new(Settings::default().depth(Depth::new(4)?))?.run(games, |event| {
    ///     if let Event::Record(record) = event {
    ///         losses.extend(record.played_move().map(|played| played.loss));
    ///     }
    ///     Ok::<(), plydepth::Error>(())
    /// })?;
    /// assert!(losses[2] > 1.0 && losses[3] == 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input cannot be read on, an external engine fails on three positions in a row, or
    /// `sink` fails. Everything before that has reached `sink`.
    pub fn run<E: From<Error>>(
        &mut self,
        input: impl IntoIterator<Item = Result<Item, InputError>>,
        sink: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut planner = self.settings.planner();
        until_error(input, |items| self.run_tasks(items.flat_map(|item| planner.tasks(item)), sink))
    }

    /// As [`Self::run`], for chosen positions.
    #[doc(hidden)]
    pub fn run_tasks<E: From<Error>>(
        &mut self,
        tasks: impl Iterator<Item = Result<Task, Warning>>,
        mut sink: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.sources.len() < self.settings.thread_count() {
            self.sources.push(Source::new(&self.settings)?);
        }
        let mut failures = 0;
        map_in_order(&mut self.sources, tasks, events_of, |events| {
            for event in events {
                failures = match event {
                    Event::Failed(error @ (Error::Measures(_) | Error::Stopped)) => {
                        return Err(error.into());
                    }
                    Event::Failed(error) if failures + 1 == MOST_FAILURES_IN_A_ROW => {
                        return Err(error.into());
                    }
                    Event::Failed(_) => failures + 1,
                    Event::Record(_) => 0,
                    _ => failures,
                };
                sink(event)?;
            }
            Ok::<(), E>(())
        })
    }
}

/// Lets `work` finish with the items before the input's first error, and only then gives that.
///
/// # Errors
/// That of `work`, or else that of the input.
pub fn until_error<T, E: From<Error>>(
    input: impl IntoIterator<Item = Result<Item, InputError>>,
    work: impl FnOnce(&mut dyn Iterator<Item = Item>) -> Result<T, E>,
) -> Result<T, E> {
    let mut input_error = None;
    let keep_error = |item: Result<_, _>| item.map_err(|error| input_error = Some(error)).ok();
    let done = work(&mut input.into_iter().map_while(keep_error).fuse())?;
    input_error.map_or(Ok(done), |error| Err(Error::from(error).into()))
}

fn events_of(source: &mut Source, task: Result<Task, Warning>) -> Vec<Event> {
    let ending = |result: Result<Record, Error>| {
        result.map_or_else(Event::Failed, |record| Event::Record(record.into()))
    };
    match task.map(|task| (source.analyse(&task), task)) {
        Err(warning) => vec![Event::Warning(warning)],
        Ok((Err(fault @ Error::EngineAt { .. }), task)) => {
            vec![Event::Restarted(fault), ending(source.analyse(&task))]
        }
        Ok((result, _)) => vec![ending(result)],
    }
}
