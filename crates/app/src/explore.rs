//! Any position's table, with its measures and a forecast, depth by depth.

use plydepth_core::Depth;
use plydepth_core::forecast::PlayerModel;
use plydepth_core::record::Record;
use plydepth_core::review::PositionReview;
use plydepth_core::task::Task;
use plydepth_core::verdict::points_between;
use plydepth_core::view::PositionView;
use plydepth_input::prelude::*;
use serde::Serialize;

use crate::board::PlayedLine;
use crate::library::{self, Document, EXPLORED, Id, Index};
use crate::overview::{Rating, check_depth};
use crate::pipelines::{Pipelines, search_of};
use crate::reply::Reply;
use crate::{Error, Host};

/// The cache of explored positions is emptied when it has this many, which take about 20 MB.
const MOST_EXPLORED: usize = 5000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exploration {
    #[cfg_attr(test, ts(type = "PositionView"))]
    position: PositionView,
    /// For each move and depth, the points of winning chances by which it trails the best of that depth.
    losses: Vec<Vec<f32>>,
    /// The chance that players find the best move, by their rating.
    curve: Vec<(f64, f64)>,
}

impl Exploration {
    fn of(record: &Record, Rating { rating, pool }: Rating) -> Self {
        let mut record = record.clone();
        PlayerModel::built_in(pool).forecast(&mut record, rating);
        let best_at = |column: usize| record.moves.iter().map(|row| row.values[column]).max();
        let best: Vec<_> = (0..record.depth.get() as usize).filter_map(best_at).collect();
        let losses = record.moves.iter().map(|row| {
            let pairs = best.iter().zip(&row.values);
            pairs
                .map(|(&best, &value)| (10.0 * points_between(best, value)).round() as f32 / 10.0)
                .collect()
        });
        Self {
            position: PositionView::of(&PositionReview::of(&record), None),
            losses: losses.collect(),
            curve: record
                .forecast
                .as_ref()
                .map(|forecast| forecast.curve.clone())
                .unwrap_or_default(),
        }
    }
}

/// Analyses the end of a line, and reports each depth as it is finished. `game` is one that may have the line.
pub async fn explore(
    host: &impl Host,
    pipelines: &Pipelines,
    reply: &mut Reply<'_>,
    (line, game): (&PlayedLine, Option<Id>),
    depth: Depth,
    rating: Rating,
) -> Result<Exploration, Error> {
    check_depth(depth)?;
    let on_depth = |so_far: &Record| reply.progress(Exploration::of(so_far, rating));
    Ok(Exploration::of(&record_of(host, pipelines, line, game, depth, on_depth).await?, rating))
}

/// Returns the record of a line's end. It is searched only if neither the cache nor a game has its table.
/// The search stops once `on_depth` returns false.
pub async fn record_of(
    host: &impl Host,
    pipelines: &Pipelines,
    line: &PlayedLine,
    game: Option<Id>,
    depth: Depth,
    mut on_depth: impl FnMut(&Record) -> bool,
) -> Result<Record, Error> {
    let search = pipelines.search_at(depth);
    // A table depends on the moves since the last capture or pawn move, which may lead to a repetition.
    let (_, history) = line.end.history();
    let history: Vec<String> = history.iter().map(|&chess_move| line.end.uci(chess_move)).collect();
    let key = Id::of(&format!("{search} {} {}", line.end.fen(), history.join(" ")));
    let file = format!("{EXPLORED}/{key}.jsonl.gz");
    let cached = library::entries(host, &file).await.unwrap_or_default().pop();
    let saved = match cached {
        Some(entry) => Some(entry.record),
        None => record_in_game(host, line, game, search).await?,
    };
    let is_new = saved.is_none();
    let task = Task { saved: saved.map(Box::new), ..Task::of(line.end.clone()) };
    let mut record = pipelines.with(depth, |pipeline, observer| {
        let mut report = |so_far: &Record| {
            if !on_depth(so_far) {
                observer.signals.stop();
            }
        };
        pipeline.analyse(&task, Some(&mut report))
    })?;
    // A game's deeper search was of the move played there.
    record.confirmation = None;
    if is_new {
        let bytes = library::pack(&[record.clone().into()])?;
        library::cache(host, EXPLORED, MOST_EXPLORED, (file, bytes)).await?;
    }
    Ok(record)
}

/// Looks for a line's end in the given game, and in the game of the library that follows the line furthest.
async fn record_in_game(
    host: &impl Host,
    line: &PlayedLine,
    game: Option<Id>,
    search: Id,
) -> Result<Option<Record>, Error> {
    let moves: Vec<String> =
        line.moves.iter().map(|&chess_move| line.start.uci(chess_move)).collect();
    let moves: Vec<&str> = moves.iter().map(String::as_str).collect();
    let nearest = Index::load(host)
        .await?
        .nearest(&moves, search)
        .filter(|&(_, shared)| shared == moves.len());
    for game in game.into_iter().chain(nearest.map(|(game, _)| game)) {
        let mut records = library::first_records(host, game, moves.len() + 1).await?;
        let Some(record) = records.pop() else { continue };
        let is_same_line = records.iter().map(|earlier| earlier.context.played).eq(line
            .moves
            .iter()
            .copied()
            .map(Some));
        if is_same_line && record.fen() == line.end.fen() && search_of(&record) == search {
            return Ok(Some(record));
        }
    }
    Ok(None)
}
