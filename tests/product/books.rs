use std::fmt::Write;
use std::path::Path;

use serde_json::{Value, json};

use crate::command::{OPERA, run, run_on, write};

/// So many different games that start with these moves, drawn in this year between 2600s.
fn games(count: usize, year: u32, moves: &str) -> String {
    (0..count).fold(String::new(), |mut text, game| {
        let _ = writeln!(
            text,
            "[White \"{year} {game}\"][Date \"{year}.06.01\"][WhiteElo \"2600\"][BlackElo \"2600\"] {moves} 1/2-1/2"
        );
        text
    })
}

fn build(folder: &Path, name: &str, pgn: &str, flags: &[&str]) -> String {
    let games = write(folder, "games.pgn", pgn);
    let book = write(folder, name, "");
    run(&[&["book", "build", &games, "-o", &book], flags].concat()).clean();
    book
}

fn probe(book: &str, position: &str) -> Value {
    run(&["book", "probe", book, position, "--format", "json"]).json().remove(0)["moves"].take()
}

fn counts(book: &str, position: &str) -> Value {
    let moves = probe(book, position);
    moves.as_array().unwrap().iter().map(|known| json!([known["uci"], known["games"]])).collect()
}

fn bestmove(arguments: &[&str]) -> Value {
    run(&[&["bestmove", "--depth", "8", "--format", "json"], arguments].concat()).json().remove(0)
}

#[test]
fn transpositions_merge_and_duplicates_count_once() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = "[White \"Tal, M\"] 1. d4 Nf6 2. c4 e6 3. Nc3 1-0
        [White \"TAL, Mikhail\"] 1. d2d4 {again} g8f6 2. c4 e6 3. Nc3! (3. Nf3 $2 b6) 1-0
        [White \"Keres\"][WhiteElo \"2500\"] 1. c4 e6 2. d4 Nf6 3. Nc3 0-1";
    let book = build(folder.path(), "book", pgn, &[]);
    let moves = probe(&book, "1. d4 e6 2. c4 Nf6");
    let facts = ["uci", "games", "variations", "wins", "losses", "rating", "marks"];
    let [first, second] = [0, 1].map(|place| json!(facts.map(|fact| &moves[place][fact])));
    assert_eq!(first, json!(["b1c3", 2, 0, 1, 1, 2500.0, 0.75]));
    assert_eq!(second, json!(["g1f3", 0, 1, 0, 0, null, -0.75]));
    let parts = moves[0]["factors"].as_object().unwrap();
    let sum: f64 = parts.values().map(|part| part.as_f64().unwrap()).sum();
    assert_eq!((parts.len(), json!(sum.round() as i32)), (7, moves[0]["bonus"].clone()));
    assert_eq!(probe(&book, "d4")[0]["losses"], 1, "results are the mover's");
    assert!(run(&["book", "probe", &book, "--moves", "a3"]).clean().contains("not in the book"));
}

#[test]
fn flags_narrow_the_book() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = games(5, 1990, "1. e4 e5 2. Nf3") + &games(2, 2020, "1. d4 d5");
    let with =
        |flags: &[&str], position| counts(&build(folder.path(), "book", &pgn, flags), position);
    assert_eq!(with(&[], "startpos"), json!([["d2d4", 2], ["e2e4", 5]]));
    assert_eq!(with(&["--as-of", "1995"], "startpos"), json!([["e2e4", 5]]));
    assert_eq!(with(&["--since", "2000"], "startpos"), json!([["d2d4", 2]]));
    assert_eq!(with(&["--moves", "1"], "e4 e5"), json!([]));
    assert_eq!(with(&["--player", "1990 3", "--own-moves"], "e4"), json!([]));
}

#[test]
fn a_merged_book_is_the_one_that_a_rebuild_gives() {
    let folder = tempfile::tempdir().unwrap();
    let [old, shared, new] =
        [games(20, 2000, "1. e4"), games(9, 2010, "1. e4 c5"), games(3, 2020, "1. c4")];
    let first = build(folder.path(), "first", &(old.clone() + &shared), &[]);
    let second = build(folder.path(), "second", &(new.clone() + &shared), &[]);
    let whole = build(folder.path(), "whole", &[old, shared, new.clone()].concat(), &[]);
    let merged = write(folder.path(), "merged", "");
    run(&["book", "merge", &second, &first, "-o", &merged]).clean();
    assert!(std::fs::read(&merged).unwrap() == std::fs::read(whole).unwrap());

    run(&["book", "merge", &first, &second, "-o", &first]).complains(1, &["overwrite"]);
    let short = build(folder.path(), "short", &new, &["--moves", "5"]);
    run(&["book", "merge", &first, &short, "-o", &merged]).complains(1, &[&short, "5 moves"]);
    run(&["book", "build", "tests/cases/empty.pgn", "-o", &merged]).complains(1, &["no game"]);
    assert_eq!(probe(&merged, "startpos").as_array().unwrap().len(), 2);
}

