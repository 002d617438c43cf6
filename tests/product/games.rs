use serde_json::Value;

use crate::command::{json_lines, run};

#[test]
fn every_kind_of_saved_file_reads_as_it_should() {
    let cases = json_lines(include_str!("../cases/expected.jsonl"));
    assert_eq!(cases.len(), 37);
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
