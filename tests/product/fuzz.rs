//! Mutates sound input and feeds it to each parser. `PLYDEPTH_FUZZ=N` does N times as much.

use std::fs;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use plydepth::internal::Saved;
use plydepth::internal::book::OpeningBook;
use plydepth::internal::input::Lines;
use plydepth::{Analyzer, Book, Depth, Item, Position, Reader, Settings};
use plydepth_report::{Layout, Renderer};

use crate::command::{OPERA, ROOT, START, run, run_on};

const WORDS: &str = "( ) { } [ ] \" \\ ; % $ -- * 0 - / , \n \r \0 \u{FEFF} … ♘ = 1-0 O-O e8Q w KQkq [] {} null \
    -1 1e999 4294967296 -2147483648 99999999999999999999 [FEN [%clk [%plydepth";

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/{name}")).unwrap()
}

fn mutated(rng: &mut fastrand::Rng, samples: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = rng.choice(samples).unwrap().clone();
    for _ in 0..rng.u8(1..=4) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.choice([0, 0, 1, 1, 2, 8, 60]).unwrap());
        let other = rng.choice(samples).unwrap();
        let filling = match rng.u8(..4) {
            0 => Vec::new(),
            1 => (start..end).map(|_| rng.u8(..)).collect(),
            2 => rng.choice(WORDS.split(' ').collect::<Vec<_>>()).unwrap().into(),
            _ => other[rng.usize(..=other.len())..].iter().copied().take(rng.usize(..20)).collect(),
        };
        bytes.splice(start..end, filling);
    }
    bytes
}

/// `accepts` says whether it got past the parser, which some of the mutants must.
fn fuzz(rounds: usize, samples: &[Vec<u8>], mut accepts: impl FnMut(Vec<u8>) -> bool) {
    let rounds = rounds * std::env::var("PLYDEPTH_FUZZ").map_or(1, |times| times.parse().unwrap());
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..rounds {
        let bytes = mutated(&mut rng, samples);
        let outcome = catch_unwind(AssertUnwindSafe(|| accepts(bytes.clone())));
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("on {}", bytes.escape_ascii())));
    }
    assert!(accepted > rounds / 100, "{accepted} of {rounds}");
}

fn games(bytes: Vec<u8>) -> impl Iterator<Item = plydepth::Game> {
    let items = Reader::from_bytes("f", Cursor::new(bytes)).into_iter().flatten();
    items.filter_map(|item| if let Ok(Item::Game(game)) = item { Some(game) } else { None })
}

#[test]
fn a_game_that_is_read_is_written_and_read_back_the_same() {
    let cases =
        fs::read_dir(format!("{ROOT}/tests/cases")).unwrap().map(|case| case.unwrap().path());
    let mut samples: Vec<_> = cases.map(|case| fs::read(case).unwrap()).collect();
    samples.sort();
    samples.extend([
        sample(OPERA),
        format!("id;fen\n\"a\";{START}\n").into(),
        format!("{START} bm e4; id \"x\";").into(),
    ]);
    fuzz(5000, &samples, |bytes| {
        let check = |game: &plydepth::Game| {
            let again = games(game.pgn().into()).next().unwrap();
            assert_eq!(
                (again.uci_moves(), again.end().fen()),
                (game.uci_moves(), game.end().fen())
            );
        };
        games(bytes).inspect(check).count() > 0
    });
}

#[test]
fn a_fen_that_is_read_can_be_searched() {
    let mut analyzer = Analyzer::new(Settings::default().depth(Depth::new(1).unwrap())).unwrap();
    let samples =
        [START, "1r2k1r1/8/8/3pP3/8/8/8/1R2K1R1 w GBgb d6 99 1", "8/P6k/8/8/8/8/8/K7 b - -"]
            .map(Vec::from);
    fuzz(5000, &samples, |bytes| {
        let Ok(position) = Position::from_fen(&String::from_utf8_lossy(&bytes)) else {
            return false;
        };
        assert_eq!(
            analyzer.position(&position).unwrap().fen,
            Position::from_fen(&position.fen()).unwrap().fen()
        );
        true
    });
}

#[test]
fn a_saved_record_that_is_read_can_be_shown_in_every_format() {
    let fresh = run_on(
        "1. f3 e5 2. g4 Qh4# 0-1",
        &["analyze", "-", "-d2", "-fpgn", "--shard=1/1", "--plies=3-"],
    )
    .clean();
    fuzz(1500, &fresh.lines().map(Vec::from).collect::<Vec<_>>(), |bytes| {
        let saved = Lines::new("f", Cursor::new(bytes)).into_iter().flat_map(Saved::new);
        let show = |record: &plydepth::Record| {
            for layout in Layout::NAMES {
                let mut renderer = Renderer::new(layout.parse().unwrap());
                drop((renderer.record(record), renderer.finish()));
            }
        };
        saved.map_while(Result::ok).inspect(show).count() > 0
    });
}

#[test]
fn a_book_that_opens_gives_only_legal_moves() {
    let folder = tempfile::tempdir().unwrap();
    let (saved, file) = ("tests/formats/book-1.book", folder.path().join("book"));
    run(&["book", "export", saved, "-o", file.to_str().unwrap()]).clean();
    fuzz(1000, &[sample(saved), fs::read(&file).unwrap()], |bytes| {
        fs::write(&file, bytes).unwrap();
        let start = Position::default();
        let extended = Book::open(&file)
            .map(|book| book.probe(&start).into_iter().map(|known| known.uci).collect());
        let polyglot = |_| {
            OpeningBook::open(&file).map(|book| {
                book.moves(start.chess()).iter().map(|known| start.uci(known.0)).collect()
            })
        };
        let moves: Result<Vec<String>, _> = extended.or_else(polyglot);
        moves.map(|moves| moves.iter().for_each(|uci| start.clone().play(uci).unwrap())).is_ok()
    });
}

#[test]
fn the_engine_outlives_any_command() {
    let commands = [
        format!("position fen {START} moves e2e4 e7e5"),
        "position startpos moves e2e4".to_owned(),
        "setoption name MultiPV value 3".to_owned(),
        "go depth 2 searchmoves e2e4".to_owned(),
        "go wtime 10 btime 10 winc 1 movestogo 1 nodes 5 mate 1".to_owned(),
    ];
    let mut script = String::new();
    fuzz(300, &commands.map(Vec::from), |bytes| {
        script.extend([&String::from_utf8_lossy(&bytes), "\nstop\n"]);
        true
    });
    let folder = tempfile::tempdir().unwrap();
    let file =
        fs::File::open(crate::command::write(folder.path(), "script", &(script + "isready\n")))
            .unwrap();
    let output = crate::command::command(&["uci"]).stdin(file).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        output.stderr.escape_ascii()
    );
    assert!(String::from_utf8_lossy(&output.stdout).contains("readyok"));
}