#[test]
fn books_of_format_version_1_still_open_and_know_their_games() {
    let folder = tempfile::tempdir().unwrap();
    let saved = "tests/formats/book-1.book";
    let again = write(folder.path(), "again", "");
    let merged = write(folder.path(), "merged", "");
    run(&["book", "build", OPERA, "-o", &again]).clean();
    run(&["book", "merge", saved, &again, "-o", &merged]).clean();
    for book in [saved, &merged] {
        assert_eq!(counts(book, "e4 e5 Nf3"), json!([["d7d6", 1]]));
    }
}

#[test]
fn a_damaged_book_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let book = build(folder.path(), "book", &games(3, 2020, "1. e4"), &[]);
    let mut bytes = std::fs::read(&book).unwrap();
    bytes[100] ^= 1;
    std::fs::write(&book, bytes).unwrap();
    run(&["book", "probe", &book, "startpos"]).complains(1, &[&book, "checksum"]);
    run(&["bestmove", "startpos", "--book", OPERA]).complains(1, &[OPERA, "not an extended book"]);
    run(&["bestmove", "startpos", "--opening-book", OPERA])
        .complains(1, &[OPERA, "not a Polyglot"]);
    let answer =
        run_on(&format!("setoption name ExtendedBook value {book}\ngo depth 2\n"), &["uci"])
            .clean();
    assert!(answer.contains("checksum") && answer.contains("bestmove"), "{answer}");
}

#[test]
fn polyglot_keys_and_castling_are_the_standard_ones() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = "1. e4 d5 2. e5 f5 3. Nf3 a6 4. Be2 a5 5. O-O *";
    let bin = write(folder.path(), "book.bin", "");
    let book = build(folder.path(), "book", pgn, &[]);
    run(&["book", "export", &book, "-o", &bin]).clean();
    let bytes = std::fs::read(&bin).unwrap();
    let entries: Vec<u128> =
        bytes.as_chunks().0.iter().map(|&entry| u128::from_be_bytes(entry) >> 48).collect();
    assert!(entries.len() == 9 && entries.is_sorted());
    // e2e4 from the start, and g1f3 where f6 may be taken in passing.
    assert!(
        entries.contains(&0x463b_9618_1691_fc9c_031c)
            && entries.contains(&0x22a4_8b5a_8e47_ff78_0195)
    );
    assert!(entries.iter().any(|entry| entry & 0xffff == 0x0107), "e1h1");
    assert_eq!(probe(&bin, "e4 d5 e5 f5 Nf3 a6 Be2 a5")[0]["uci"], "e1g1");
}

#[test]
fn the_three_steps_come_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = games(3000, 2020, "1. b3") + &games(150, 2020, "1. e4 e5 2. Nf3 Nc6 3. d4");
    let book = build(folder.path(), "my  book", &pgn, &[]);
    let flank =
        build(folder.path(), "flank", &(games(3, 2020, "1. a3") + &games(1, 2020, "1. h3")), &[]);
    let bin = write(folder.path(), "book.bin", "");
    run(&["book", "export", &flank, "-o", &bin]).clean();

    let drawn = |seed: u32| {
        bestmove(&[
            "startpos",
            "--book",
            &book,
            "--opening-book",
            &bin,
            "--seed",
            &seed.to_string(),
        ])
    };
    assert_eq!((drawn(3), &drawn(3)["reason"]), (drawn(3), &json!("opening_book")));
    let favourites = (0..60).filter(|&seed| drawn(seed)["best"] == "a2a3").count();
    assert!((36..=54).contains(&favourites), "{favourites}");

    let automatic = bestmove(&["startpos", "--book", &book]);
    assert_eq!(
        json!([automatic["best"], automatic["reason"], automatic["value"]]),
        json!(["b2b3", "automatic", null])
    );
    assert_eq!(probe(&book, "startpos")[0]["automatic"], true);

    let guided = bestmove(&["e4 e5 Nf3 Nc6", "--book", &book]);
    assert_eq!([&guided["best"], &guided["reason"]], ["d2d4", "search_with_bonuses"]);
    assert_ne!(bestmove(&["e4 e5 Nf3 Nc6"])["best"], "d2d4");

    let options =
        format!("setoption name ExtendedBook value {book}\nsetoption name BookFile value {bin}\n");
    let uci = |commands: &str| run_on(&format!("{options}{commands}\n"), &["uci"]).clean();
    let from_book = uci("go depth 5");
    assert!(
        from_book.contains("3: opening book\n") && from_book.contains(" score cp "),
        "{from_book}"
    );
    let unsearched = uci("setoption name OwnBook value false\ngo depth 5");
    assert!(unsearched.contains("b2b3: automatic") && unsearched.contains("\nbestmove b2b3"));
    assert!(uci("go depth 5 searchmoves c2c4").contains("bestmove c2c4"));
    assert!(
        uci("position startpos moves e2e4 e7e5 g1f3 b8c6\ngo depth 8").contains("bestmove d2d4")
    );
}

