//! A program written against release 625f305, which printed program.txt. It must never be changed.
//! It prints no value of the search, since those may change.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use plydepth::metrics::{Accumulator, DepthWeights, Parameters};
use plydepth::{
    Analyzer, Book, BookError, BookMark, BookMove, Centipawns, Depth, DepthError, EngineError,
    Event, ExternalEngine, Factors, Forecast, Format, Game, InputError, Item, Language, Model,
    MoveRecord, Ply, Pool, Position, PositionError, Reader, Record, Repeats, Settings, Spread,
    Tags, Warning, Writer, expected_score,
};
use plydepth_knowledge::{Builder, Decision, Episode, Formula, Knowledge};

type Outcome = Result<(), Box<dyn Error>>;

pub fn run(root: &Path) -> Result<String, Box<dyn Error>> {
    let mut out = String::new();
    reading(&mut out)?;
    searching(root, &mut out)?;
    failing(&mut out)?;
    without_search(root, &mut out)?;
    Ok(out)
}

fn reading(out: &mut String) -> Outcome {
    let text = "[White \"A\"]\n1. e4 e5 2. Sf3 *\n\n1. e5 *".as_bytes();
    for item in Reader::from_bytes("text", text)?.language("de".parse::<Language>()?).strict(false)
    {
        match item? {
            Item::Game(game) => {
                let (game, tags): (&Game, &Tags) = (&game, game.tags());
                writeln!(
                    out,
                    "{} {:?} {:?} {}",
                    game.number(),
                    tags.get("white"),
                    game.uci_moves(),
                    game.end().fen()
                )?;
                writeln!(
                    out,
                    "{} {} {}",
                    tags.iter().count(),
                    tags.is_empty(),
                    game.start().is_chess960()
                )?;
            }
            Item::Warning(Warning { file, line, game, skipped, .. }) => {
                writeln!(out, "{file} {line} {game:?} {skipped}")?
            }
            _ => {}
        }
    }
    let unknown: Result<Language, &'static str> = "xx".parse();
    Ok(writeln!(out, "{unknown:?}")?)
}

fn searching(root: &Path, out: &mut String) -> Outcome {
    let settings = Settings::default()
        .depth(Depth::new(4)?)
        .exact(true)
        .blind(true)
        .threads(2)
        .parameters(Parameters::new(0.5, 2.0, DepthWeights::Uniform)?)
        .repeats(2, 7)
        .book(Book::open(root.join("tests/formats/book-1.book"))?)
        .forecast(Model::open(root.join("tests/formats/model-1.json"))?, 1900);
    let mut analyzer = Analyzer::new(settings)?;
    let mut record: Record =
        analyzer.position(&Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - -")?)?;
    let best: &MoveRecord = &record.moves[0];
    writeln!(
        out,
        "{} {} {:?} {}",
        best.san,
        best.value(),
        best.value().mate_in_moves(),
        record.depth.get()
    )?;
    let repeats: &Repeats = record.repeats.as_ref().ok_or("no repeats")?;
    let spread: &Spread = &repeats["difficulty"];
    Model::embedded(Pool::Online).forecast(&mut record.clone(), 1500);
    let forecast: Forecast = record.forecast.take().ok_or("no forecast")?;
    writeln!(out, "{} {} {:?}", spread.values.len(), forecast.rating, forecast.pool)?;

    let (mut csv, mut marks) = (Vec::new(), Vec::<(Option<Ply>, BookMark)>::new());
    let mut writer = Writer::new(&mut csv, Format::Csv);
    analyzer.run(Reader::open([root.join("examples/opera.pgn")]), |event| {
        if let Event::Record(record) = event {
            marks.extend(
                record.played_move().and_then(|row| row.book).map(|mark| (record.ply, mark)),
            );
            writer.write(&record)?;
        }
        Ok::<(), plydepth::Error>(())
    })?;
    let csv = String::from_utf8(csv)?;
    let columns: Vec<&str> = csv.split(',').take(29).collect();
    Ok(writeln!(out, "{} {} {:?} {columns:?}", csv.lines().count(), marks.len(), marks[0])?)
}

fn failing(out: &mut String) -> Outcome {
    let depth: Option<DepthError> = Depth::new(0).err();
    let illegal = matches!(Position::default().play("e5"), Err(PositionError::IllegalMove { .. }));
    let missing =
        matches!(Reader::open(["no such file"]).next(), Some(Err(InputError::Open { .. })));
    let book = matches!(Book::open("no such file"), Err(BookError::Io { .. }));
    let net =
        matches!(Settings::default().network("no such file"), Err(plydepth::Error::Network { .. }));
    let engine = ExternalEngine::new("no such file")
        .argument("-x")
        .option("Hash", "1")
        .timeout(std::time::Duration::ZERO);
    let failure: Option<EngineError> = match Analyzer::new(Settings::default().engine(engine)) {
        Err(plydepth::Error::Engine(cause)) => Some(cause),
        _ => None,
    };
    Ok(writeln!(out, "{} {illegal} {missing} {book} {net} {}", depth.is_some(), failure.is_some())?)
}

fn without_search(root: &Path, out: &mut String) -> Outcome {
    let book = Book::open(root.join("tests/formats/book-1.book"))?;
    let BookMove { uci, games, bonus, factors: Factors { share, .. }, .. } =
        book.probe(&Position::default()).remove(0);
    writeln!(
        out,
        "{} {uci} {games} {bonus} {share:.3} {}",
        book.games(),
        expected_score(Centipawns(0))
    )?;

    let table = Accumulator::from_rows(
        &[[-80.0, -70.0, 90.0], [120.0, 130.0, -150.0]],
        &Parameters::default(),
    )?;
    let complexity = table.measures().map(|measures| measures.complexity);
    writeln!(out, "{:.6?} {complexity:.6?} {:.6?}", table.swings(), table.steady_difficulty())?;

    let (mut builder, file) = (Builder::default(), tempfile::NamedTempFile::new()?);
    (0..9).for_each(|job| {
        builder.add(Episode::new(job).date(2020.0), [Decision::new(7, (job % 3 / 2) as u16)])
    });
    builder.finish(None).save(&file)?;
    Ok(writeln!(out, "{:.3?}", Formula::default().bonuses(&Knowledge::open(&file)?.tallies(7)))?)
}
