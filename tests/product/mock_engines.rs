//! Engines that are shell scripts, each with a quirk or a fault of real ones.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::command::{BINARY, OPERA, Run, json_lines, path, read, run, run_on, write};

/// White can play a1a2 or a1b1.
const TWO_MOVES: &str = "8/8/8/8/8/2k5/7p/K7 w - - 0 1";
const ANSWER: &str = "echo 'info depth 1 score cp 5 pv a1a2'; echo 'info depth 1 score cp 3 pv a1b1'; echo bestmove a1a2";

/// A child shell writes the script, since a file that this process has open cannot be run.
fn script(folder: &Path, text: &str) -> String {
    let path = folder.join("an engine").to_str().unwrap().to_owned();
    let text = format!("#!/bin/sh\ncd \"$(dirname \"$0\")\"\n{text}\n");
    assert!(
        Command::new("sh")
            .args(["-c", "printf %s \"$1\" > \"$2\" && chmod +x \"$2\"", "sh", &text, &path])
            .status()
            .unwrap()
            .success()
    );
    path
}

fn engine(folder: &Path, most_lines: u32, on_go: &str) -> String {
    script(
        folder,
        &format!(
            "while read -r line; do echo \"$line\" >> heard; case \"$line\" in
               uci) echo 'id name Mock \"1\"'; echo 'option name MultiPV type spin default 1 min 1 max {most_lines}'; echo uciok;;
               isready) echo readyok;;
               go*) {on_go};;
             esac; done"
        ),
    )
}

fn analyse(engine: &str, positions: usize) -> Run {
    let arguments = [
        "analyze",
        "-",
        "--depth",
        "4",
        "--threads",
        "1",
        "--format",
        "jsonl",
        "--engine-timeout",
        "2",
    ];
    run_on(
        &format!("{TWO_MOVES}\n").repeat(positions),
        &[&arguments[..], &["--engine", engine]].concat(),
    )
}

fn rows(record: &Value) -> Value {
    record["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["uci"], row["values"], row["coarse"]]))
        .collect()
}

#[test]
fn a_judge_searches_after_the_move_only_if_it_is_not_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let answers = "case $(grep -c '^go' heard) in \
        3) echo 'info depth 9 score mate 3 pv g1f3'; echo bestmove g1f3;; \
        2) echo 'info depth 9 score cp -100 pv c7c5'; echo bestmove c7c5;; \
        *) echo 'info depth 9 score cp 30 pv e2e4'; echo bestmove e2e4;; esac";
    let judge = engine(folder.path(), 1, answers);
    let flags = ["analyze", "-", "-d2", "-t1", "-fjsonl", "--judge", &judge, "--judge-nodes=77"];
    let records = run_on("1. e4 e5 *", &flags).json();
    assert_eq!(records[0]["judged"], json!({ "by": "Mock \"1\"", "points_lost": 0.0 }));
    // From −100 centipawns to being mated.
    let lost = records[1]["judged"]["points_lost"].as_f64().unwrap();
    assert!((lost - (40.897 - 2.455)).abs() < 0.01, "{lost}");
    assert_eq!(read(&path(folder.path(), "heard")).matches("go nodes 77").count(), 3);

    let silent = engine(folder.path(), 1, "echo bestmove e2e4");
    run_on("1. e4 *", &["analyze", "-", "-d2", "--judge", &silent]).complains(1, &["no value"]);
    let saved = run_on("1. e4 *", &["analyze", "-", "-d2", "-fjsonl"]).clean();
    run_on(&saved, &["analyze", "-", "--judge", &judge]).complains(1, &["a judge"]);
}

#[test]
fn lines_are_keyed_by_depth_and_move_and_gaps_are_filled() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [
        "depth 2 multipv 1 score cp 10 pv a1a2",
        "depth 1 multipv 2 score cp 7 pv a1b1",
        "depth 3 multipv 1 score cp 999 lowerbound pv a1b1",
        "depth 4 multipv 1 score cp 1 pv a1b1",
        "depth 4 multipv 1 score mate -3 nodes 77 pv a1b1",
        "depth 5 multipv 1 score cp 500 pv a1b1",
    ];
    let on_go = lines.map(|line| format!("echo info {line}; ")).concat() + "echo bestmove a1a2";
    let record = analyse(&engine(folder.path(), 9, &on_go), 1).json().remove(0);
    assert_eq!(
        rows(&record),
        json!([["a1a2", [10, 10, 10, 10], [1, 3, 4]], ["a1b1", [7, 7, 7, -31_994], [2, 3]]])
    );
    assert_eq!(
        (&record["engine"], &record["nodes"], record.get("net")),
        (&json!("Mock \"1\""), &json!(77), None)
    );
}

