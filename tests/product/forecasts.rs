//! What the models of games expect of people.

use std::fmt::Write;

use serde_json::Value;

use crate::command::{OPERA, csv_rows, path, read, run, run_on, write};

/// Black has just offered the pawn on e5, which it loses to take.
const BAIT: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Each set of flags on one table.
fn forecasts<const N: usize>(position: &str, flags: [&str; N]) -> [Value; N] {
    let saved = run(&["position", position, "-fjson"]).clean();
    flags.map(|flags| {
        let arguments: Vec<_> =
            ["analyze", "-", "-fjsonl"].into_iter().chain(flags.split(' ')).collect();
        run_on(&saved, &arguments).json().remove(0)
    })
}

#[test]
fn the_chances_of_errors_are_those_of_the_moves_and_fall_with_the_rating() {
    let [weak, strong] = forecasts(BAIT, ["--rating=1500", "--rating=2500"]);
    for (name, least) in [("inaccuracy", 5.0), ("mistake", 10.0), ("blunder", 15.0)] {
        let [of_weak, of_strong] =
            [&weak, &strong].map(|record| number(&record["forecast"][format!("chance_of_{name}")]));
        let rows = weak["moves"].as_array().unwrap().iter();
        let weight = |lost: f64| 1.0 / (1.0 + ((least + 4.0) / (lost + 4.0)).powi(6));
        let sum: f64 =
            rows.map(|row| number(&row["chance"]) * weight(number(&row["points_lost"]))).sum();
        assert!(
            (of_weak - sum).abs() < 1e-12 && of_strong < of_weak,
            "{name}: {of_weak} {sum} {of_strong}"
        );
    }
}

#[test]
fn a_low_clock_brings_quicker_and_worse_moves() {
    let [at_ease, hurried] = ["170", "3"].map(|clock| {
        let flags =
            ["position", BAIT, "-fjson", "--rating=1900", "--pool=online", "--clock", clock];
        run(&flags).json().remove(0)["forecast"].take()
    });
    assert_eq!(at_ease["speed"], "blitz");
    assert!(number(&hurried["expected_loss"]) > number(&at_ease["expected_loss"]));
    let seconds = [&hurried, &at_ease].map(|forecast| number(&forecast["expected_thinking_time"]));
    assert!(seconds[0] < 1.5 && (1.5..15.0).contains(&seconds[1]), "{seconds:?}");
    run(&["position", BAIT, "--rating=1900", "--clock=1:30"]).complains(2, &["seconds"]);
    run(&["position", BAIT, "--clock=90"]).complains(2, &["--rating"]);
}

#[test]
fn at_a_board_blunders_are_likelier_just_before_the_time_control() {
    let chances = |flags: &str| {
        [1, 20, 39, 41].map(|move_number| {
            let fen = format!(
                "r4rk1/pp2qppp/2n1bn2/3p4/3P4/2NB1N2/PP1Q1PPP/R3R1K1 w - - 0 {move_number}"
            );
            let [record] = forecasts(&fen, [&format!("--rating=2000 {flags}")]);
            record["forecast"]["chance_of_blunder"].clone()
        })
    };
    let [typed, early, troubled, after] = chances("--pool=over-the-board");
    assert!(number(&troubled) > 1.1 * number(&early), "{troubled} {early}");
    assert_eq!([&typed, &after], [&early; 2]);
    for flags in ["--pool=online --speed=classical", "--speed=rapid"] {
        let [_, early, late, _] = chances(flags);
        assert_eq!(late, early, "{flags}");
    }
}

#[test]
fn online_a_longer_control_of_one_speed_brings_better_moves() {
    let loss = |site: &str, control: &str, speed: &str| {
        let game = format!("[Site \"{site}\"]\n[TimeControl \"{control}\"]\n\n{BAIT} 4. Nxd4 *");
        let flags = ["analyze", "-", "--plies=7", "--rating=1700", "--pool=online", "-fjsonl"];
        let record = run_on(&game, &[&flags[..], &["--speed", speed]].concat()).json().remove(0);
        record["forecast"]["expected_loss"].clone()
    };
    let online = "https://lichess.org";
    assert!(number(&loss(online, "120+1", "bullet")) < number(&loss(online, "60+0", "bullet")));
    // The game's control says nothing of another speed, or of a game at a board.
    assert_eq!(loss(online, "120+1", "rapid"), loss(online, "60+0", "rapid"));
    assert_eq!(loss("Oslo NOR", "900+10", "rapid"), loss("Oslo NOR", "1500+10", "rapid"));
}

