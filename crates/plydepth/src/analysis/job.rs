//! The entries of a whole source, searched or saved.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use plydepth_input::prelude::*;

use super::analyzer::Work;
use crate::parallel::{map_in_order, until_error};
use crate::saved::{Selector, by_game};
use crate::source::copies::SavedCopies;
use crate::source::games::Games;
use crate::source::{Input, Prepared};
use crate::{
    Analyzer, Counts, Error, InputError, Item, Monitor, Progress, Record, Selection, Settings,
    Source,
};
use plydepth_core::analysis::{Found, Planner, PracticalMoveSearch, rework, with_saved_players};
use plydepth_core::record::Entry;
use plydepth_core::task::Task;

const ITEMS_AHEAD: usize = 16;
/// While the input is silent, finished records go out so often.
const TICK: Duration = Duration::from_millis(10);

/// Gives `sink` the entry of each selected position, in order, searched on all threads.
///
/// Saved analysis is not searched again. Its measures, forecasts and book marks follow `settings`
/// where those were set, and a setting that only a new search could meet is an error.
///
/// # Errors
/// If the input cannot be read on, `sink` fails, the job is cancelled, or an external engine lost
/// positions. Everything before that has reached `sink`.
pub fn analyze(
    source: &Source,
    settings: &Settings,
    monitor: &Monitor,
    sink: impl FnMut(Entry) -> Result<(), Error>,
) -> Result<(), Error> {
    let source = &source.prepare(monitor)?;
    match source.read(monitor)? {
        Input::Saved(saved) => {
            rework_all(saved.renumbered(), std::iter::empty(), (source, settings, monitor), sink)
        }
        Input::Games(reader) => {
            let planner = Planner::new(&source.selection, settings.options.book.clone(), false);
            monitor.stage("positions", None);
            count_ahead(source, &planner, monitor, |all| all);
            search_wanted((*reader, planner), settings, monitor, &|_| true, sink)
        }
    }
}

/// Analyses games and positions that are in memory, such as those of a [`Reader`](crate::Reader), and gives
/// `sink` each entry in order.
///
/// # Errors
/// The errors are those of [`analyze`].
pub fn analyze_items(
    items: impl IntoIterator<Item = Result<Item, InputError>>,
    settings: &Settings,
    monitor: &Monitor,
    mut sink: impl FnMut(Entry) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut analyzer = Analyzer::with_monitor(settings.clone(), monitor)?;
    let mut planner = Planner::new(&Selection::default(), settings.options.book.clone(), false);
    let mut totals = Totals::default();
    monitor.stage("positions", None);
    until_error(items.into_iter().map(|item| Ok(item?)), |items| {
        let work = items.flat_map(|item| Work::of(item.into(), &mut planner)).map(Some);
        analyzer.run_work(work, |entry| {
            totals.count(entry.as_ref());
            monitor.step();
            entry.map_or(Ok(()), &mut sink)
        })
    })?;
    totals.require_none_lost()
}

/// Feeds a job that sums records up. `sink` gets each selected saved record once and as it is, or the
/// record of each task that `is_wanted`.
pub fn records(
    input: Input,
    (source, settings, monitor): (&Prepared, &Settings, &Monitor),
    is_wanted: &dyn Fn(&Task) -> bool,
    mut sink: impl FnMut(Record) -> Result<(), Error>,
) -> Result<(), Error> {
    monitor.stage("positions", None);
    match input {
        Input::Saved(saved) => {
            let mut selector = Selector::new(source.selection.clone());
            let mut copies = SavedCopies::default();
            for game in by_game(saved, true) {
                let mut game = monitor.check().and(game)?;
                copies.drop_from(&mut game)?;
                for Entry { record, .. } in game {
                    monitor.step();
                    if selector.admits(&record) {
                        sink(record)?;
                    }
                }
            }
            copies.tell(monitor);
            Ok(())
        }
        Input::Games(reader) => {
            let games = (*reader, Planner::new(&source.selection, None, false));
            search_wanted(games, settings, monitor, is_wanted, |entry| sink(entry.record))
        }
    }
}

