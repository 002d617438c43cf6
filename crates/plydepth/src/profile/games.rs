//! Gathers one player's games, with the record of each of their moves.

use std::collections::HashMap;
use std::path::Path;

use plydepth_input::prelude::*;
use shakmaty::{Color, Position as _};

use super::journal::Journal;
use crate::analysis::analyzer::Work;
use crate::saved::{Saved, Selector, by_game};
use crate::source::copies::SavedCopies;
use crate::source::games::Games;
use crate::source::{Input, Prepared};
use crate::{Analyzer, Error, Item, Monitor, Notice, Settings, Tags};
use plydepth_core::analysis::{Found, Planner};
use plydepth_core::profile::PlayedGame;
use plydepth_core::record::{Entry, fragments, game_of};

/// All records are of one search, and none has seen the move played.
pub fn gather(
    source: &Prepared,
    settings: &Settings,
    journal: Option<&Path>,
    monitor: &Monitor,
) -> Result<Vec<PlayedGame>, Error> {
    monitor.stage("games", None);
    let games = match source.read(monitor)? {
        Input::Games(games) => *games,
        Input::Saved(saved) => {
            match of_saved(saved.ahead(settings.thread_count()), source, monitor) {
                Err(Error::MixedMethods(..) | Error::SeenMoves(_)) => {
                    let caveat = "saved tables of another search are searched again";
                    monitor.caveats([caveat.to_owned()]);
                    source.read_as_games(monitor)?
                }
                games => return games,
            }
        }
    };
    search(games, source, settings, journal, monitor)
}

fn sides<'a>(source: &'a Prepared, tags: &'a Tags) -> impl Iterator<Item = Color> + 'a {
    Color::ALL.into_iter().filter(|&side| source.selection.is_named(tags, side))
}

fn of_saved(saved: Saved, source: &Prepared, monitor: &Monitor) -> Result<Vec<PlayedGame>, Error> {
    let mut selector = Selector::new(source.selection.clone());
    let mut copies = SavedCopies::default();
    let mut games: Vec<PlayedGame> = Vec::new();
    let mut places = HashMap::new();
    let mut method = None;
    for entries in by_game(saved.renumbered(), true) {
        let mut entries = selector.select(monitor.check().and(entries)?, None)?;
        let Some(Entry { record: first, .. }) = entries.first() else { continue };
        let method = method.get_or_insert_with(|| first.search_method());
        if first.has_seen_the_move() {
            return Err(Error::SeenMoves(first.search_method()));
        } else if *method != first.search_method() {
            return Err(Error::MixedMethods(method.clone(), first.search_method()));
        }
        monitor.step();
        let tags = first.context.tags.clone();
        let start = fragments(&entries).next().map(game_of).transpose()?;
        let game = start.filter(|&(_, missing)| missing == 0).map(|(game, _)| game);
        let identity = copies.drop_from(&mut entries)?;
        for side in sides(source, &tags) {
            let place = *places.entry((identity, side)).or_insert(games.len());
            if place == games.len() {
                games.push(PlayedGame {
                    tags: tags.clone(),
                    side,
                    game: game.clone(),
                    records: Vec::new(),
                });
            }
            let moves = entries.extract_if(.., |entry| entry.record.mover() == side);
            games[place].records.extend(moves.map(|entry| entry.record));
        }
    }
    copies.tell(monitor);
    Ok(games)
}

fn search(
    found: Games,
    source: &Prepared,
    settings: &Settings,
    journal: Option<&Path>,
    monitor: &Monitor,
) -> Result<Vec<PlayedGame>, Error> {
    let mut planner = Planner::new(&source.selection, None, false);
    let mut games = Vec::new();
    let mut tasks = Vec::new();
    let mut places = HashMap::new();
    for found in found {
        let Found { item, records } = monitor.check().and(found)?;
        let game = match item {
            Item::Game(game) => game,
            Item::Position(position, _) => return Err(Error::NotAGame(position.fen())),
            Item::Warning(warning) => {
                monitor.notice(Notice::Input(warning));
                continue;
            }
            _ => continue,
        };
        monitor.step();
        for side in sides(source, game.tags()) {
            places.insert((Some(game.number()), side), games.len());
            let tags = game.tags().clone();
            games.push(PlayedGame { tags, side, game: Some(game.clone()), records: Vec::new() });
        }
        tasks.extend(planner.tasks(Found { item: Item::Game(game), records }).filter(|task| {
            task.played.is_some()
                && source.selection.is_named(&task.tags, task.position.chess().turn())
        }));
    }

    let mut journal = journal.map(|path| Journal::open(path, &mut tasks, monitor)).transpose()?;
    monitor.stage("positions", Some(tasks.len()));
    let work = tasks.into_iter().map(|task| Some(Work::Search(task.into())));
    Analyzer::with_monitor(settings.clone(), monitor)?.run_work(work, |entry| {
        if let Some(Entry { record, .. }) = entry {
            journal.iter_mut().try_for_each(|journal| journal.keep(&record))?;
            games[places[&(record.context.game, record.mover())]].records.push(record);
        }
        monitor.step();
        Ok::<(), Error>(())
    })?;
    Ok(games)
}
