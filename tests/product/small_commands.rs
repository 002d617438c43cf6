use serde_json::json;

use crate::command::{START, run, run_on};

#[test]
fn position_marks_late_finds_and_traps() {
    let line_of = |fen, san: &str| {
        let text = run(&["position", fen, "--depth", "8"]).clean();
        text.lines().find(|line| line.starts_with(san)).unwrap().to_owned()
    };
    assert!(
        line_of("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16", "Qb8+")
            .ends_with("late find")
    );
    // The knight is free until Black mates on the back rank.
    assert!(line_of("4r1k1/5ppp/8/n7/8/8/5PPP/R5K1 w - - 0 1", "Rxa5").ends_with("trap"));
}

#[test]
fn position_fits_a_hundred_columns_and_keeps_its_last_depth() {
    for fen in [START, "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"] {
        let text = run(&["position", fen, "--rating=2000", "--repeats=2"]).clean();
        assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
    let text = run(&["position", "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", "--depth=40"]).clean();
    assert!(text.lines().all(|line| line.len() <= 100), "{text}");
    assert!(text.contains(" 40 lost") && text.contains("left out for room"), "{text}");
}

#[test]
fn position_flags_estimates_unless_asked_to_be_exact() {
    let coarse_rows = |more: &[&str]| {
        let record = run(&[
            &[
                "position",
                "startpos",
                "--depth",
                "9",
                "--format",
                "json",
                "--moves",
                "e4 e5 Qh5 Nf6",
            ],
            more,
        ]
        .concat())
        .json();
        record[0]["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row.get("coarse").is_some())
            .count()
    };
    assert!(coarse_rows(&[]) > 0 && coarse_rows(&["--exact"]) == 0);
}

#[test]
fn position_goes_past_the_papers_depth() {
    let record = run(&[
        "position",
        "8/8/4k1p1/p4p1p/P3pP1P/4K1P1/8/8 w - -",
        "--depth",
        "24",
        "--format",
        "json",
    ])
    .json();
    assert_eq!(record[0]["moves"][0]["values"].as_array().unwrap().len(), 24);
}

#[test]
fn position_names_what_is_impossible() {
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/4KK2 w - -", "more than one king"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - -", "not to move is in check"),
        ("4k2P/8/8/8/8/8/8/4K3 w - -", "back rank"),
        ("4k3/8/8/8/8/8/8/4K3 w K -", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3", "whose move"),
        ("chess", "cannot read"),
    ] {
        run(&["position", fen]).complains(1, &[fen, cause]);
    }
    run(&["position", START, "--moves", "e4", "e4"]).complains(1, &["illegal move \"e4\""]);
}

#[test]
fn measure_reads_a_table_a_line() {
    let measured =
        run_on("{\"values\":[[10,-40],[0,25]]}\n\n{\"values\":[[5,6]]}\n", &["measure", "-"])
            .json();
    assert_eq!([&measured[0]["complexity"], &measured[0]["difficulty"]], [2.0, 3.0]);
    assert!((measured[0]["swing"][0].as_f64().unwrap() + 1.75_f64.ln()).abs() < 1e-12);
    assert_eq!(
        (measured[1].get("complexity"), &measured[1]["swing"]),
        (Some(&json!(null)), &json!([0.0]))
    );
}

#[test]
fn measure_names_the_bad_line() {
    for (line, cause) in [
        ("{\"values\":[[1,2],[3]]}", "option 2 has 1 values"),
        ("{\"values\":[[1,\"x\"]]}", "at column"),
        ("{}", "expected {\"values\""),
        ("{\"format_version\":3,\"moves\":[]}", "newer"),
    ] {
        run_on(&format!("{{\"values\":[]}}\n{line}"), &["measure", "-"])
            .complains(1, &["line 2", cause]);
    }
    let wide = format!("{{\"values\":[{}[0]]}}", "[0],".repeat(10_000));
    run_on(&wide, &["measure", "-"]).complains(1, &["line 1", "limit of 10000"]);
    run_on("item,option,depth,value\na,x,1,1.234\na,y,1,950\n", &["measure", "-"])
        .complains(1, &["line 2", "thousands or decimals"]);
    run_on("", &["measure", "-"]).complains(1, &["no table"]);
    run(&["measure", "-", "--damping", "0"]).complains(2, &["above 0"]);
}

#[test]
fn perft_ends_with_the_number_alone() {
    let count = |depth| run(&["perft", START, depth]).clean().lines().last().unwrap().to_owned();
    assert_eq!(["0", "1", "4"].map(count), ["1", "20", "197281"]);
}

#[test]
fn only_perft_takes_a_check_that_no_move_could_give() {
    let fen = "B6b/8/8/8/2K5/5k2/8/b6B b - - 0 1";
    // Both bishops attack the king, which has six squares off their diagonal.
    assert!(run(&["perft", fen, "1"]).clean().ends_with("\n6\n"));
    run(&["position", fen]).complains(1, &["no move could have given this check"]);
}

#[test]
fn the_signature_depends_on_the_tables_and_not_on_the_kernel() {
    let signature = |arguments: &[&str]| run(arguments).clean().lines().last().unwrap().to_owned();
    let best = signature(&["bench", "--depth", "7"]);
    assert!(best.starts_with("signature: "));
    assert_eq!(best, signature(&["bench", "--depth", "7", "--kernel", "portable"]));
    assert_ne!(best, signature(&["bench", "--depth", "6"]));
}

/// A change to the tables needs a new line here, so a new revision, or old runs would be resumed with it.
#[test]
fn the_search_revision_has_its_signature() {
    const SIGNATURES: [(u32, &str); 10] = [
        (1, "d7a563a4"),
        (2, "8f0072be"),
        (3, "b3c26377"),
        (4, "707e63b5"),
        (5, "4f877749"),
        (6, "8f739f8e"),
        (7, "aab9b4bb"),
        (8, "aab9b4bb"),
        (9, "7ed12689"),
        (10, "33f89e15"),
    ];
    let text = run(&["bench"]).clean();
    let signature = text.trim_end().rsplit(' ').next().unwrap();
    assert_eq!(SIGNATURES.last(), Some(&(plydepth_engine::search::REVISION, signature)));
    assert!(SIGNATURES.iter().map(|&(revision, _)| revision).eq(1..=SIGNATURES.len() as u32));
}

#[test]
fn match_exchanges_colours_and_saves_games_that_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn").to_str().unwrap().to_owned();
    let arguments = [
        "match",
        "self",
        "self",
        "--openings",
        "examples/openings.epd",
        "--games",
        "4",
        "--depth",
        "3",
    ];
    let summary =
        run(&[&arguments[..], &["--concurrency", "2", "--sprt", "-5,5", "--pgn", &pgn]].concat())
            .clean();
    assert!(
        summary.contains("score 50.0%")
            && summary.contains("[0, 0, 2, 0, 0]")
            && summary.contains("undecided"),
        "{summary}"
    );

    let games = run(&["games", &pgn]).json();
    assert_eq!(games.len(), 4);
    assert_eq!(
        (&games[0]["tags"]["White"], &games[0]["moves"]),
        (&games[1]["tags"]["Black"], &games[1]["moves"])
    );
    assert_ne!(games[0]["tags"]["White"], games[1]["tags"]["White"]);
    assert_ne!(games[0]["tags"]["FEN"], games[2]["tags"]["FEN"]);
}