/// `done` has the first results, from an earlier run with the same input and settings.
pub fn rework_all(
    saved: impl Iterator<Item = Result<Entry, Error>>,
    done: impl Iterator<Item = Entry>,
    (source, settings, monitor): (&Prepared, &Settings, &Monitor),
    mut sink: impl FnMut(Entry) -> Result<(), Error>,
) -> Result<(), Error> {
    let book = settings.options.book.as_ref();
    let mut selector = Selector::new(source.selection.clone());
    let mut is_first = true;
    monitor.stage("positions", None);
    let games = by_game(saved, book.is_some() || !source.selection.takes_whole_games());
    let selected =
        games.map(|game| monitor.check().and(game).and_then(|game| selector.select(game, book)));
    let observer = monitor.observer();
    let mut done = done.fuse();
    let with_earlier = |entry: Entry| (entry, done.next());
    let work = |practical: &mut PracticalMoveSearch,
                (mut entry, earlier): (Entry, Option<Entry>)| {
        let place = |entry: &Entry| (entry.record.context.place(), entry.record.fen());
        if let Some(earlier) = earlier.filter(|earlier| place(earlier) == place(&entry)) {
            return Ok(earlier);
        }
        rework(&mut entry.record, &settings.options)?;
        let options = with_saved_players(&settings.options, &entry.record)?;
        practical.annotate(&mut entry.record, &options, &observer)?;
        Ok(entry)
    };
    let mut deliver = |entry: Result<Entry, Error>| {
        let entry = entry?;
        if std::mem::take(&mut is_first) {
            monitor.caveats(
                settings
                    .options
                    .forecasting
                    .iter()
                    .flat_map(|forecasting| forecasting.caveats(&entry.record)),
            );
        }
        monitor.step();
        sink(entry)
    };
    until_error(selected, |games| {
        let mut searches: Vec<PracticalMoveSearch> =
            (0..settings.thread_count()).map(|_| PracticalMoveSearch::default()).collect();
        let mut entries = games.flatten().map(with_earlier);
        // Without a search, each record goes out at once, even while a pipe is silent.
        if settings.options.practical {
            map_in_order(&mut searches, entries.map(Some), monitor, work, &mut deliver)
        } else {
            entries.try_for_each(|entry| deliver(work(&mut searches[0], entry)))
        }
    })?;
    if is_first {
        Err(Error::TooLittle(format!("{}: no position is selected", source.name())))
    } else {
        Ok(())
    }
}

fn search_wanted(
    games: (Games, Planner),
    settings: &Settings,
    monitor: &Monitor,
    is_wanted: &dyn Fn(&Task) -> bool,
    mut sink: impl FnMut(Entry) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut analyzer = Analyzer::with_monitor(settings.clone(), monitor)?;
    let choose = |task: Box<Task>| Ok(is_wanted(&task).then_some(Work::Search(task)));
    search(games, &mut analyzer, choose, |entry| entry.map_or(Ok(()), &mut sink))?
        .require_none_lost()
}

/// How many positions a search went through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub all: u64,
    pub failed: u64,
}

impl Totals {
    fn count(&mut self, entry: Option<&Entry>) {
        self.all += 1;
        self.failed += u64::from(entry.is_none());
    }
    pub fn require_none_lost(self) -> Result<(), Error> {
        let Self { all, failed } = self;
        if failed > 0 { Err(Error::PositionsLost { failed, all }) } else { Ok(()) }
    }
}

/// `choose` says what to do about each task, if anything. `sink` gets its entry, or none if an
/// external engine lost it.
pub fn search(
    (reader, mut planner): (Games, Planner),
    analyzer: &mut Analyzer,
    mut choose: impl FnMut(Box<Task>) -> Result<Option<Work>, Error>,
    mut sink: impl FnMut(Option<Entry>) -> Result<(), Error>,
) -> Result<Totals, Error> {
    let monitor = analyzer.monitor.clone();
    let counts = Cell::default();
    let mut totals = Totals::default();
    let take = |entry: Option<Entry>| {
        totals.count(entry.as_ref());
        sink(entry).map(|()| monitor.step())
    };
    let outcome = until_error(read_ahead(reader, &counts)?, |items| {
        // Each item ends in a tick, even one that gives no work.
        let work = items.flat_map(|item| {
            item.map(|item| Work::of(item, &mut planner))
                .into_iter()
                .flatten()
                .map(Some)
                .chain([None])
        });
        let chosen = work.map(|work| match work {
            Some(Work::Search(task)) => choose(task),
            other => Ok(other),
        });
        until_error(chosen, |chosen| analyzer.run_work(chosen, take))
    });
    monitor.report(Progress::Read(counts.get()));
    outcome.map(|()| totals)
}

/// Reads on a thread of its own, and gives `None` at each tick while that waits for a pipe.
fn read_ahead(
    mut reader: Games,
    counts: &Cell<Counts>,
) -> Result<impl Iterator<Item = Result<Option<Found>, Error>>, Error> {
    let (sender, items) = mpsc::sync_channel(ITEMS_AHEAD);
    let read = move || {
        let mut goes_on = true;
        while goes_on {
            let item = reader.next();
            goes_on = item.is_some() & sender.send((item, reader.counts())).is_ok();
        }
    };
    std::thread::Builder::new().spawn(read).map_err(Error::Resources)?;
    Ok(std::iter::from_fn(move || match items.recv_timeout(TICK) {
        Ok((item, so_far)) => {
            counts.set(so_far);
            Some(item?.map(Some))
        }
        Err(RecvTimeoutError::Timeout) => Some(Ok(None)),
        Err(RecvTimeoutError::Disconnected) => Some(Err(Error::Stopped)),
    }))
}

/// Reports `share` of all tasks as the total, from a second reading in the background.
pub fn count_ahead(
    source: &Prepared,
    planner: &Planner,
    monitor: &Monitor,
    share: impl FnOnce(u64) -> u64 + Send + 'static,
) {
    let Some(reader) = source.reread().filter(|_| monitor.counts_ahead) else { return };
    let mut planner = planner.clone();
    let monitor = monitor.clone();
    // A progress bar is no reason to fail.
    let _ = std::thread::Builder::new().spawn(move || {
        let items = reader.flatten().take_while(|_| !monitor.is_cancelled());
        monitor.report(Progress::Total(share(
            items.flat_map(|item| planner.tasks(item)).count() as u64
        )));
    });
}