#[test]
fn the_stronger_player_is_likelier_to_win_and_masters_draw_more() {
    let flags = ["--rating=1700", "--rating=1700 --opponent-rating=2100", "--rating=2600"];
    let [even, outclassed, masters] = forecasts("1. e4 e5 2. Nf3 Nc6", flags)
        .map(|mut record| record["forecast"]["outcome"].take());
    assert!(
        (number(&even["win"]) + number(&even["draw"]) + number(&even["loss"]) - 1.0).abs() < 1e-12
    );
    assert!((45.0..62.0).contains(&number(&even["winning_chances"])), "{even}");
    // Elo's own formula gives 9.
    assert!((5.0..25.0).contains(&number(&outclassed["winning_chances"])), "{outclassed}");
    assert!(number(&masters["draw"]) > number(&even["draw"]));
    assert_eq!(even["engine_winning_chances"], outclassed["engine_winning_chances"]);
}

#[test]
fn nothing_sees_the_move_played_or_the_time_that_it_took() {
    let forecast = |last: &str| {
        let game = format!("1. e4 {{[%clk 0:03:00]}} e5 {{[%clk 0:03:00]}} 2. {last} *");
        let flags =
            ["analyze", "-", "--plies=3", "--blind", "--rating=1800", "--pool=online", "-fjsonl"];
        run_on(&game, &flags).json().remove(0)["forecast"].take()
    };
    let quick = forecast("Nf3 {[%clk 0:02:59]}");
    assert!(quick["expected_thinking_time"].is_number());
    assert_eq!(quick, forecast("Ba6 {[%clk 0:01:00]}"));
}

#[test]
fn every_format_says_when_a_rating_is_out_of_range() {
    let saved = run(&["analyze", OPERA, "--plies=18", "-d4", "-fjsonl"]).clean();
    for (rating, is_out) in [("--rating=600", true), ("--rating=2000", false)] {
        let shown = |format| run_on(&saved, &["analyze", "-", rating, "-f", format]).out;
        for format in ["text", "pgn"] {
            assert_eq!(shown(format).contains("extrapolated"), is_out, "{format}");
        }
        for format in ["jsonl", "html"] {
            assert!(shown(format).contains(&format!("\"extrapolated\":{is_out}")), "{format}");
        }
        assert_eq!(csv_rows(&shown("csv"))[0]["extrapolated"], is_out.to_string());
        assert_eq!(
            run(&["position", "startpos", "-d4", rating]).out.contains("extrapolated"),
            is_out
        );
    }
    let bullet = run(&["position", "startpos", "-d4", "--rating=2000", "--speed=bullet"]);
    assert!(bullet.out.contains("extrapolated"), "no bullet is played over the board");
}

/// The figure is that of the first release's formula.
#[test]
fn a_model_of_format_1_keeps_its_meaning_on_games() {
    let flags = [
        "analyze",
        "tests/formats/analysis-1.jsonl",
        "--rating=1900",
        "--model=tests/formats/model-1.json",
        "-fjsonl",
    ];
    let record: Value = serde_json::from_str(run(&flags).out.lines().nth(1).unwrap()).unwrap();
    assert!(
        (number(&record["moves"][0]["chance"]) - 0.115_724_217_088_320_74).abs() < 1e-12,
        "{record}"
    );
    assert!(
        record["forecast"]["chance_of_mistake"].is_number()
            && record["forecast"]["outcome"].is_null()
    );
}

/// The figures are those that the model gave when its file was written.
#[test]
fn a_model_of_format_2_keeps_its_meaning() {
    let flags = [
        "analyze",
        "tests/formats/analysis-1.jsonl",
        "--rating=1900",
        "--model=tests/formats/model-2.json",
        "-fjsonl",
    ];
    let record: Value = serde_json::from_str(run(&flags).out.lines().nth(1).unwrap()).unwrap();
    // The figures are those of release f039ebd. Chances build on intuition, which is the program's
    // and not the model's, and which follows the embedded network. The outcome reads the loss that
    // those chances expect, so it moves a little too.
    for (field, expected, tolerance) in [
        ("/moves/0/chance", 0.105_518_104, 0.03),
        ("/forecast/depth_of_thinking", 8.633_533_955, 1e-8),
        ("/forecast/outcome/draw", 0.117_274_695, 2e-3),
    ] {
        let found = number(record.pointer(field).unwrap());
        assert!((found - expected).abs() < tolerance, "{field}: {found}");
    }
}

