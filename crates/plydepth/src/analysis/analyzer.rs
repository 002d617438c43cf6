use super::entry::Entry;
use super::searcher::{DepthSink, Searcher};
use super::task::{Planner, Task};
use crate::parallel::{map_in_order, until_error};
use crate::source::games::Found;
use crate::{Error, InputError, Item, Monitor, Position, Record, Selection, Settings, Warning};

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

/// What the threads are given. All of it comes back in order.
pub enum Work {
    Search(Box<Task>),
    /// From an earlier run.
    Known(Box<Entry>),
    Warn(Warning),
}

/// Searches and measures positions. Keep one for many, since it holds the search's memory.
pub struct Analyzer {
    pub(crate) settings: Settings,
    pub(crate) monitor: Monitor,
    searchers: Vec<Searcher>,
}

impl Analyzer {
    /// # Errors
    /// If there is no memory, or an external engine does not start.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        Self::with_monitor(settings, &Monitor::default())
    }

    /// As [`Self::new`]. The monitor can cancel its searches, and hears if the model of a forecast
    /// was fitted to other tables.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn with_monitor(settings: Settings, monitor: &Monitor) -> Result<Self, Error> {
        let searchers = vec![Searcher::new(&settings, monitor)?];
        monitor.caveats(searchers[0].caveat());
        let mut analyzer = Self { settings, monitor: monitor.clone(), searchers };
        if let Some(forecasting) = analyzer.settings.forecasting.clone() {
            monitor.caveats(forecasting.caveats(&analyzer.blank_record()?));
        }
        Ok(analyzer)
    }

    /// Analyses one position. A long search uses up to four of the threads, which changes no value.
    ///
    /// # Errors
    /// If an external engine fails, or the listed depth weights are too few.
    pub fn position(&mut self, position: &Position) -> Result<Record, Error> {
        self.search(position, None)
    }

    /// As [`Self::position`], and gives `on_depth` the record so far after each depth: its table and
    /// measures, without a best line or a forecast.
    ///
    /// ```
    /// use plydepth::{Analyzer, Depth, Position, Settings};
    ///
    /// let (mut analyzer, mut depths) = (Analyzer::new(Settings::default().depth(Depth::new(3)?))?, Vec::new());
    /// analyzer.position_by_depth(&Position::default(), |so_far| depths.push(so_far.depth.get()))?;
    /// assert_eq!(depths, [1, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::position`].
    pub fn position_by_depth(
        &mut self,
        position: &Position,
        mut on_depth: impl FnMut(&Record),
    ) -> Result<Record, Error> {
        self.search(position, Some(&mut on_depth))
    }

    fn search(&mut self, position: &Position, on_depth: DepthSink) -> Result<Record, Error> {
        self.searchers[0].set_threads(self.settings.thread_count());
        self.searchers[0].analyse_by_depth(&Task::of(position.clone()), on_depth)
    }

    /// That of a stalemate, which shows what every record of this analyzer has and takes no search.
    pub(crate) fn blank_record(&mut self) -> Result<Record, Error> {
        self.position(&Position::from_fen("7k/5Q2/6K1/8/8/8/8/8 b - -")?)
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
        mut sink: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut planner = Planner::new(&Selection::default(), self.settings.book.clone(), false);
        until_error(input.into_iter().map(|item| Ok(item?)), |items| {
            let work = items.flat_map(|item| Work::of(item.into(), &mut planner)).map(Some);
            self.run_work(work, |event, _| sink(event))
        })
    }

    /// A record comes with its entry's game text.
    pub(crate) fn run_work<E: From<Error>>(
        &mut self,
        work: impl Iterator<Item = Option<Work>>,
        mut sink: impl FnMut(Event, Option<String>) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.searchers.len() < self.settings.thread_count() {
            self.searchers.push(Searcher::new(&self.settings, &self.monitor)?);
        }
        self.searchers[0].set_threads(1);
        let mut failures = 0;
        map_in_order(&mut self.searchers, work, &self.monitor, perform, |(events, game_text)| {
            for event in events {
                failures = match event {
                    Event::Failed(Error::EngineAt { .. })
                        if failures + 1 < MOST_FAILURES_IN_A_ROW =>
                    {
                        failures + 1
                    }
                    Event::Failed(error) => return Err(error.into()),
                    Event::Record(_) => 0,
                    _ => failures,
                };
                sink(event, game_text.clone())?;
            }
            Ok::<(), E>(())
        })
    }
}

impl Work {
    pub fn of(found: Found, planner: &mut Planner) -> Box<dyn Iterator<Item = Self>> {
        match found.item {
            Item::Warning(warning) => Box::new(std::iter::once(Self::Warn(warning))),
            _ => Box::new(planner.tasks(found).map(|task| Self::Search(task.into()))),
        }
    }
}

fn perform(searcher: &mut Searcher, work: Work) -> (Vec<Event>, Option<String>) {
    let ending = |result: Result<Record, Error>| {
        result.map_or_else(Event::Failed, |record| Event::Record(record.into()))
    };
    match work {
        Work::Warn(warning) => (vec![Event::Warning(warning)], None),
        Work::Known(entry) => (vec![ending(Ok(entry.record))], entry.game_text),
        Work::Search(task) => match searcher.analyse(&task) {
            Err(fault @ Error::EngineAt { .. }) => {
                (vec![Event::Restarted(fault), ending(searcher.analyse(&task))], task.game_text)
            }
            result => (vec![ending(result)], task.game_text),
        },
    }
}
