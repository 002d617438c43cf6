//! Gathers one player's games, with the record of each of their moves.

use std::collections::HashMap;

use plydepth_input::prelude::*;
use shakmaty::{Color, Position as _};

use super::names::Names;
use crate::analysis::analyzer::Work;
use crate::analysis::entry::{self, Entry};
use crate::analysis::saved::{Selector, by_game};
use crate::analysis::task::Planner;
use crate::source::Input;
use crate::{Analyzer, Error, Event, Game, Item, Monitor, Notice, Record, Settings, Source, Tags};

/// One game of the player's.
pub struct Played {
    pub tags: Tags,
    pub side: Color,
    /// None if saved analysis lacks its start.
    pub game: Option<Game>,
    /// Of the player's own moves.
    pub records: Vec<Record>,
}

/// With each spelling of the name.
pub fn gather(
    source: &Source,
    settings: &Settings,
    name: &str,
    monitor: &Monitor,
) -> Result<(Vec<String>, Vec<Played>), Error> {
    let (mut names, mut games) = (Names::new(name), Vec::new());
    // The name has its own rules here, and the colour is that of whoever has the name.
    let mut selection = source.selection.clone();
    let color = selection.color.take().map(Color::from);
    selection.players.clear();
    let mut sides = |tags: &Tags| -> Vec<Color> {
        let fits = |&side: &Color| tags.player(side).is_some_and(|name| names.count(name));
        Color::ALL
            .into_iter()
            .filter(fits)
            .filter(|&side| color.is_none_or(|own| own == side))
            .collect()
    };
    monitor.stage("games", None);
    let input = source.clone().select(selection.clone()).read(monitor)?;
    let is_saved = matches!(input, Input::Saved(_));
    match input {
        Input::Games(reader) => {
            for item in *reader {
                monitor.check()?;
                match item? {
                    Item::Warning(warning) => monitor.notice(Notice::Input(warning)),
                    Item::Position(position, _) => return Err(Error::NotAGame(position.fen())),
                    Item::Game(game) => {
                        monitor.step();
                        let played = |side| Played {
                            tags: game.tags().clone(),
                            side,
                            game: Some(game.clone()),
                            records: Vec::new(),
                        };
                        games.extend(sides(game.tags()).into_iter().map(played));
                    }
                    _ => {}
                }
            }
        }
        Input::Saved(saved) => {
            let mut selector = Selector::new(&selection);
            for entries in by_game(saved.ahead(settings.thread_count()).renumbered(), true) {
                let mut entries = selector.select(monitor.check().and(entries)?, None)?;
                let Some(tags) = entries.first().map(|first| first.record.tags.clone()) else {
                    continue;
                };
                monitor.step();
                let (sides, mut game) = (sides(&tags), None);
                if !sides.is_empty() {
                    game = entry::fragments(&entries).next().map(entry::game_of).transpose()?;
                }
                for side in sides {
                    let own = entries.extract_if(.., |entry| entry.record.mover() == side);
                    let records = own.map(|Entry { record, .. }| record).collect();
                    let game =
                        game.clone().filter(|&(_, missing)| missing == 0).map(|(game, _)| game);
                    games.push(Played { tags: tags.clone(), side, game, records });
                }
            }
        }
    }
    let spellings = names.spellings()?;
    games.retain(|own| spellings.iter().any(|name| own.tags.player(own.side) == Some(name)));
    if !is_saved {
        search(&mut games, Planner::new(&selection, None, false), settings, monitor)?;
    }
    Ok((spellings, games))
}

fn search(
    games: &mut [Played],
    mut planner: Planner,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<(), Error> {
    let (mut tasks, mut places) = (Vec::new(), HashMap::new());
    for (place, Played { side, game, .. }) in games.iter().enumerate() {
        let Some(game) = game else { continue };
        places.insert((Some(game.number()), *side), place);
        let own = planner
            .tasks(Item::Game(game.clone()))
            .filter(|task| task.position.chess().turn() == *side);
        tasks
            .extend(own.filter(|task| task.played.is_some()).map(|task| Work::Search(task.into())));
    }
    monitor.stage("positions", Some(tasks.len()));
    Analyzer::with_monitor(settings.clone(), monitor)?.run_work(
        tasks.into_iter().map(Some),
        |event, _| {
            match event {
                Event::Record(record) => {
                    games[places[&(record.game, record.mover())]].records.push(*record);
                }
                Event::Failed(fault) => monitor.notice(Notice::Lost(fault)),
                Event::Restarted(fault) => monitor.notice(Notice::Restarted(fault)),
                Event::Warning(_) => {}
            }
            monitor.step();
            Ok(())
        },
    )
}