#[test]
fn a_popular_blunder_is_rejected_and_listed() {
    let folder = tempfile::tempdir().unwrap();
    let book = build(folder.path(), "book", &games(400, 2020, "1. e4 e5 2. Ba6"), &[]);
    assert!(probe(&book, "e4 e5")[0]["bonus"].as_i64().unwrap() > 25);
    let choice = bestmove(&["e4 e5", "--book", &book]);
    assert!(
        choice["best"] != "f1a6"
            && choice["explanation"].as_str().unwrap().contains("overrules the book's Ba6")
    );
    let refuted = run(&["book", "audit", &book, "--depth", "7", "--format", "json"]).json();
    assert_eq!(refuted.len(), 1);
    assert_eq!([&refuted[0]["line"], &refuted[0]["san"]], ["1.e4 e5", "Ba6"]);
}

#[test]
fn analysis_marks_theory_and_the_novelty_and_changes_no_value() {
    let folder = tempfile::tempdir().unwrap();
    // The game leaves this book at once, and transposes back into it.
    let book =
        build(folder.path(), "book", &games(200, 2020, "1. Nf3 d6 2. e4 e5 3. d4 exd4"), &[]);
    let arguments = ["analyze", OPERA, "--depth", "4", "--format", "jsonl"];
    let plain = run(&arguments).json();
    let mut marked = run(&[&arguments[..], &["--book", &book]].concat()).json();
    let novelties: Vec<_> = marked
        .iter()
        .filter(|record| record["novelty"] == true)
        .map(|record| &record["ply"])
        .collect();
    assert_eq!(novelties, [6]);
    let mut marks = Vec::new();
    for (marked, plain) in marked.iter_mut().zip(plain) {
        for row in marked["moves"].as_array_mut().unwrap() {
            marks.extend(
                row.as_object_mut()
                    .unwrap()
                    .remove("book")
                    .map(|mark| json!([row["san"], mark["games"]])),
            );
        }
        assert_eq!(
            [&marked["moves"], &marked["difficulty"]],
            [&plain["moves"], &plain["difficulty"]]
        );
    }
    assert_eq!(json!(marks), json!([["Nf3", 200], ["d4", 200], ["exd4", 200]]));
    let text = run(&["analyze", OPERA, "--depth", "1", "--book", &book]).clean();
    assert!(text.contains("  book +") && text.contains("  novelty\n"), "{text}");
}

#[test]
fn tuning_learns_a_planted_taste_and_the_result_loads() {
    let folder = tempfile::tempdir().unwrap();
    let moves = "1. b3 b6 2. Bb2 Bb7 3. e3 e6 4. d3 d6 5. Nd2 Nd7 6. Ne2 Ne7";
    let pgn = write(folder.path(), "games.pgn", &games(900, 2020, moves));
    let net = write(folder.path(), "net", "");
    let flags = ["--plies", "1-", "--depth", "1", "--rounds", "3", "--games", "0", "-o", &net];
    let report = run(&[&["tune", &pgn], &flags[..]].concat()).clean();
    let matched = |name| {
        report
            .split(name)
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!(
        matched("  after") > matched("  before") + 20.0 && report.contains("bishop pair"),
        "{report}"
    );
    let used = |flags: &[&str]| {
        run(&[&["position", "startpos", "-d", "1", "-f", "json"], flags].concat()).json().remove(0)
    };
    let tuned = used(&["--net", &net]);
    assert!(tuned["net"] != used(&[])["net"] && tuned["best"] != used(&[])["best"]);
    let answer =
        run_on(&format!("setoption name EvalFile value {net}\ngo depth 1\n"), &["uci"]).clean();
    assert!(answer.contains(&format!("bestmove {}", tuned["best"].as_str().unwrap())), "{answer}");
    run(&["tune", OPERA, "-o", &net]).complains(1, &["too few games"]);
}
