//! Debian's engines as our tools.

use crate::command::{OPERA, run};

const ENGINES: [&str; 3] =
    ["/usr/games/stockfish", "/usr/games/ethereal-chess", "/usr/games/glaurung"];

#[test]
#[ignore = "needs Debian's stockfish, ethereal-chess and glaurung"]
fn each_engine_fills_a_whole_table_the_same_way_at_any_thread_count() {
    let ours = run(&["analyze", OPERA, "--depth", "1", "--format", "jsonl"]).json();
    for engine in ENGINES {
        let with_threads = |threads| {
            let arguments =
                ["analyze", OPERA, "--depth", "5", "--format", "jsonl", "--threads", threads];
            run(&[&arguments[..], &["--engine", engine, "--engine-option", "Hash=8"]].concat())
                .json()
        };
        let theirs = with_threads("2");
        assert_eq!(theirs.len(), ours.len());
        for (theirs, ours) in theirs.iter().zip(&ours) {
            let moves = theirs["moves"].as_array().unwrap();
            assert_eq!(moves.len(), ours["moves"].as_array().unwrap().len(), "{engine}");
            assert!(
                moves.iter().all(|row| row["values"].as_array().unwrap().len() == 5),
                "{engine}"
            );
        }
        assert_eq!(
            (&theirs[32]["best"], &theirs[32]["moves"][0]["values"][4]),
            (&"d1d8".into(), &31_999.into()),
            "{engine}"
        );
        let values = |records: &[serde_json::Value]| {
            records.iter().map(|record| record["moves"].clone()).collect::<Vec<_>>()
        };
        assert!(values(&theirs) == values(&with_threads("1")), "{engine}");
    }
}

#[test]
#[ignore = "needs Debian's stockfish"]
fn crosscheck_agrees_with_stockfish_and_says_that_it_was_the_teacher() {
    let arguments = ["crosscheck", OPERA, "--engine", ENGINES[0], "--depth", "6"];
    let text = run(&arguments).clean();
    for part in [
        "Stockfish taught",
        "same best move",
        "difficulty",
        "Time a position",
        "Worst disagreements",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let report = run(&[&arguments[..], &["--format", "json"]].concat()).json().remove(0);
    assert!(report["agreement"]["best_move"].as_f64().unwrap() > 0.5, "{report}");
    // At one ply its flipped values can only match if the moves were flipped back rightly.
    assert!(report["self_agreement"]["value_error"][0].as_f64().unwrap() < 30.0, "{report}");
}

#[test]
#[ignore = "needs Debian's glaurung"]
fn we_beat_glaurung_at_equal_nodes() {
    let arguments = [
        "match",
        "self",
        ENGINES[2],
        "--openings",
        "examples/openings.epd",
        "--games",
        "4",
        "--nodes",
        "20000",
    ];
    let summary = run(&[&arguments[..], &["--adjudicate"]].concat()).clean();
    assert!(summary.contains("Elo: +") && summary.contains("Engine faults: 0 and 0"), "{summary}");
}
