use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::command::{command, json_lines, path, run, run_on};

/// Only a hang takes this long.
const HANG: Duration = Duration::from_mins(2);

struct Gui {
    child: Child,
    lines: Receiver<String>,
}

impl Gui {
    fn start() -> Self {
        let mut child = command(&["uci"]).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// Everything up to and including the first line that starts with `end`.
    fn ask(&mut self, commands: &str, end: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut text = String::new();
        while !text.lines().last().is_some_and(|line| line.starts_with(end)) {
            text += &(self.lines.recv_timeout(HANG).unwrap() + "\n");
        }
        text
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn answer(commands: &str) -> String {
    run_on(commands, &["uci"]).clean()
}

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

#[test]
fn it_declares_its_options() {
    let text = answer("uci\n");
    for option in ["Hash", "Threads", "MultiPV", "UCI_Chess960", "Move Overhead", "Ponder"] {
        assert!(text.contains(&format!("option name {option} type")), "{text}");
    }
    assert!(text.ends_with("uciok\n"));
}

#[test]
fn infinite_and_pondering_searches_hold_their_move_back() {
    let mut gui = Gui::start();
    for (go, release) in
        [("go infinite", "stop"), ("go ponder wtime 1 btime 1", "ponderhit"), ("go ponder", "stop")]
    {
        let searched = gui.ask(&format!("{MATE_IN_ONE}\n{go}"), "info depth 64");
        std::thread::sleep(Duration::from_millis(50));
        assert!(!(searched + &gui.ask("isready", "readyok")).contains("bestmove"));
        assert_eq!(gui.ask(release, "bestmove"), "bestmove a1a8\n");
    }
}

#[test]
fn it_answers_during_a_search_and_ignores_an_idle_stop() {
    let mut gui = Gui::start();
    assert_eq!(gui.ask("stop\nponderhit\nisready", "readyok"), "readyok\n");
    gui.ask("setoption name Threads value 3\nposition startpos\ngo infinite", "info depth 6");
    assert!(!gui.ask("isready", "readyok").contains("bestmove"));
    gui.ask("stop", "bestmove");
    assert!(gui.ask("stop\ngo depth 7", "bestmove").contains("info depth 7"));
}

#[test]
fn every_limit_ends_the_search() {
    for go in [
        "depth 5",
        "mate 1",
        "nodes 3000",
        "movetime 30",
        "wtime 200 btime 200 winc 10 binc 10",
        "wtime -5 btime 9 movestogo 1",
    ] {
        let text = answer(&format!("position startpos moves e2e4 e7e5\ngo {go}\n"));
        assert!(
            text.lines().last().unwrap().starts_with("bestmove")
                && !text.contains("0000\n")
                && !text.contains("error"),
            "{text}"
        );
    }
    let mating = Gui::start().ask(
        "position fen 4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16\ngo mate 2",
        "bestmove",
    );
    assert!(
        mating.contains("score mate 2")
            && mating.ends_with("pv b3b8 d7b8 d1d8\nbestmove b3b8 ponder d7b8\n"),
        "{mating}"
    );
}

#[test]
fn the_move_is_that_of_the_last_line_wherever_the_search_stops() {
    let openings = ["a2a3", "e2e4 e7e6", "d2d4 g8f6", "c2c4", "g1f3 c7c5", "h2h3 a7a6", "b1c3"];
    let searches = (1..300).zip(openings.iter().cycle()).map(|(step, moves)| {
        format!("ucinewgame\nposition startpos moves {moves}\ngo nodes {}\n", step * 11)
    });
    let text = answer(&searches.collect::<Vec<_>>().concat());
    assert!(text.contains("lowerbound"), "some search should change its mind as it stops");
    for [info, best] in text.lines().collect::<Vec<_>>().array_windows() {
        if let Some(best) = best.strip_prefix("bestmove ") {
            assert_eq!(info.split_once(" pv ").unwrap().1[..4], best[..4]);
        }
    }
}

#[test]
fn several_lines_come_from_the_moves_asked_for() {
    let text = answer(
        "setoption name MultiPV value 5\nposition startpos\ngo searchmoves a2a3 g2g4 e2e4 depth 6\n",
    );
    let last = text.lines().filter(|line| line.starts_with("info depth 6"));
    assert_eq!(
        last.map(|line| &line.split_once(" pv ").unwrap().1[..4]).collect::<Vec<_>>(),
        ["e2e4", "a2a3", "g2g4"]
    );
}

#[test]
fn a_finished_game_has_no_move() {
    assert_eq!(
        answer(&format!("{MATE_IN_ONE} moves a1a8\ngo depth 5\n")),
        "info depth 0 score mate 0\nbestmove 0000\n"
    );
}

#[test]
fn castling_follows_the_chess960_option() {
    let search = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1h1\n";
    assert!(answer(search).ends_with("bestmove e1g1\n"));
    assert!(
        answer(&format!("setoption name UCI_Chess960 value true\n{search}"))
            .ends_with("bestmove e1h1\n")
    );
}

#[test]
fn bad_lines_are_named_and_survived() {
    for line in [
        "hello",
        "setoption",
        "setoption name Hash value -1",
        "setoption name Nothing value 1",
        "position",
        "position fen 8/8 w",
        "position startpos moves e2e5",
        "go depth x nodes 1",
        "go nodes 1 searchmoves e2e5",
    ] {
        let text = answer(&format!("{line}\n{MATE_IN_ONE}\ngo depth 3\n"));
        assert!(
            text.starts_with("info string error") && text.ends_with("bestmove a1a8\n"),
            "{line}: {text}"
        );
    }
    assert!(answer("position startpos moves e2e5\ngo depth 1\n").ends_with("bestmove 0000\n"));
}

#[test]
fn a_book_may_be_overwritten_while_it_is_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let book = path(folder.path(), "book");
    let polyglot = path(folder.path(), "bin");
    run(&["book", "build", "examples", "-o", &book]).clean();
    run(&["book", "export", &book, "--min-games=1", "-o", &polyglot]).clean();
    for (option, file) in [("ExtendedBook", book), ("BookFile", polyglot)] {
        let mut gui = Gui::start();
        let set = format!("setoption name {option} value {file}\nisready");
        assert_eq!(gui.ask(&set, "readyok"), "readyok\n");
        std::fs::write(file, "").unwrap();
        assert!(!gui.ask("go depth 2", "bestmove").contains("error"));
    }
}

#[test]
fn it_starts_with_no_argument_and_knows_the_commands_of_engine_authors() {
    let script =
        "go perft 3\nd\neval\nsetoption name Clear Hash\nsetoption name UCI_ShowWDL value true\n";
    let text = run_on(&format!("{script}{MATE_IN_ONE}\ngo depth 2\n"), &[]).clean();
    for part in [
        "e2e4: 600\n",
        "Nodes searched: 8902",
        "Fen: rnbqkbnr/",
        "NNUE evaluation ",
        "mate 1 wdl 1000 0 0",
    ] {
        assert!(text.contains(part) && !text.contains("error"), "{part} in {text}");
    }
}

#[test]
fn no_command_during_a_search_makes_it_deaf() {
    for go in ["go infinite", "go depth 64"] {
        for command in ["ucinewgame", "setoption name Hash value 1", "go depth 64"] {
            let mut gui = Gui::start();
            gui.ask(go, "info depth 3");
            let mut heard = gui.ask(&format!("{command}\nisready"), "readyok");
            heard += &gui.ask("stop\ngo perft 1", "Nodes searched");
            assert_eq!(
                heard.matches("bestmove").count(),
                1 + usize::from(command == "go depth 64")
            );
            writeln!(gui.child.stdin.as_ref().unwrap(), "{go}\n{command}\nquit").unwrap();
            assert!(gui.child.wait().unwrap().success());
        }
    }
}

#[test]
fn a_count_can_be_stopped_and_a_quick_one_outlives_quit() {
    let mut gui = Gui::start();
    assert_eq!(gui.ask("go perft 12\nisready", "readyok"), "readyok\n");
    let text = gui.ask("stop\ngo perft 1", "Nodes searched");
    assert!(text.starts_with("info string error") && text.ends_with("searched: 20\n"), "{text}");
    assert!(!gui.ask("bench\nstop\ngo depth 1", "bestmove").contains("signature"));

    let text = answer("go perft 1\ngo perft 2\ngo perft 12\nquit\n");
    assert!(text.contains("searched: 400\n") && text.matches("searched").count() == 2, "{text}");
}

#[test]
fn a_sparring_partner_draws_its_moves_by_their_chances_and_its_seed() {
    const SEEDS: usize = 40;
    /// The knight is free.
    const FEN: &str = "4k3/pp6/8/8/8/8/PP1n4/4K3 w - - 0 1";
    let moves = |rating: u16, fen: &str, go: &str| -> Vec<String> {
        let round = |seed| format!("setoption name SparringSeed value {seed}\n{go}\n");
        let start = format!(
            "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {rating}\nposition {fen}\n"
        );
        let text = answer(&(start + &(1..=SEEDS).map(round).collect::<String>()));
        text.lines()
            .filter_map(|line| Some(line.strip_prefix("bestmove ")?[..4].to_owned()))
            .collect()
    };
    let share = |moves: &[String], wanted: &str| {
        moves.iter().filter(|played| *played == wanted).count() as f64 / SEEDS as f64
    };
    let openings = moves(1600, "startpos", "go nodes 3000");
    assert_eq!(openings, moves(1600, "startpos", "go nodes 3000"));
    let king = share(&openings, "e2e4");
    let queen = share(&openings, "d2d4");
    assert!(king > 0.2 && queen > 0.1 && king + queen > 0.6, "{openings:?}");
    assert!(share(&moves(2400, &format!("fen {FEN}"), "go nodes 3000"), "e1d2") > 0.9);
    let allowed = moves(1600, "startpos", "go nodes 3000 searchmoves a2a3 h2h3");
    assert!(
        allowed.len() == SEEDS && allowed.iter().all(|played| played == "a2a3" || played == "h2h3")
    );

    let mut gui = Gui::start();
    let said = gui.ask("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 800\ngo wtime 1 btime 1", "bestmove");
    assert!(said.contains("not to 800") && !said.contains("bestmove 0000"), "{said}");
    assert!(!gui.ask("go ponder\nstop", "bestmove").contains("bestmove 0000"));
}

#[test]
fn a_sparring_partner_has_the_chances_of_the_chosen_site_and_speed() {
    const LINE: &str = "e2e4 e7e5 d1h5";
    let mut chances = Vec::new();
    for (site, pool, speed) in
        [("Chess.com", "chess.com", "rapid"), ("lichess", "online", "bullet")]
    {
        let options = [
            ("UCI_LimitStrength", "true"),
            ("UCI_Elo", "400"),
            ("OnlineRating", "true"),
            ("OnlineSite", site),
            ("SparringSpeed", speed),
        ];
        let options = options.map(|(name, value)| format!("setoption name {name} value {value}\n"));
        let go = format!("position startpos moves {LINE}\ngo movetime 60000 searchmoves b8c6 a7a6");
        let said = Gui::start().ask(&(options.concat() + &go), "bestmove");
        let flags = ["position", LINE, "--rating=400", "--pool", pool, "--speed", speed, "-fjson"];
        let record = json_lines(&run(&flags).out).remove(0);
        let drawn = said.split("bestmove ").nth(1).unwrap();
        let rows = record["moves"].as_array().unwrap();
        let row = rows.iter().find(|row| drawn.starts_with(row["uci"].as_str().unwrap())).unwrap();
        let percent = 100.0 * row["chance"].as_f64().unwrap();
        assert!(
            said.contains(&format!(": {percent:.0}% of players rated 400")),
            "{said} {percent}"
        );
        chances.push(rows[0]["chance"].clone());
        assert_eq!(said.contains("not to 400"), pool == "online", "{said}");
    }
    assert_ne!(chances[0], chances[1]);
    let refusal = answer("setoption name OnlineSite value fics\n");
    assert!(refusal.contains("one of lichess, chess.com"), "{refusal}");
}

#[test]
fn the_tail_of_an_overlong_line_is_no_command() {
    let line = format!("position startpos {}uci\ngo depth 1\n", " ".repeat(1 << 20));
    let answer = run_on(&line, &["uci"]).clean();
    assert!(answer.contains("limit of 1 MiB") && !answer.contains("uciok"), "{answer}");
    assert!(answer.ends_with("bestmove 0000\n"), "{answer}");
}

#[test]
fn bare_kings_are_a_certain_draw_and_limits_count_as_a_gui_expects() {
    let mut gui = Gui::start();
    let drawn = gui.ask(
        "setoption name UCI_ShowWDL value true\nposition fen 8/8/4k3/8/8/4K3/8/8 w - - 0 1\ngo depth 3",
        "bestmove",
    );
    assert!(drawn.contains("wdl 0 1000 0") && drawn.contains("hashfull 0 tbhits 0"), "{drawn}");

    let shared =
        gui.ask("setoption name Threads value 4\nposition startpos\ngo nodes 100000", "bestmove");
    let counts = shared.lines().filter_map(|line| line.split_once(" nodes ")?.1.split(' ').next());
    assert!(
        counts.map(|count| count.parse::<u32>().unwrap()).max().unwrap() <= 100_000,
        "{shared}"
    );

    let weakest = gui.ask(
        "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 100\ngo nodes 2000",
        "bestmove",
    );
    assert!(weakest.contains("players rated 300"), "{weakest}");
}
