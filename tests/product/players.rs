use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::command::{OPERA, ROOT, csv_rows, read, run, run_on, write};

/// Black has just offered the pawn on e5, which it loses to take.
const BAIT: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7";
const MATE_IN_TWO: &str = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn position(fen: &str, flags: &[&str]) -> Value {
    run(&[&["position", fen, "-fjson"], flags].concat()).json().remove(0)
}

#[test]
fn the_embedded_models_suit_the_defaults_and_add_up() {
    for (pool, ratings) in [
        ("over-the-board", ["1700", "2700"]),
        ("online", ["900", "1900"]),
        ("chess.com", ["300", "1500"]),
    ] {
        let [weak, strong] =
            ratings.map(|rating| position(BAIT, &["--rating", rating, "--pool", pool]));
        let moves = weak["moves"].as_array().unwrap();
        let forecast = &weak["forecast"];
        let sum = |value: &dyn Fn(&Value) -> f64| {
            moves.iter().map(|row| number(&row["chance"]) * value(row)).sum::<f64>()
        };
        assert!((sum(&|_| 1.0) - 1.0).abs() < 1e-9 && forecast["pool"] == pool);
        assert!(
            (sum(&|row| number(&row["loss"])) - number(&forecast["expected_loss"])).abs() < 1e-9
        );
        assert!(number(&strong["forecast"]["expected_loss"]) < number(&forecast["expected_loss"]));
        assert_eq!(forecast["curve"], strong["forecast"]["curve"]);
    }
    let text = run(&["position", MATE_IN_TWO, "--rating", "2000"]).clean();
    assert!(
        text.contains("Players rated 2000 (over-the-board, classical) find the best move"),
        "{text}"
    );
    let text = run(&["position", BAIT, "--rating=400", "--pool=chess.com"]).clean();
    let curve = text.lines().find(|line| line.starts_with("rating ")).unwrap();
    assert!(curve.len() <= 100 && curve.contains(" 400 ") && curve.contains(" 3000 "), "{curve}");
}

#[test]
fn a_model_warns_of_other_tables_and_ratings() {
    run(&["position", "startpos", "-d4", "--rating=900"])
        .complains(0, &["fitted with", "depth 10", "depth 4", "not to 900"]);
    run(&["position", "startpos", "--rating=1900", "-d8"]).clean();
    run(&["position", "startpos", "--rating=1900", "-d11"]).clean();
    run(&["position", "startpos", "--rating=1900", "-d7"]).complains(0, &["depth 7"]);
    run(&["position", "startpos", "--rating=1900", "--net=tests/formats/network-2.nnue"])
        .complains(0, &["fitted with"]);
    run(&["position", "startpos", "--pool=online"]).complains(2, &["--rating"]);
    run(&["position", "startpos", "--rating=2000", "--model", OPERA])
        .complains(1, &[OPERA, "not a whole model"]);
    let folder = tempfile::tempdir().unwrap();
    let model = fs::read_to_string(Path::new(ROOT).join("tests/formats/model-1.json")).unwrap();
    let changes = [
        ("_version\": 1", "_version\": 4", "newer"),
        ("\"depths\": 12", "\"depths\": 0", "out of range"),
        ("castling", "cat", "\"cat\""),
    ];
    for (old, new, cause) in changes {
        let file = write(folder.path(), "model", &model.replace(old, new));
        run(&["position", "startpos", "--rating=2000", "--model", &file])
            .complains(1, &[&file, cause]);
    }
}

