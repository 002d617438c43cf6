//! One player across many games.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::command::{path, run, run_on};

/// As Black the pupil hangs the queen in every game, and as White plays quietly.
fn games(count: usize) -> String {
    (0..count).fold(String::new(), |mut text, game| {
        let name = ["Müller, Anna", "Mueller,A"][game % 2];
        let tags = format!("[Date \"2020.01.{:02}\"][WhiteElo \"1800\"][BlackElo \"1800\"]", game % 28 + 1);
        let _ = writeln!(text, "[White \"Rival {game}\"][Black \"{name}\"]{tags}[Result \"1-0\"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0");
        let _ = writeln!(text, "[White \"{name}\"][Black \"Rival {game}\"]{tags}[Result \"1/2-1/2\"] 1. d4 d5 2. c4 1/2-1/2");
        text
    })
}

fn profile(input: &str, flags: &[&str]) -> Value {
    let flags = [&["profile", "-", "--player=anna muller", "-fjson"], flags].concat();
    serde_json::from_str(&run_on(input, &flags).out).unwrap()
}

#[test]
fn the_repertoire_has_its_results_and_the_place_where_it_goes_wrong() {
    let found = profile(&games(3), &[]);
    assert_eq!(
        [&found["names"], &found["results"]],
        [&json!(["Müller, Anna", "Mueller,A"]), &json!([0, 3, 3])]
    );
    let [white, black] = [0, 1].map(|side| &found["repertoire"][side]);
    assert_eq!(
        white["branches"],
        json!([{ "level": 0, "moves": "1.d4 d5 2.c4", "games": 3, "results": [0, 3, 0] }])
    );
    assert_eq!(black["branches"][0]["results"], json!([0, 0, 3]));
    assert_eq!(
        black["weak_spots"],
        json!([{ "line": "1.e4 e5 2.Nf3", "reached": 3, "errors": [0, 1, 2] }])
    );
    assert_eq!(found["errors"][0]["name"], "2...Qh4??");
    assert!(
        found["findings"] == json!([])
            && found["caveats"][0].as_str().unwrap().contains("too few games")
    );
    assert_eq!(profile(&games(3), &["--color=white"])["games"], 3);
}

#[test]
fn a_trap_that_two_orders_of_moves_reach_is_told_once() {
    let game = |rival: usize| {
        let middle = ["Nf6 3. Nc3 Nc6", "Nc6 3. Nc3 Nf6"][rival % 2];
        let tags = format!("[White \"Anna Muller\"][Black \"{rival}\"][WhiteElo \"1300\"]");
        format!("{tags} 1. e4 e5 2. Bc4 {middle} 4. Nf3 1-0\n")
    };
    let found = profile(&(0..6).map(game).collect::<String>(), &[]);
    let traps = found["repertoire"][0]["traps"].as_array().unwrap();
    let of_all: Vec<_> =
        traps.iter().filter(|trap| trap["line"].as_str().unwrap().ends_with("4.Nf3")).collect();
    assert!(
        matches!(of_all[..], [trap] if trap["uci"] == "f6e4" && trap["reached"] == 6),
        "{found}"
    );
}

#[test]
fn a_habit_far_beyond_the_rating_leads_the_findings_and_saved_analysis_gives_the_same() {
    let games = games(15);
    let found = profile(&games, &[]);
    let findings = found["findings"].as_array().unwrap();
    let hanging = findings
        .iter()
        .find(|finding| finding["title"] == "Stop hanging pieces")
        .unwrap_or_else(|| panic!("{findings:?}"));
    assert!(
        hanging["text"].as_str().unwrap().starts_with("15 mistakes") && hanging["errors"][0] == 0
    );
    assert_eq!(found["mistakes"][0]["made"], 15);
    let saved = run_on(&games, &["analyze", "-", "-fjsonl"]).clean();
    let again = profile(&saved, &[]);
    assert!(again["errors"] == found["errors"] && again["findings"] == found["findings"]);
    assert!(profile(&saved, &["-t1"]) == again);

    let shallow = profile(&games, &["-d2"]);
    assert_eq!((&shallow["findings"], &shallow["mistakes"][0]["made"]), (&json!([]), &json!(15)));
    assert!(shallow["strength"].is_null() && shallow["mistakes"][0]["expected"].is_null());
    let mixed =
        run_on(&games.replace("Rival", "Other"), &["analyze", "-", "-d2", "-fjsonl"]).out + &saved;
    let mixed = profile(&mixed, &[]);
    assert_eq!((&mixed["method"], &mixed["mistakes"][0]["made"]), (&found["method"], &json!(30)));
}

#[test]
fn ratings_of_two_pools_are_not_averaged() {
    let online = "[White \"Anna Muller\"][Site \"lichess.org\"][WhiteElo \"2400\"] 1. d4 *";
    let found = profile(&(games(1) + online), &["-d2"]);
    assert_eq!((&found["rating"], &found["pool"]), (&json!(1800), &json!("over-the-board")));
    assert!(found["caveats"].to_string().contains("1 of the games are of another pool"));
}

#[test]
fn a_name_that_fits_several_players_or_none_lists_them() {
    let games = games(1) + "[White \"Müller, Karsten\"] 1. e4 *";
    run_on(&games, &["profile", "-", "--player=Muller"])
        .complains(1, &["2 players", "Müller, Anna (2 games)", "Karsten"]);
    run_on(&games, &["profile", "-", "--player=Otto Muller"])
        .complains(1, &["no player", "Karsten"]);
    run_on(&games, &["profile", "-"]).complains(2, &["--player"]);
}

#[test]
fn a_book_is_built_from_one_players_games_with_one_colour() {
    let folder = tempfile::tempdir().unwrap();
    let book = path(folder.path(), "book");
    run_on(&games(1), &["book", "build", "-", "--player=Anna", "--color=black", "-o", &book])
        .clean();
    let moves =
        run(&["book", "probe", &book, "startpos", "-fjson"]).json().remove(0)["moves"].take();
    assert!(moves.as_array().unwrap().len() == 1 && moves[0]["uci"] == "e2e4", "{moves}");
}
