//! Each job of the library, with its results as JSON.

use plydepth::analysis::{self, MeasureOptions};
use plydepth::book::{self, AuditOptions, Books, OpeningBook};
use plydepth::compare::{self, Match, MoveLimit};
use plydepth::players::{self, FitOptions, RateOptions};
use plydepth::profile::{ProfileOptions, profile};
use plydepth::puzzles::{self, PuzzleOptions};
use plydepth::render::{PuzzleFormat, Row, json_line, profile_page, profile_text};
use plydepth::run::{self, Output, Target};
use plydepth::{Analyzer, Book, Depth, Error, Monitor, study, tune};
use pyo3::PyResult;
use serde::Serialize;

use crate::arguments::Arguments;
use crate::errors::{raised, refusal};

type Sink<'a> = &'a mut dyn FnMut(String) -> Result<(), Error>;

/// It sends items as they come, and gives a result.
pub type Work = Box<dyn FnOnce(&Monitor, Sink) -> Result<String, Error> + Send>;

#[allow(clippy::unnecessary_wraps, reason = "it ends functions that can fail")]
fn work<T: Serialize>(
    job: impl FnOnce(&Monitor, Sink) -> Result<T, Error> + Send + 'static,
) -> PyResult<Work> {
    Ok(Box::new(|monitor, send| job(monitor, send).map(|result| json_line(&result))))
}

/// Checks the arguments now, and gives the work that is left.
pub fn prepare(name: &str, given: &Arguments) -> PyResult<Work> {
    match name {
        "position" => position(given),
        "analyze" => {
            let (source, settings) = (given.source()?, given.analysis_settings()?);
            work(move |monitor, send| {
                analysis::analyze(&source, &settings, monitor, |entry| send(json_line(&entry)))
            })
        }
        "analyze_to" => {
            let (source, settings) = (given.source()?, given.analysis_settings()?);
            let (options, output) = (given.options()?, given.output()?);
            work(move |monitor, _| run::analyze_to(&source, &settings, &options, output, monitor))
        }
        "merge" => {
            let (files, format, output) = (given.files.clone(), given.options()?, given.output()?);
            work(move |monitor, _| run::merge(&files, format, output, monitor))
        }
        "games" => {
            let source = given.source()?;
            work(move |monitor, send| {
                source.games(monitor, |game| {
                    send(json_line(&(game.number(), game.tags(), game.uci_moves(), game.pgn())))
                })
            })
        }
        "measure" => measure(given),
        "study" => study(given),
        "fit" => fit(given),
        "players" => {
            let (source, settings, mut options) =
                (given.source()?, given.settings()?, given.options::<RateOptions>()?);
            options.model = given.model()?;
            work(move |monitor, _| players::rate(&source, &settings, &options, monitor))
        }
        "puzzles" => puzzles(given),
        "profile" => {
            let (source, settings, mut options) =
                (given.source()?, given.settings()?, given.options::<ProfileOptions>()?);
            options.model = given.model()?;
            work(move |monitor, _| {
                let found = profile(&source, &settings, &options, monitor)?;
                Ok((profile_text(&found), profile_page(&found), found))
            })
        }
        "rate_puzzles" => {
            let (source, settings) = (given.source()?, given.settings()?);
            work(move |monitor, send| {
                puzzles::rate(&source, &settings, monitor, |own| {
                    send(json_line(&Row::of_rated_puzzle(&own)))
                })
            })
        }
        "crosscheck" => {
            let (source, settings, limit) = (given.source()?, given.settings()?, given.options()?);
            work(move |monitor, _| compare::crosscheck(&source, &settings, limit, monitor))
        }
        "match" => play(given),
        "tune" => tune(given),
        _ => of_books(name, given),
    }
}

fn position(given: &Arguments) -> PyResult<Work> {
    let (position, settings, by_depth) =
        (given.place.position()?, given.analysis_settings()?, given.options()?);
    work(move |monitor, send| {
        let mut analyzer = Analyzer::with_monitor(settings, monitor)?;
        let mut search = || {
            if by_depth {
                analyzer.position_by_depth(&position, |so_far| _ = send(json_line(so_far)))
            } else {
                analyzer.position(&position)
            }
        };
        // An external engine that fails is restarted once, as in any other job.
        search().or_else(|error| {
            if matches!(error, Error::EngineAt { .. }) { search() } else { Err(error) }
        })
    })
}

fn measure(given: &Arguments) -> PyResult<Work> {
    let ((unit, rating), mut options): ((f64, Option<u16>), _) =
        (given.options()?, MeasureOptions::default());
    (options.parameters, options.unit) = (given.constants.parameters()?.unwrap_or_default(), unit);
    options.forecast = given.model()?.zip(rating);
    let file = given.source()?.files().remove(0);
    work(move |monitor, send| {
        analysis::measure(&file, &options, monitor, |measured| send(json_line(&measured)))
    })
}

fn study(given: &Arguments) -> PyResult<Work> {
    let (source, settings, folder) = (given.source()?, given.settings()?, given.output.clone());
    let (options, resume) = given.options()?;
    work(move |monitor, _| {
        let study = match folder {
            Some(folder) => run::study_to(&source, &settings, &options, &folder, resume, monitor)?,
            None => study::study(&source, &settings, &options, monitor)?,
        };
        Ok((study.method, study.tables, study.positions))
    })
}