/// White always wins, and every move takes a tenth of the clock.
#[test]
fn a_fit_learns_times_and_results_and_shows_what_each_part_adds() {
    let mut games = String::new();
    for game in 0..420 {
        let _ = write!(
            games,
            "[White \"{game}\"][Black \"B\"][WhiteElo \"2200\"][BlackElo \"1800\"][Result \"1-0\"][TimeControl \"1000+0\"]"
        );
        games += " 1. e4 {[%clk 0:16:40]} e5 {[%clk 0:16:40]} 2. Nf3 {[%clk 0:15:00]} Nc6 {[%clk 0:15:00]} 1-0\n";
    }
    let folder = tempfile::tempdir().unwrap();
    let model = path(folder.path(), "model.json");
    let report = run_on(&games, &["fit", "-", "-d2", "--skip-moves=1", "-o", &model]).out;
    for rival in ["that without depth", "intuition alone", "the table alone"] {
        assert!(report.contains(&format!("the model, less {rival}")), "{report}");
    }
    let flags = [
        "position",
        "1. e4 e5",
        "-d2",
        "--rating=2200",
        "--opponent-rating=1800",
        "--speed=rapid",
        "--clock=1000",
    ];
    let forecast =
        run(&[&flags[..], &["-fjson", "--model", &model]].concat()).json().remove(0)["forecast"]
            .take();
    assert!((number(&forecast["expected_thinking_time"]) - 100.0).abs() < 5.0, "{forecast}");
    assert!(number(&forecast["outcome"]["win"]) > 0.8 && forecast["extrapolated"] == false);

    let other = write(
        folder.path(),
        "other",
        &read(&model).replace("\"intuition\": \"", "\"intuition\": \"0"),
    );
    run(&[&flags[..], &["--model", &other]].concat())
        .complains(0, &["another network of intuition"]);
    let cut =
        write(folder.path(), "cut", &read(&model).replacen("\"plain\": [", "\"plain\": [1,", 1));
    run(&[&flags[..], &["--model", &cut]].concat()).complains(1, &["do not fit each other"]);
}

#[test]
fn a_rating_is_of_the_games_own_pool_and_people_are_told_which() {
    let blunder = |site| format!("[Site \"{site}\"][TimeControl \"300\"] 1. e4 e5 2. Nf3 Qh4 *");
    let mut chances = Vec::new();
    for (site, pool, place) in [
        ("Oslo", "over-the-board", "over the board"),
        ("https://lichess.org/abcdefgh", "online", "online"),
        ("Chess.com", "chess.com", "on chess.com"),
    ] {
        let shown = |format| {
            run_on(&blunder(site), &["analyze", "-", "--plies=4", "--rating=1200", format]).out
        };
        let record: serde_json::Value = serde_json::from_str(&shown("-fjsonl")).unwrap();
        assert_eq!(record["forecast"]["pool"], pool);
        chances.push(record["forecast"]["expected_loss"].as_f64());
        for format in ["-ftext", "-fpgn", "-fhtml"] {
            let text = shown(format).split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(text.contains(&format!("rated 1200 {place}")), "{format} {site}");
        }
    }
    assert!(chances[2] < chances[1], "1200 is stronger on chess.com: {chances:?}");
}

#[test]
fn what_was_said_of_the_players_stays_when_another_rating_is_given() {
    let analyze = |input: &str, flags: &[&str]| {
        run_on(input, &[&["analyze", "-", "-d3", "-fjsonl"], flags].concat())
    };
    let said = ["--pool=online", "--speed=bullet", "--opponent-rating=2100"];
    let saved = analyze("1. e4 *", &[&said[..], &["--rating=1500"]].concat()).out;
    let direct = analyze("1. e4 *", &[&said[..], &["--rating=1900"]].concat()).out;
    assert!(direct.contains("bullet") && analyze(&saved, &["--rating=1900"]).out == direct);

    let saved = analyze("1. e4 *", &["--rating=1500", "--model=tests/formats/model-2.json"]).out;
    analyze(&saved, &["--rating=1900"]).complains(1, &["not embedded", "--model"]);
}
