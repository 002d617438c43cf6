//! One player across many games.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::command::{OPERA, ROOT, command, csv_rows, path, read, run, run_on, write};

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

/// The pupil has Black against a rival of each number, and is rated 1400.
fn as_black(lines: &[&str]) -> String {
    lines.iter().enumerate().fold(String::new(), |mut text, (rival, moves)| {
        let _ = writeln!(
            text,
            "[White \"{rival}\"][Black \"Anna Muller\"][BlackElo \"1400\"] {moves} 1-0"
        );
        text
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn the_repertoire_has_its_results_and_its_games() {
    let found = profile(&games(3), &[]);
    assert_eq!(
        [&found["names"], &found["results"]],
        [&json!(["Müller, Anna", "Mueller,A"]), &json!([0, 3, 3])]
    );
    let [white, black] = [0, 1].map(|side| &found["repertoire"][side]);
    let visits = [1, 3, 5].map(|game| json!({ "listed_game": game, "plies": 3 }));
    assert_eq!(
        white["branches"],
        json!([{ "level": 0, "moves": "1.d4 d5 2.c4", "games": 3, "results": [0, 3, 0], "visits": visits }])
    );
    assert_eq!(black["branches"][0]["results"], json!([0, 0, 3]));
    assert!(found["findings"] == json!([]) && text(&found["caveats"][0]).contains("too few games"));
    assert_eq!(profile(&games(3), &["--color=white"])["games"], 3);
}

#[test]
fn a_repeated_blunder_is_told_once_and_leads_the_preparation_with_its_punishment() {
    let blunder = "1. e4 e5 2. Nf3 Qh4 3. Nxh4";
    let other_order = "1. Nf3 e5 2. e4 Qh4 3. Nxh4";
    let games = as_black(&[blunder, "1. e4 e5 2. Nf3 Nc6", blunder, other_order]);
    let found = profile(&games, &[]);
    let [repeat] = list(&found["repeats"]) else { panic!("{found}") };
    assert_eq!(repeat["text"], "After 1.e4 e5 2.Nf3, the player chose 2...Qh4?? in 3 of 4 games.");
    let black = &found["repertoire"][1];
    let weak_spot = &black["weak_spots"][0];
    assert_eq!(weak_spot["errors"], repeat["errors"]);
    let punishment = text(&weak_spot["punishment"]);
    assert!(punishment.starts_with("Punish it with 3.Nxh4, which nets the queen"), "{punishment}");
    // No other move is proposed where 2.Nf3 has worked.
    assert!(list(&black["traps"]).iter().all(|trap| trap["line"] != "1.e4 e5"), "{black}");

    let shown = run_on(&games, &["profile", "-", "--player=Muller"]).out;
    let first = &found["errors"][repeat["errors"][0].as_u64().unwrap() as usize];
    assert_eq!(shown.matches(text(&first["fen"])).count(), 1, "{shown}");
}

#[test]
fn an_error_on_the_first_move_has_a_whole_sentence() {
    let game = |rival| format!("[White \"Anna Muller\"][Black \"{rival}\"] 1. g4 d5 0-1\n");
    let found = profile(&(game(1) + &game(2)), &[]);
    let sentence = text(&found["repeats"][0]["text"]);
    assert!(
        sentence.starts_with("In the starting position, the player chose 1.g4?")
            && sentence.ends_with(" in both games."),
        "{sentence}"
    );
}

#[test]
fn there_are_always_three_things_to_work_on_and_none_is_sure_without_mistakes() {
    let found = profile(&as_black(&["1. e4 e5"]), &[]);
    let advice = list(&found["advice"]);
    assert!(advice.len() == 3 && advice.iter().all(|one| one["confidence"] == "tentative"));
    assert!(advice.iter().all(|one| text(&one["evidence"]).contains("none in 1 game,")));
}

#[test]
fn each_mistake_is_of_the_kind_that_a_player_would_name() {
    let cases = [
        ("1. e4 e5 2. Nf3 Qh4", "hung piece"),
        ("1. e4 e5 2. Bc4 Nc6 3. Qh5 a6", "overlooked a threat"),
        ("1. e4 f6 2. d4 g5", "allowed a king attack"),
        ("1. f3 e5 2. g4 a6", "missed a king attack"),
        ("1. e4 Nf6 2. Qh5 a6", "missed a winning capture"),
    ];
    for (moves, kind) in &cases {
        let found = profile(&as_black(&[moves]), &[]);
        let last = list(&found["errors"]).last().unwrap();
        assert_eq!([&last["kind"], &found["advice"][0]["kind"]], [kind; 2], "{moves}");
    }
    let fork =
        "[White \"Anna Muller\"][FEN \"4k3/pp3ppp/8/8/1n6/8/1P3PPP/R3K3 w - - 0 20\"] 20. h3 *";
    assert_eq!(profile(fork, &[])["errors"][0]["kind"], "allowed a fork");
}

#[test]
fn a_trap_that_two_orders_of_moves_reach_is_told_once() {
    let game = |rival: usize| {
        let middle = ["Nf3 Qe7 4. Bf4", "Bf4 Qe7 4. Nf3"][rival % 2];
        let tags = format!("[White \"Anna Muller\"][Black \"{rival}\"][WhiteElo \"1100\"]");
        format!("{tags} 1. d4 e5 2. dxe5 Nc6 3. {middle} Qb4+ 5. Bd2 1-0\n")
    };
    let found = profile(&(0..6).map(game).collect::<String>(), &[]);
    let traps = found["repertoire"][0]["traps"].as_array().unwrap();
    let of_all: Vec<_> =
        traps.iter().filter(|trap| trap["line"].as_str().unwrap().ends_with("5.Bd2")).collect();
    let [trap] = of_all[..] else { panic!("{traps:?}") };
    assert!(trap["uci"] == "b4b2" && trap["reached"] == 6, "{trap}");
    assert!(text(&trap["punishment"]).starts_with("Punish it with 6...Bb4"), "{trap}");
}

#[test]
fn a_habit_far_beyond_the_rating_leads_the_advice_and_saved_analysis_gives_the_same() {
    let games = games(15);
    let found = profile(&games, &[]);
    let first = &found["advice"][0];
    assert_eq!([&first["title"], &first["confidence"]], ["Stop hanging pieces", "sure"]);
    assert!(text(&first["evidence"]).contains("15 in 30 games"), "{first}");
    assert_eq!(found["mistakes"][0]["made"], 15);
    let lost: f64 = list(&found["errors"])
        .iter()
        .filter_map(|one| one["verdict"]["points_lost"].as_f64())
        .sum();
    let cost = found["mistakes"][0]["cost"].as_f64().unwrap();
    assert!((cost - lost / 30.0).abs() < 1e-9 && first["cost"]["value"].as_f64() < Some(cost));
    let saved = run_on(&games, &["analyze", "-", "-fjsonl"]).clean();
    let again = profile(&saved, &[]);
    assert!(
        again["repeats"] == found["repeats"] && again["advice"][0]["errors"] == first["errors"]
    );
    assert!(profile(&saved, &["-t1"]) == again);

    let shallow = profile(&games, &["-d2"]);
    assert_eq!((&shallow["findings"], &shallow["mistakes"][0]["made"]), (&json!([]), &json!(15)));
    assert!(shallow["strength"].is_null() && shallow["mistakes"][0]["expected"].is_null());
    let mixed =
        run_on(&games.replace("Rival", "Other"), &["analyze", "-", "-d2", "-fjsonl"]).out + &saved;
    let mixed = profile(&mixed, &[]);
    assert_eq!((&mixed["method"], &mixed["mistakes"][0]["made"]), (&again["method"], &json!(30)));
}

#[test]
fn an_unrated_player_is_measured_against_their_strength() {
    let flags = ["analyze", "examples/byrne-fischer.pgn", "-d8", "--plies=17-21", "-fjsonl"];
    let game = run(&flags).clean().replace("Byrne, Donald", "Anna Muller");
    let saved: String = (0..40).map(|rival| game.replace("Fischer", &rival.to_string())).collect();
    let unrated = profile(&saved, &[]);
    assert_eq!(unrated["rating"], unrated["strength"]["value"].as_f64().unwrap() as u64);
    let rated = profile(&saved, &[&format!("--rating={}", unrated["rating"])]);
    let [guessed, known] =
        [unrated, rated].map(|found| found["mistakes"][0]["expected"].as_f64().unwrap());
    assert!((guessed / known - 1.0).abs() < 0.04, "{guessed} {known}");
}

#[test]
fn two_runs_of_different_plies_make_one_game() {
    let game = as_black(&["1. e4 f6 2. d4 g5 3. a3 h5 4. a4 Rh6"]);
    let part = |plies| run_on(&game, &["analyze", "-", "-d4", "-fjsonl", "--plies", plies]).clean();
    let [whole, parts] = [part("1-"), part("5-") + &part("-4")].map(|saved| profile(&saved, &[]));
    let counts = |found: &Value| ["moves", "made"].map(|count| found["mistakes"][0][count].clone());
    assert!(parts["games"] == 1 && counts(&parts) == counts(&whole), "{parts}");
    assert_eq!(list(&parts["errors"]).len(), list(&whole["errors"]).len());
}

#[test]
#[cfg(target_os = "linux")]
fn the_records_of_games_are_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let opera = read(&format!("{ROOT}/{OPERA}"));
    let peak_kilobytes = |count: usize| {
        let game = |rival| opera.replace("[Black \"", &format!("[Black \"{rival} ")) + "\n";
        let file = write(folder.path(), "games.pgn", &(0..count).map(game).collect::<String>());
        let mut profile = command(&["profile", &file, "--player=Morphy", "-d1", "-t1"]);
        let mut child = profile.stdout(std::process::Stdio::null()).spawn().unwrap();
        let mut peak = 0;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
            let status = status.unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            peak = line.map_or(peak, |line| line.trim_end_matches("kB").trim().parse().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        peak
    };
    // The records of this game take over 100 KB.
    let [few, many]: [i64; 2] = [20, 320].map(peak_kilobytes);
    assert!(few > 0 && many - few < 300 * 40, "{few} {many}");
}

#[test]
fn homework_is_near_the_pupils_level_unless_a_rating_is_asked_for() {
    let puzzles = |rating: u16, flags: &[&str]| {
        let tags = format!("[Site \"lichess.org\"][White \"A\"][WhiteElo \"{rating}\"]");
        let game = format!("{tags}[FEN \"6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1\"] 1. h3 *");
        run_on(&game, &[&["puzzles", "-", "-d4", "-fcsv"], flags].concat())
    };
    let all = csv_rows(&puzzles(2400, &[]).out);
    let level = all[0]["puzzle_rating"].parse::<f64>().unwrap() as u16;
    let count = |rating, flags: &[&str]| csv_rows(&puzzles(rating, flags).out).len();
    assert_eq!([level + 400, level + 600].map(|rating| count(rating, &["--player=A"])), [1, 0]);
    assert_eq!(count(2400, &["--player=A", "--min-puzzle-rating=0"]), 1);
    assert!(puzzles(2400, &["--player=A"]).err.contains("level are left out: 1"));

    let hard = |rating: u16| {
        let game = read(&format!("{ROOT}/examples/byrne-fischer.pgn"))
            .replace("[Black ", &format!("[BlackElo \"{rating}\"][Black "));
        let flags =
            ["puzzles", "-", "--player=Fischer", "--plies=34", "--confirm-depth=12", "-fcsv"];
        csv_rows(&run_on(&game, &flags).out).len()
    };
    assert_eq!([800, 2400].map(hard), [0, 1]);
}

#[test]
fn ratings_of_two_pools_are_not_averaged() {
    let online = "[White \"Anna Muller\"][Site \"lichess.org\"][WhiteElo \"2400\"] 1. d4 *";
    let found = profile(&(games(1) + online), &["-d2"]);
    assert_eq!((&found["rating"], &found["pool"]), (&json!(1800), &json!("over-the-board")));
    assert!(found["caveats"].to_string().contains("another pool (1 of 3)"));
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