fn fit(given: &Arguments) -> PyResult<Work> {
    let (source, settings, options) =
        (given.source()?, given.settings()?, given.options::<FitOptions>()?);
    let (inputs, output) =
        ([given.inputs(&source, &settings), options.files()].concat(), given.output()?);
    work(move |monitor, _| {
        let output = Output::create(output, &inputs, monitor)?;
        let fit = players::fit(&source, &settings, &options, monitor)?;
        output.finish_with(fit.model.to_json()).map(|()| fit)
    })
}

fn puzzles(given: &Arguments) -> PyResult<Work> {
    let (source, settings, mut options) =
        (given.source()?, given.settings()?, given.options::<PuzzleOptions>()?);
    options.model = given.model()?;
    work(move |monitor, send| {
        puzzles::find(&source, &settings, &options, monitor, |puzzle| {
            let [pgn, epd] =
                [PuzzleFormat::Pgn, PuzzleFormat::Epd].map(|format| format.text(&puzzle));
            send(json_line(&(Row::of_puzzle(&puzzle), &puzzle.record, pgn, epd)))
        })
    })
}

fn play(given: &Arguments) -> PyResult<Work> {
    type Limits = (Option<u64>, Option<Depth>, Option<u64>, Option<String>);
    let (limits, games, concurrency, adjudicate, sprt, seed): (Limits, _, _, _, Option<String>, _) =
        given.options()?;
    let control = match limits {
        (Some(nodes), None, None, None) => MoveLimit::Nodes(nodes),
        (None, Some(depth), None, None) => MoveLimit::Depth(depth),
        (None, None, Some(time), None) => {
            MoveLimit::MoveTime(std::time::Duration::from_millis(time))
        }
        (None, None, None, Some(clock)) => clock.parse().map_err(refusal)?,
        _ => return Err(refusal("give one of nodes, depth, movetime and tc")),
    };
    let [first, second] = &given.engines[..] else {
        return Err(refusal("a match has two engines"));
    };
    let mut contest = Match::new([first.engine()?, second.engine()?], control);
    (contest.games, contest.concurrency, contest.adjudicate, contest.seed) =
        (games, concurrency, adjudicate, seed);
    contest.sprt = sprt.as_deref().map(str::parse).transpose().map_err(refusal)?;
    let (openings, file) = (given.source()?, given.output.clone());
    work(move |monitor, _| {
        let target = file.map_or_else(|| Target::Stream(Box::new(std::io::sink())), Target::from);
        let mut pgn =
            Output::create(target, &[openings.files(), contest.files()].concat(), monitor)?
                .keep_if_unfinished();
        let score = contest.play(&openings, monitor, |game| pgn.write(game.pgn()))?;
        pgn.finish().map(|()| (score.elo(), score))
    })
}

fn tune(given: &Arguments) -> PyResult<Work> {
    let (source, settings, output) = (given.source()?, given.settings()?, given.output()?);
    let (inputs, (options, games, nodes)) = (given.inputs(&source, &settings), given.options()?);
    work(move |monitor, _| {
        let output = Output::create(output, &inputs, monitor)?;
        let tuned = tune::tune(&source, &settings, &options, monitor)?;
        output.finish_binary(|file| file.write_all(&tuned.network()))?;
        let score = tuned.play(games, nodes, monitor)?;
        Ok((tuned.report, score.map(|score| (score.elo(), score))))
    })
}

fn of_books(name: &str, given: &Arguments) -> PyResult<Work> {
    let save =
        |output: Output, book: Book| output.finish_binary(|file| book.knowledge().write_to(file));
    let (files, output) = (given.files.clone(), given.output());
    match name {
        "build_book" => {
            let (source, options, output) = (given.source()?, given.options()?, output?);
            work(move |monitor, _| {
                save(
                    Output::create(output, &source.files(), monitor)?,
                    book::build(&source, &options, monitor)?,
                )
            })
        }
        "merge_books" => {
            let (as_of, output) = (given.options()?, output?);
            work(move |monitor, _| {
                save(Output::create(output, &files, monitor)?, book::merge(&files, as_of, monitor)?)
            })
        }
        "export_book" => {
            let (book, min_games, output) = (given.book()?, given.options()?, output?);
            work(move |monitor, _| {
                Output::create(output, &files, monitor)?
                    .finish_binary(|file| OpeningBook::export(&book, min_games, file))
            })
        }
        "audit_book" => {
            let (book, settings, mut options) =
                (given.book()?, given.settings()?, given.options::<AuditOptions>()?);
            options.from = given.place.position()?;
            work(move |monitor, send| {
                book::audit(&book, &settings, &options, monitor, |found| send(json_line(&found)))
            })
        }
        "best_move" => {
            let (position, settings, mut books) =
                (given.place.position()?, given.settings()?, Books::default());
            let (options, automatic): (_, Option<i32>) = given.options()?;
            books.opening = files
                .first()
                .map(OpeningBook::open)
                .transpose()
                .map_err(|cause| raised(cause.into()))?;
            (books.extended, books.automatic) =
                (given.book().ok(), automatic.unwrap_or(books.automatic));
            work(move |monitor, _| book::best_move(&position, &books, &settings, &options, monitor))
        }
        _ => Err(refusal(format!("there is no job {name:?}"))),
    }
}