#[test]
fn an_engine_with_few_lines_searches_in_batches_from_an_empty_hash() {
    let folder = tempfile::tempdir().unwrap();
    let mock = engine(
        folder.path(),
        1,
        "echo \"info depth 4 score cp 1 pv ${line##* }\"; echo bestmove a1a2",
    );
    assert_eq!(analyse(&mock, 1).json()[0]["moves"].as_array().unwrap().len(), 2);
    let heard = std::fs::read_to_string(folder.path().join("heard")).unwrap();
    assert_eq!(
        ["ucinewgame", "MultiPV value 1", "searchmoves"].map(|text| heard.matches(text).count()),
        [2; 3]
    );
}

#[test]
fn a_faulty_engine_is_reported_with_the_fen_and_restarted() {
    for (fault, cause) in [
        ("exit 3", "exited"),
        ("sleep 1000", "timed out"),
        ("yes info nonsense", "timed out"),
        ("echo info depth 1 score cp 0 pv e2e4", "illegal move \"e2e4\""),
        ("echo bestmove a1a2", "no value for the move"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = analyse(
            &engine(
                folder.path(),
                9,
                &format!("if [ -e failed ]; then {ANSWER}; else touch failed; {fault}; fi"),
            ),
            2,
        );
        run.complains(0, &[TWO_MOVES, cause, "restarting"]);
        assert_eq!(json_lines(&run.out).len(), 2);
    }
}

#[test]
fn an_engine_that_always_fails_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let mock = engine(folder.path(), 9, "exit");
    analyse(&mock, 1).complains(1, &["failed on 1 of 1 positions"]);
    let run = analyse(&mock, 50);
    run.complains(1, &["error: engine", TWO_MOVES]);
    assert_eq!(run.err.matches("left out").count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    analyse(&engine(folder.path(), 9, &format!("sleep 1000 & echo $$ $! > pids; {ANSWER}")), 1)
        .clean();
    for pid in std::fs::read_to_string(folder.path().join("pids")).unwrap().split_whitespace() {
        let is_gone = || {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .ok()
                .is_none_or(|stat| stat.contains(") Z"))
        };
        let pause = || std::thread::sleep(std::time::Duration::from_millis(20));
        assert!(
            (0..500).any(|_| is_gone() || {
                pause();
                false
            }),
            "process {pid} lives on"
        );
    }
}

#[test]
fn what_is_no_engine_or_no_option_is_named() {
    let folder = tempfile::tempdir().unwrap();
    run(&["analyze", OPERA, "--engine", "no/such/engine"])
        .complains(1, &["no/such/engine", "cannot start"]);
    run(&["analyze", OPERA, "--engine", &script(folder.path(), "echo hello")])
        .complains(1, &["uciok"]);
    let mock = engine(folder.path(), 9, ANSWER);
    run(&["analyze", OPERA, "--engine", &mock, "--engine-option", "Hush=1"])
        .complains(1, &["no option \"Hush\""]);
    run(&["analyze", OPERA, "--engine", &mock, "--engine-option", "MultiPV=1\nquit"])
        .complains(1, &["more than one line"]);
    run(&["analyze", "tests/cases/chess960.pgn", "--engine", &mock]).complains(1, &["Chess960"]);
}

#[test]
fn an_engine_forfeits_by_an_illegal_move_or_on_time() {
    for (on_go, tally) in [
        ("echo bestmove a1a1", "Engine faults: 0 and 2"),
        ("sleep 1.2; echo bestmove a1a1", "Out of time: 0 and 2"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mock = engine(folder.path(), 1, on_go);
        let pgn = folder.path().join("games.pgn");
        let limit = if on_go.starts_with("sleep") { ["--tc", "1"] } else { ["--depth", "1"] };
        let arguments = [
            "match",
            "self",
            &mock,
            "--openings",
            "examples/openings.epd",
            "--games",
            "2",
            "--pgn",
            pgn.to_str().unwrap(),
        ];
        let summary = run(&[&arguments[..], &limit].concat()).out;
        assert!(summary.contains("(+2 =0 -0)") && summary.contains(tally), "{summary}");
        assert_eq!(run(&["games", pgn.to_str().unwrap()]).json()[0]["tags"]["Black"], "Mock \"1\"");
    }
}

#[test]
fn an_engine_in_a_match_hears_the_whole_game_past_captures() {
    const FEN: &str = "4k3/8/8/8/8/8/3q3P/4K3 w - - 0 1";
    let folder = tempfile::tempdir().unwrap();
    let mock = engine(folder.path(), 1, "echo bestmove a1a1");
    let arguments = ["match", "self", &mock, "--openings", "-", "--games", "2", "--depth", "2"];
    assert!(run_on(FEN, &arguments).out.contains("(+2 =0 -0)"));
    let heard = read(&path(folder.path(), "heard"));
    assert!(heard.contains(&format!("position fen {FEN} moves e1d2\n")), "{heard}");
}

#[test]
fn crosscheck_finds_our_own_uci_side_close_to_our_tables() {
    let folder = tempfile::tempdir().unwrap();
    let ourselves = script(folder.path(), &format!("exec '{}' uci", BINARY.display()));
    let report =
        run(&["crosscheck", OPERA, "--engine", &ourselves, "--depth", "4", "--format", "json"])
            .json()
            .remove(0);
    assert_eq!(report["positions"], 32);
    for side in ["agreement", "self_agreement"] {
        assert!(report[side]["best_move"].as_f64().unwrap() > 0.6, "{report}");
        assert!(report[side]["value_error"][0].as_f64().unwrap() < 30.0, "{report}");
        assert!(report[side]["rank_correlation"]["steady_difficulty"].as_f64().unwrap() > 0.6);
        assert!(report[side]["rank_correlation"]["hazard"].as_f64().unwrap() > 0.6);
    }
}

#[test]
fn resuming_tries_lost_positions_again_and_no_others() {
    for (format, name) in [("-fjsonl", "out.jsonl"), ("-fcsv", "out.csv")] {
        let folder = tempfile::tempdir().unwrap();
        let fails = "if [ ! -e mended ] && tail -n 3 heard | grep -q ' 0 2$'; then exit; fi";
        let mock = engine(folder.path(), 9, &format!("{fails}; {ANSWER}"));
        let list =
            [1, 2, 3].map(|number| TWO_MOVES.replace(" 0 1", &format!(" 0 {number}\n"))).concat();
        let list = write(folder.path(), "list", &list);
        let out = path(folder.path(), name);
        let arguments = ["analyze", &list, "-d1", "-t1", format, "--engine", &mock];
        let resumed = [&arguments[..], &["-o", &out, "--resume"]].concat();
        run(&resumed).complains(1, &["failed on 1 of 3 positions"]);
        run(&["puzzles", &list, "-d1", "-t1", "--engine", &mock])
            .complains(1, &["failed on 1 of 3"]);

        // The first release's records are taken up too, and are written again in today's format.
        let saved = if format == "-fcsv" { "out.csv.journal" } else { name };
        let today = read(&path(folder.path(), saved));
        assert!(today.contains("\"format_version\":2"));
        write(folder.path(), saved, &today.replace("\"format_version\":2", "\"format_version\":1"));

        let _ = write(folder.path(), "mended", "");
        let heard = write(folder.path(), "heard", "");
        run(&resumed).clean();
        assert_eq!(read(&heard).matches("go depth").count(), 1);
        assert_eq!(read(&out), run(&arguments).clean());
    }
}

#[test]
fn an_engine_that_grows_a_tree_is_named_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let text = read(&engine(folder.path(), 9, ANSWER))
        .replace("echo uciok", "echo 'option name CPuct type string default 1.7'; echo uciok");
    analyse(&script(folder.path(), &text), 1).complains(0, &["does not search depth by depth"]);
}
