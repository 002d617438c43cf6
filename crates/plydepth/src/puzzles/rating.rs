//! Rates the puzzles of a list.

use plydepth_input::is_lichess_puzzle;
use plydepth_input::prelude::*;
use shakmaty::{Move, Position as _};

use crate::parallel::{map_in_order, until_error};
use crate::source::Input;
use crate::{Error, Item, Monitor, Notice, Position, Progress, Settings, Source, Tags};
use plydepth_core::analysis::Planner;
use plydepth_core::motif::{Theme, themes};
use plydepth_core::puzzles::Rater;

/// A puzzle that was given, and how hard it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RatedPuzzle {
    /// The position, with the solver to move.
    pub position: Position,
    /// The other columns of its row, or its EPD operations.
    pub tags: Tags,
    /// Both sides' moves in UCI notation; empty if they could not be read.
    pub solution: Vec<String>,
    /// The rating on lichess's scale. A puzzle without a solution has none.
    pub puzzle_rating: Option<f64>,
    /// The tactics of the solution.
    pub themes: Vec<Theme>,
    /// What the rating is worked out from. Their number and meaning may change in any release.
    pub features: Vec<f64>,
}

/// Gives `sink` each puzzle of a list with its rating, in order. The list is lichess's CSV, a CSV with the
/// columns `FEN` and `Solution`, or EPD with `pv`. Of the settings only the threads count.
///
/// # Errors
/// If the source cannot be read, is no such list, or `sink` fails.
pub fn rate(
    source: &Source,
    settings: &Settings,
    monitor: &Monitor,
    mut sink: impl FnMut(RatedPuzzle) -> Result<(), Error>,
) -> Result<(), Error> {
    let source = &source.prepare(monitor)?;
    let no_list = || {
        Error::TooLittle(format!(
            "{}: expected puzzles: lichess's CSV, a CSV with the columns FEN and Solution, or EPD with pv",
            source.name()
        ))
    };
    let Input::Games(mut reader) = source.read(monitor)? else { return Err(no_list()) };
    let raters =
        (0..settings.thread_count()).map(|_| Rater::new(settings.search(), &monitor.observer()));
    let mut raters = raters.collect::<Result<Vec<_>, _>>()?;
    let mut planner = Planner::new(&source.selection, None, false);
    let mut count = 0;
    let posed = reader.by_ref().map(|item| match item?.item {
        Item::Warning(warning) => {
            monitor.notice(Notice::Input(warning));
            Ok(None)
        }
        Item::Position(position, tags) => {
            count += 1;
            let text = written_solution(&tags);
            if count == 1 && text.is_none() {
                return Err(no_list());
            }
            let read = solution(&position, &text.unwrap_or_default());
            let Some(task) = planner.tasks(Item::Position(position, tags)).next() else {
                return Ok(None);
            };
            let fault = |cause| {
                format!("{}, puzzle {count} ({}): {cause}", source.name(), task.position.fen())
            };
            let read = match read.map_err(fault) {
                Err(fault) if source.source.strict => return Err(Error::TooLittle(fault)),
                read => read.map_err(|fault| monitor.caveats([fault + "; it gets no rating"])),
            };
            Ok(Some((task.position, task.tags, read.unwrap_or_default())))
        }
        _ => Err(no_list()),
    });
    let work = |rater: &mut Rater, (position, tags, moves): (Position, Tags, Vec<Move>)| {
        let rated = (!moves.is_empty()).then(|| rater.rate(&position, &moves)).transpose()?;
        let (puzzle_rating, features) = rated.unzip();
        let solution = moves.iter().map(|&step| position.uci(step)).collect();
        Ok(RatedPuzzle {
            themes: themes(position.chess(), &moves),
            position,
            tags,
            solution,
            puzzle_rating,
            features: features.unwrap_or_default(),
        })
    };
    monitor.stage("puzzles", None);
    until_error(posed, |posed| {
        map_in_order(&mut raters, posed, monitor, work, |rated: Result<_, Error>| {
            monitor.step();
            sink(rated?)
        })
    })?;
    monitor.report(Progress::Read(reader.counts()));
    Ok(())
}

/// Lichess's `Moves`, the third column of its files, start with the opponent's, which the reader has played.
fn written_solution(tags: &Tags) -> Option<String> {
    let stated = ["Solution", "pv"].into_iter().find_map(|name| tags.get(name));
    let lichess = tags
        .get("Moves")
        .filter(|_| is_lichess_puzzle(|name| tags.get(name).is_some()))
        .or(tags.get("column3"));
    stated.or(lichess.and_then(|moves| Some(moves.trim().split_once(' ')?.1))).map(str::to_owned)
}

fn solution(start: &Position, text: &str) -> Result<Vec<Move>, String> {
    let mut position = start.clone();
    let mut moves = Vec::new();
    for word in text.split(|letter: char| letter.is_whitespace() || letter == ',') {
        let unnumbered = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let word = if unnumbered.starts_with(['.', '…']) {
            unnumbered.trim_start_matches(['.', '…'])
        } else {
            word
        };
        if !["", "*", "1-0", "0-1", "1/2-1/2"].contains(&word) {
            let step = position.read_move(word).map_err(|cause| cause.to_string())?;
            let mates = |&step: &Move| position.after(&[step]).chess().is_checkmate();
            let missed = position.chess().legal_moves().into_iter().find(mates);
            if let Some(mate) = missed.filter(|_| moves.len().is_multiple_of(2) && !mates(&step)) {
                return Err(format!("{word} misses a mate in one, {}", position.san(mate)));
            }
            position.play_legal(step);
            moves.push(step);
        }
    }
    if moves.is_empty() { Err("it has no solution".to_owned()) } else { Ok(moves) }
}
