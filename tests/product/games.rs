use serde_json::Value;

use crate::command::{json_lines, run, run_on};

#[test]
fn every_kind_of_saved_file_reads_as_it_should() {
    let cases = json_lines(include_str!("../cases/expected.jsonl"));
    assert_eq!(cases.len(), 41);
    for case in cases {
        let file = format!("tests/cases/{}", case["file"].as_str().unwrap());
        let flags = case["flags"].as_array().into_iter().flatten().filter_map(Value::as_str);
        if let Some(expected) = case["thinking_times"].as_array() {
            let records = run(&["analyze", &file, "-d1", "-fjsonl"]).json();
            let times = records.iter().filter_map(|record| record["thinking_time"].as_f64());
            assert!(
                times
                    .collect::<Vec<_>>()
                    .ends_with(&expected.iter().filter_map(Value::as_f64).collect::<Vec<_>>()),
                "{file}"
            );
        }
        let run = run(&["games", &file, "-fjsonl"].into_iter().chain(flags).collect::<Vec<_>>());
        let outcome = match (run.code, run.err.is_empty()) {
            (0, true) => "ok",
            (0, false) => "warning",
            (1, false) => "error",
            _ => "something else",
        };
        assert_eq!(outcome, case["outcome"], "{file}: {run:?}");
        let games = json_lines(&run.out);
        assert_eq!(
            games.iter().map(|game| game["moves"].clone()).collect::<Value>(),
            case["games"],
            "{file}"
        );
        if let Some(word) = case["mentions"].as_str() {
            assert!(
                run.err.to_lowercase().contains(&word.to_lowercase()) && run.err.contains(&file),
                "{run:?}"
            );
        }
        if case["white"].is_string() {
            assert_eq!(games[0]["tags"]["White"], case["white"], "{file}");
        }
    }
}

#[test]
fn games_are_numbered_across_files() {
    let games = run(&["games", "tests/cases/clean.pgn", "tests/cases/no-tags.pgn"]).json();
    assert_eq!(
        games.iter().map(|game| game["game"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 2, 3]
    );
}

#[test]
fn exported_games_have_the_roster_and_one_with_no_move_is_kept() {
    let games = "[White \"A\"][Mine \"1\"][Result \"1-0\"]\n\n1-0\n\n[White \"B\"]\n\n1. e4 *";
    let saved = run_on(games, &["analyze", "-", "-d2", "-fjsonl"]).clean();
    for input in [games, &saved] {
        let pgn = run_on(input, &["games", "-", "-fpgn"]).clean();
        let names: Vec<_> =
            pgn.lines().take(8).filter_map(|line| line[1..].split(' ').next()).collect();
        assert_eq!(names, ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Mine"]);
        assert_eq!(pgn.matches("[Round").count(), 2);
    }
    let page = run_on(&saved, &["analyze", "-", "-fhtml"]).clean();
    assert!(page.contains("\"white\":\"A\"") && page.contains("\"white\":\"B\""));
}

#[test]
fn an_export_of_lichess_reads_as_its_pgn_would() {
    let game = r#"{"id":"abcdefgh","rated":true,"variant":"standard","speed":"blitz","createdAt":1709251199000,
        "status":"resign","winner":"black","players":{"white":{"user":{"name":"a\"b"},"rating":1500},"black":{"aiLevel":3}},
        "moves":"e4 e5 Qh5 Nc6","clock":{"initial":180,"increment":2},"clocks":[18003,18003,17950,17000],
        "analysis":[{"eval":20},{"eval":25},{"eval":-300},{"mate":-5}]}"#.replace('\n', "");
    let export = format!("{game}\n{}\n", game.replace("standard", "atomic"));
    let read = run_on(&export, &["analyze", "-", "-d1", "-fjsonl"]);
    read.complains(0, &["game 2", "atomic"]);
    let records = json_lines(&read.out);
    let tags =
        ["Date", "White", "Black", "Result", "TimeControl"].map(|name| &records[0]["tags"][name]);
    assert_eq!(tags, ["2024.02.29", "a\"b", "lichess AI level 3", "0-1", "180+2"]);
    assert_eq!((records.len(), &records[2]["thinking_time"]), (4, &2.53.into()));
    assert!(records[2]["judged"]["points_lost"].as_f64() > Some(20.0));

    let cut = run_on(&export[..export.len() - 20], &["games", "-"]);
    cut.complains(0, &["cut short"]);
    assert_eq!(cut.out.lines().count(), 1);
}