/// The figure was worked out separately, from the formula in docs/players.md.
#[test]
fn a_model_of_format_1_gives_the_chances_of_its_formula() {
    let flags = ["measure", "-", "--model=tests/formats/model-1.json", "--rating=2000"];
    let measured: Value =
        serde_json::from_str(&run_on(r#"{"values":[[-40,10,30],[20,0,0]]}"#, &flags).out).unwrap();
    assert!((number(&measured["chance"][0]) - 0.793_714_104_196).abs() < 1e-9, "{measured}");
}

#[test]
fn each_movers_own_rating_and_pool_come_from_the_tags() {
    let game = "[Site \"https://lichess.org/a\"][WhiteElo \"1500\"] 1. e4 e5 *";
    let rows = csv_rows(&run_on(game, &["analyze", "-", "--rating=own", "-fcsv"]).clean());
    assert_eq!([&rows[0]["rating"], &rows[1]["rating"]], ["1500", ""]);
    let first =
        run_on(game, &["analyze", "-", "--rating=own", "--plies=1", "-fjsonl"]).json().remove(0);
    assert_eq!(first["forecast"]["pool"], "online");
}

#[test]
fn repeats_are_seeded_and_leave_the_table_alone() {
    let with = |flags: &[&str]| position(BAIT, &[&["-d8"], flags].concat());
    let plain = with(&[]);
    let repeated = with(&["--repeats=4"]);
    assert_eq!(
        [&plain["moves"], &plain["difficulty"]],
        [&repeated["moves"], &repeated["difficulty"]]
    );
    assert!(
        repeated == with(&["--repeats=4"])
            && repeated["repeats"] != with(&["--repeats=4", "--repeat-seed=2"])["repeats"]
    );
    let spread = &repeated["repeats"]["difficulty"];
    let values: Vec<f64> = spread["values"].as_array().unwrap().iter().map(number).collect();
    let mean = values.iter().sum::<f64>() / 4.0;
    let error = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 3.0 / 4.0).sqrt();
    assert!(
        error > 0.0
            && (error - number(&spread["standard_error"])).abs() < 1e-9
            && (mean - number(&spread["mean"])).abs() < 1e-9
    );
    run(&["position", "startpos", "--repeats=1"]).complains(2, &["--repeats"]);
}

#[test]
fn a_model_is_fitted_to_games_and_then_rates_their_players() {
    let folder = tempfile::tempdir().unwrap();
    let read = |file| fs::read_to_string(Path::new(ROOT).join(file)).unwrap();
    let games =
        format!("[WhiteElo \"2400\"][BlackElo \"2600\"]\n{}", read("examples/byrne-fischer.pgn"));
    let model = write(folder.path(), "model", "");
    let fitted =
        run_on(&games, &["fit", "-", "-d4", "--hold-out=nothing", "--skip-moves=0", "-o", &model]);
    assert!(
        fitted.out.contains("from 2400 to 2600") && fitted.out.contains("has not been judged"),
        "{fitted:?}"
    );
    assert!(
        position("startpos", &["-d4", "--rating=2500", "--model", &model])["forecast"].is_object()
    );

    let rated = run_on(&games, &["players", "-", "-d4", "--player=Fischer", "--model", &model]);
    assert!(
        rated.out.contains("Fischer")
            && !rated.out.contains("Byrne")
            && !rated.err.contains("warning"),
        "{rated:?}"
    );
    assert!(rated.out.contains("None of these figures is evidence of cheating"));
    run(&["fit", OPERA, "-d2", "-o", &model]).complains(1, &["33 unrated"]);
    let blitz = format!("[TimeControl \"180\"]{}", games.replace("1956", "1957"));
    let mixed =
        run_on(&(blitz.clone() + &games), &["fit", "-", "-d2", "--hold-out=nothing", "-o", &model]);
    assert!(mixed.out.contains("depth in blitz"), "{mixed:?}");
    run_on(&(blitz + &games), &["players", "-", "-d2", "--model=tests/formats/model-1.json"])
        .complains(1, &["blitz", "--time-control"]);
    let online = games.replace("New York", "lichess.org").replace("1956", "1957");
    run_on(&(games + &online), &["fit", "-", "-d2", "-o", &model])
        .complains(1, &["online", "--pool"]);
}

#[test]
fn a_fit_goes_on_from_a_prior_of_the_same_pool() {
    let folder = tempfile::tempdir().unwrap();
    let game = read("examples/byrne-fischer.pgn");
    let game = format!("[WhiteElo \"2400\"][BlackElo \"2600\"]\n{game}");
    let [first, second] = ["first", "second"].map(|name| write(folder.path(), name, ""));
    let fit = |game: &str, flags: &[&str]| {
        run_on(game, &[&["fit", "-", "--hold-out=nothing", "--skip-moves=0"], flags].concat())
    };
    fit(&game, &["-d3", "-o", &first]);
    fit(&game.replace("2400", "1800"), &["-d3", "--prior", &first, "-o", &second]);
    let [old, new] =
        [&first, &second].map(|file| serde_json::from_str::<Value>(&read(file)).unwrap());
    assert_eq!(old["format_version"], 3, "a release that knows only format 2 cannot read it");
    assert_eq!(new["choices"], 2 * old["choices"].as_u64().unwrap());
    assert!(new["choice"] != old["choice"] && new["ratings_by_speed"] == old["ratings_by_speed"]);

    let with =
        |game: &str, depth, prior: &str| fit(game, &[depth, "--prior", prior, "-o", &second]);
    with(&game.replace("New York", "lichess.org"), "-d3", &first).complains(1, &[&first, "online"]);
    with(&game, "-d3", "tests/formats/model-1.json").complains(1, &["format 1"]);
    with(&game, "-d3", &second).complains(1, &[&second]);
    let count = format!("\"choices\": {}", old["choices"]);
    let large = write(folder.path(), "large", &read(&first).replace(&count, "\"choices\": 4000"));
    with(&game, "-d3", &large).complains(1, &["1000"]);

    // A prior of other tables counts for no more than the new moves, and the result is of theirs.
    assert_eq!(with(&game, "-d2", &large).code, 0);
    let moved: Value = serde_json::from_str(&read(&second)).unwrap();
    assert!(moved["choices"].as_u64() < Some(200) && moved["choice"]["depths"] == 2, "{moved}");
    run(&["position", "startpos", "-d2", "--rating=2500", "--model", &second]).clean();

    // An embedded model is one pool's view of a shared model, and so is what goes on from it.
    let embedded = "nets/over-the-board.json";
    assert_eq!(with(&game, "-d2", embedded).code, 0);
    let [old, new] =
        [embedded, &second].map(|file| serde_json::from_str::<Value>(&read(file)).unwrap());
    assert!(new["format_version"] == 3 && new["scales"] == old["scales"], "{new}");
}

/// Option b looks best until the depth that is the item's number modulo 4. Person p thinks to depth p modulo 4.
fn simulated_test(folder: &Path) -> [String; 2] {
    let mut items = "Item;Option;Depth;Value\n".to_owned();
    let mut responses = "person,item,choice\n".to_owned();
    for item in 0..40 {
        for (option, depth) in
            ["a", "b"].into_iter().flat_map(|option| (0..4).rev().map(move |depth| (option, depth)))
        {
            let value = if (option == "a") == (depth >= item % 4) { "0,9" } else { "0,1" };
            let _ = writeln!(items, "q{item};{option};{};{value}", depth + 1);
        }
        for person in 0..12 {
            let slips = (item * 7 + person * 3) % 11 == 0;
            let _ = writeln!(
                responses,
                "p{person},q{item},{}",
                if (person % 4 >= item % 4) == slips { "b" } else { "a" }
            );
        }
    }
    [write(folder, "items.csv", &items), write(folder, "responses.csv", &responses)]
}

#[test]
fn a_test_other_than_chess_is_measured_fitted_and_scored() {
    let folder = tempfile::tempdir().unwrap();
    let [items, responses] = simulated_test(folder.path());
    let model = write(folder.path(), "model", "");
    let long = run(&["measure", &items, "--unit=1"]).json().remove(2);
    let wide =
        run_on(r#"{"values":[[10,10,90,90],[90,90,10,10]]}"#, &["measure", "-"]).json().remove(0);
    assert!(
        long["item"] == "q2" && long["options"][1] == "b" && long["swing"] == wide["swing"],
        "{long}"
    );

    let test = [&items, "--unit=1", "--responses", &responses];
    let report = run(&[&["fit", "-o", &model], &test[..]].concat()).clean();
    let gain =
        report.split("less that without depth").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(gain.parse::<f64>().unwrap() > 0.05, "{report}");
    let people =
        csv_rows(&run(&[&["players", "-fcsv", "--model", &model], &test[..]].concat()).out);
    let of = |name: &str, column: &str| {
        people.iter().find(|row| row["player"] == name).unwrap()[column].parse::<f64>().unwrap()
    };
    assert!(of("p0", "intrinsic_rating_high") < of("p3", "intrinsic_rating_low"));
    assert!(of("p0", "depth_of_thinking") + 1.0 < of("p3", "depth_of_thinking"));
    let curves = run(&["measure", &items, "--unit=1", "--model", &model, "--rating=1500"]).json();
    assert!(
        number(&curves[1]["forecast"]["difficulty_rating"])
            < number(&curves[3]["forecast"]["difficulty_rating"])
    );
    assert_eq!(curves[3]["forecast"]["trap"], "b");
}

#[test]
fn missing_answers_are_left_out_and_counted() {
    let folder = tempfile::tempdir().unwrap();
    let [items, whole] = simulated_test(folder.path());
    let model = write(folder.path(), "model", "");
    let gaps = read(&whole) + "late,q1,\nlate,q2\nlate,q3,NA\nlate,q4,n/a\n";
    let fit = |items: &str, responses: &str| {
        let report = run(&["fit", items, "--unit=1", "--responses", responses, "-o", &model]);
        (report, read(&model))
    };
    let gaps = write(folder.path(), "gaps.csv", &gaps);
    let (report, fitted) = fit(&items, &gaps);
    report.complains(0, &["missing answers are left out: 4"]);
    assert_eq!(fitted, fit(&items, &whole).1);
    let with_an_option = read(&items) + "q3;NA;1;0\nq3;NA;2;0\nq3;NA;3;0\nq3;NA;4;0\n";
    fit(&write(folder.path(), "more.csv", &with_an_option), &gaps).0.complains(0, &["left out: 3"]);
}

#[test]
fn faults_in_a_test_are_named_with_their_line() {
    let faults = [
        ("q,a,1,5\nq,a,1,6", "line 3", "a second value"),
        ("q,a,1,5\nq,a,2,5\nq,b,1,5", "line 2", "no value at depth 2"),
        ("q,a,one,5", "line 2", "not a whole number"),
        ("q,a,1,NaN", "line 2", "not a number"),
        ("q,a,1,0,5", "line 2", "more cells"),
        ("q,,1,5", "line 2", "no option"),
    ];
    for (rows, line, cause) in faults {
        run_on(&format!("item,option,depth,value\n{rows}"), &["measure", "-"])
            .complains(1, &[line, cause]);
    }
    let mixed = "item;option;depth;value\nq;a;1;0,5\nq;a;2;1.25";
    run_on(mixed, &["measure", "-"]).complains(1, &["line 3", "one decimal mark"]);
    let folder = tempfile::tempdir().unwrap();
    let [items, _] = simulated_test(folder.path());
    let model = write(folder.path(), "model", "");
    for (row, cause) in [("p,q99,a", "no item \"q99\""), ("p,q1,z", "no option \"z\"")] {
        let responses = write(folder.path(), "bad.csv", &format!("person,item,choice\n{row}"));
        run(&["fit", &items, "--responses", &responses, "-o", &model])
            .complains(1, &["bad.csv, line 2", cause]);
    }
}

#[test]
fn a_forecast_follows_the_scale_and_a_fit_refuses_another() {
    let [plain, scaled] =
        ["--scale=1", "--scale=0.2"].map(|scale| position(BAIT, &["--rating=1700", scale]));
    let rows = scaled["moves"].as_array().unwrap().iter();
    let expected: f64 = rows.map(|row| number(&row["chance"]) * number(&row["loss"])).sum();
    let [before, after] =
        [&plain, &scaled].map(|record| number(&record["forecast"]["expected_loss"]));
    assert!((after - expected).abs() < 1e-12 && after > 1.1 * before, "{before} {after}");
    assert_eq!(plain["moves"][0]["chance"], scaled["moves"][0]["chance"]);
    run(&["players", OPERA, "--scale=0.2"]).complains(1, &["the scale must be 1"]);
}
