use serde_json::Value;

use crate::command::{json_lines, run};

#[test]
fn every_kind_of_saved_file_reads_as_it_should() {
    let cases = json_lines(include_str!("../cases/expected.jsonl"));
    assert_eq!(cases.len(), 23);
    for case in cases {
        let file = format!("tests/cases/{}", case["file"].as_str().unwrap());
        let run = run(&["games", &file, "--format", "jsonl"]);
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
