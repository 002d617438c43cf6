//! The entries of a whole source, searched or saved.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use plydepth_input::prelude::*;

use super::analyzer::Work;
use super::entry::Entry;
use super::saved::{Selector, by_game};
use super::task::{Planner, Task};
use crate::parallel::{map_in_order, until_error};
use crate::review::practical::Prober;
use crate::source::copies::SavedCopies;
use crate::source::games::{Found, Games};
use crate::source::{Input, Prepared};
use crate::{Analyzer, Counts, Error, Event, Monitor, Notice, Progress, Record, Settings, Source};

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
            rework(saved.renumbered(), std::iter::empty(), (source, settings, monitor), sink)
        }
        Input::Games(reader) => {
            let planner = Planner::new(&source.selection, settings.book.clone(), false);
            monitor.stage("positions", None);
            count_ahead(source, &planner, monitor, |all| all);
            search_wanted((*reader, planner), settings, monitor, &|_| true, sink)
        }
    }
}

/// For jobs that sum records up: each selected saved record as it is and once, or that of each task that
/// `is_wanted`.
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
pub fn rework(
    saved: impl Iterator<Item = Result<Entry, Error>>,
    done: impl Iterator<Item = Entry>,
    (source, settings, monitor): (&Prepared, &Settings, &Monitor),
    mut sink: impl FnMut(Entry) -> Result<(), Error>,
) -> Result<(), Error> {
    let (book, mut selector, mut is_first) =
        (settings.book.as_deref(), Selector::new(source.selection.clone()), true);
    monitor.stage("positions", None);
    let games = by_game(saved, book.is_some() || !source.selection.takes_whole_games());
    let selected =
        games.map(|game| monitor.check().and(game).and_then(|game| selector.select(game, book)));
    let mut done = done.fuse();
    let with_earlier = |entry: Entry| (entry, done.next());
    let work = |prober: &mut Prober, (mut entry, earlier): (Entry, Option<Entry>)| {
        let place = |entry: &Entry| (entry.record.game, entry.record.ply, entry.record.fen.clone());
        if let Some(earlier) = earlier.filter(|earlier| place(earlier) == place(&entry)) {
            return Ok(earlier);
        }
        settings.rework(&mut entry.record)?;
        let settings = settings.with_saved_players(&entry.record)?;
        prober.annotate(&mut entry.record, &settings, monitor).map(|()| entry)
    };
    let mut deliver = |entry: Result<Entry, Error>| {
        let entry = entry?;
        if std::mem::take(&mut is_first) {
            monitor.caveats(settings.forecasting.iter().flat_map(|own| own.caveats(&entry.record)));
        }
        monitor.step();
        sink(entry)
    };
    until_error(selected, |games| {
        let mut probers: Vec<Prober> =
            (0..settings.thread_count()).map(|_| Prober::default()).collect();
        let mut entries = games.flatten().map(with_earlier);
        // Without a search, each record goes out at once, even while a pipe is silent.
        if settings.practical {
            map_in_order(&mut probers, entries.map(Some), monitor, work, &mut deliver)
        } else {
            entries.try_for_each(|entry| deliver(work(&mut probers[0], entry)))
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
    let (monitor, counts, mut totals) =
        (analyzer.monitor.clone(), Cell::default(), Totals::default());
    let mut pass = |entry| {
        totals.all += 1;
        sink(entry).map(|()| monitor.step())
    };
    let take = |event, game_text| {
        match event {
            Event::Warning(warning) => monitor.notice(Notice::Input(warning)),
            Event::Restarted(fault) => monitor.notice(Notice::Restarted(fault)),
            Event::Failed(fault) => {
                monitor.notice(Notice::Lost(fault));
                totals.failed += 1;
                pass(None)?;
            }
            Event::Record(record) => pass(Some(Entry { game_text, ..(*record).into() }))?,
        }
        Ok::<(), Error>(())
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
    let (mut planner, monitor) = (planner.clone(), monitor.clone());
    // A progress bar is no reason to fail.
    let _ = std::thread::Builder::new().spawn(move || {
        let items = reader.flatten().take_while(|_| !monitor.is_cancelled());
        monitor.report(Progress::Total(share(
            items.flat_map(|item| planner.tasks(item)).count() as u64
        )));
    });
}
