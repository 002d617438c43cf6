//! Stockfish 19's network in our engine, with Stockfish 19 itself as the oracle.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::command::{OPERA, ROOT, path, run, run_on};

const NETWORK: &str = "target/nn-1a298aa575a0.nnue";
const ENGINE: &str = "target/node/node_modules/stockfish/bin/stockfish-19-single.js";

/// Positions of random games, none in check, since Stockfish gives those no value.
fn positions(count: usize) -> Vec<String> {
    use shakmaty::Position;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut position = shakmaty::Chess::default();
    let mut fens = Vec::new();
    while fens.len() < count {
        match rng.choice(position.legal_moves()).filter(|_| !position.is_insufficient_material()) {
            Some(chess_move) if position.halfmoves() < 40 => position.play_unchecked(chess_move),
            _ => position = shakmaty::Chess::default(),
        }
        if !position.is_check() {
            let fen = shakmaty::fen::Fen::from_position(&position, shakmaty::EnPassantMode::Legal);
            fens.push(fen.to_string());
        }
    }
    fens
}

fn internal_units(line: &str) -> Option<i32> {
    let rest = line.strip_prefix("NNUE evaluation")?;
    rest.strip_suffix("(side to move, internal units)")?.trim().parse().ok()
}

#[test]
#[ignore = "needs node, and Stockfish 19 with its network in target"]
fn its_values_are_those_of_stockfish() {
    const COUNT: usize = 3000;
    let script: String =
        positions(COUNT).iter().flat_map(|fen| ["position fen ", fen, "\neval\n"]).collect();
    let ours = run_on(&format!("setoption name EvalFile value {NETWORK}\n{script}"), &["uci"]);
    let ours: Vec<_> = ours.clean().lines().filter_map(internal_units).collect();

    let mut node = Command::new("node");
    node.current_dir(ROOT).arg(ENGINE).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut stockfish = node.spawn().unwrap();
    let mut input = stockfish.stdin.take().unwrap();
    let lines = BufReader::new(stockfish.stdout.take().unwrap()).lines();
    // Its input stays open until all answers are in, since it quits at the end of it.
    let theirs: Vec<_> = std::thread::scope(|scope| {
        scope.spawn(|| input.write_all(script.as_bytes()).unwrap());
        lines.filter_map(|line| internal_units(&line.unwrap())).take(COUNT).collect()
    });
    stockfish.kill().unwrap();
    stockfish.wait().unwrap();
    assert_eq!((ours.len(), ours), (COUNT, theirs));
}

#[test]
#[ignore = "needs Stockfish 19's network in target"]
fn analysis_names_it_and_is_the_same_at_any_thread_count() {
    let with_threads = |threads| {
        run(&["analyze", OPERA, "-d5", "-fjsonl", "--no-review", "--net", NETWORK, threads]).json()
    };
    let records = with_threads("--threads=2");
    assert_eq!(records, with_threads("--threads=1"));
    assert_eq!(records[0]["net"], "1a298aa575a0");
    assert_eq!(records[30]["best"], "b3b8");
    run(&["position", "startpos", "--rating=1800", "--net", NETWORK]).clean();
}

#[test]
#[ignore = "needs Stockfish 19's network in target"]
fn a_download_that_broke_off_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let cut = path(folder.path(), "cut.nnue");
    let whole = std::fs::read(format!("{ROOT}/{NETWORK}")).unwrap();
    for length in [100, whole.len() / 2, whole.len() - 1] {
        std::fs::write(&cut, &whole[..length]).unwrap();
        run(&["position", "startpos", "--net", &cut]).complains(1, &["cut.nnue", "cut short"]);
    }
}
