//! Search once, use it everywhere.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::command::{OPERA, START, command, path, read, run, run_on, write};

const FORMATS: [&str; 5] = ["-ftext", "-fjsonl", "-fcsv", "-fpgn", "-fhtml"];
const BOOK: &str = "--book=tests/formats/book-1.book";
/// With comments and variations, with a result but no tags, from a FEN, and of Chess960.
const GAMES: [&str; 5] = [
    "tests/cases/annotated.pgn",
    OPERA,
    "tests/cases/no-tags.pgn",
    "tests/cases/fen-black-to-move.pgn",
    "tests/cases/chess960.pgn",
];

fn analyze(files: &[&str], flags: &[&str]) -> String {
    let run = run(&[&["analyze"], files, flags].concat());
    assert_eq!(run.code, 0, "{run:?}");
    run.out
}

#[test]
fn saved_analysis_gives_the_bytes_of_a_direct_run() {
    let folder = tempfile::tempdir().unwrap();
    let list = write(folder.path(), "list.epd", &format!("{START} id \"start\";\n"));
    let input = [&GAMES[..], &[&list]].concat();
    let saved = path(folder.path(), "saved.jsonl.zst");
    // What is set when saving, and what only afterwards.
    let settings: [(&[&str], &[&str]); 5] = [
        (&[], &[]),
        (&["--plies=3-9", "--rating=1800", "--practical", BOOK, "--repeats=2"], &[]),
        (&["--sample-positions=0.5", "--exact"], &["--exact", "-d3"]),
        (&[], &["--scale=0.5", "--rating=2000", "--practical", BOOK]),
        // The search of a position does not depend on which others are selected.
        (&[], &["--plies=4-", "--player=Morphy"]),
    ];
    for (before, after) in settings {
        analyze(&input, &[&["-d3", "-o", &saved], before].concat());
        for format in FORMATS {
            let mut all = [&["-d3", format], before, after].concat();
            all.sort_unstable();
            all.dedup();
            let again = analyze(&[&saved], &[&[format], after].concat());
            assert!(again == analyze(&input, &all), "{format} {before:?} {after:?}\n{again}");
        }
    }
}

#[test]
fn the_most_practical_move_is_kept_but_not_searched_for_unless_asked() {
    let has_it = |before: &[&str], after: &[&str]| {
        let game = "[Site \"lichess.org\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. d3 *";
        let flags = ["analyze", "-", "--plies=7", "-fjsonl", "--rating=1400"];
        let saved = run_on(game, &[&flags, before].concat()).out;
        let pgn = run_on(&saved, &[&["analyze", "-", "-fpgn"], after].concat()).out;
        assert!(pgn.contains("[%eval"), "{pgn}");
        pgn.replace('\n', " ").contains("The most practical move")
    };
    assert!(!has_it(&[], &[]) && has_it(&[], &["--practical", "--rating=1400"]));
    assert!(has_it(&["--practical"], &[]) && has_it(&["--practical"], &["--rating=1400"]));
    assert!(!has_it(&["--practical"], &["--rating=2000"]));
}

#[test]
fn nothing_is_searched_again_and_another_search_is_refused() {
    let saved = analyze(&[OPERA], &["-d2", "-fjsonl"]).replacen("\"nodes\":", "\"nodes\":999", 1);
    assert!(run_on(&saved, &["analyze", "-", "-fjsonl"]).clean() == saved);
    for (flag, wanted) in [("-d3", "depth 3"), ("--exact", "exact"), ("--repeats=2", "repeating")] {
        run_on(&saved, &["analyze", "-", flag]).complains(1, &["made with", "depth 2", wanted]);
    }
}

#[test]
fn it_is_known_by_content_in_a_file_a_pipe_and_a_folder_by_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [GAMES[0], OPERA].map(|games| analyze(&[games], &["-d2", "-fjsonl"]));
    let name = path(folder.path(), "");
    let file = write(folder.path(), "b", &second);
    write(folder.path(), "a.txt", &first);
    assert!(analyze(&[&name], &["-fpgn"]) == analyze(&[GAMES[0], OPERA], &["-d2", "-fpgn"]));
    let both = |flags: &[&str]| run(&[&["games", GAMES[0], OPERA], flags].concat()).clean();
    assert_eq!(run(&["games", &name, "-fpgn"]).clean(), both(&["-fpgn"]));
    assert_eq!(
        run_on(&(first + &second), &["games", "-", "--player=Morphy"]).clean(),
        both(&["--player=Morphy"])
    );

    let elsewhere = tempfile::tempdir().unwrap();
    let [from_games, from_saved] = [OPERA, &file].map(|input| {
        let book = path(elsewhere.path(), "book");
        run(&["book", "build", input, "-o", &book]).clean();
        fs::read(book).unwrap()
    });
    assert!(from_games == from_saved);
    let packed = path(elsewhere.path(), "packed.zst");
    analyze(&[&file], &["-fjsonl", "-o", &packed]);
    let piped = command(&["players", "-", "--skip-moves=0"])
        .stdin(fs::File::open(packed).unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&piped.stdout).contains("Morphy"), "{piped:?}");

    write(folder.path(), "games.pgn", "1. e4 *");
    assert_eq!(run(&["games", &name]).json().len(), 3);
}

#[test]
fn the_first_record_appears_before_a_pipe_ends() {
    let saved = analyze(&[OPERA], &["-d2", "-fjsonl", "--plies=1"]);
    let cases: [(&[&str], &str); 5] = [
        (&["analyze", "-", "-d2", "-fjsonl"], "[White \"A\"]\n1. e4 *\n"),
        (&["analyze", "-", "-d2", "-fcsv"], &format!("{START}\n")),
        (&["analyze", "-", "-fcsv"], &saved),
        (&["games", "-"], "1. e4 *\n"),
        (&["measure", "-"], "{\"values\":[[1,2],[3,4]]}\n"),
    ];
    for (arguments, input) in cases {
        let mut child = command(arguments).spawn().unwrap();
        let mut open = child.stdin.take().unwrap();
        let output = child.stdout.take().unwrap();
        open.write_all(input.as_bytes()).unwrap();
        let (sender, first) = mpsc::channel();
        std::thread::spawn(move || sender.send(BufReader::new(output).lines().next()));
        assert!(
            matches!(first.recv_timeout(Duration::from_mins(1)), Ok(Some(Ok(_)))),
            "{arguments:?}"
        );
        drop(open);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_outputs_name_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, arguments: &[&str]| {
        run(&[arguments, &["-o", &path(folder.path(), name)]].concat()).clean();
        read(&path(folder.path(), name))
    };
    let arguments = ["analyze", OPERA, "-d2"];
    for (name, format) in [
        ("a.html", "-fhtml"),
        ("a.CSV", "-fcsv"),
        ("a.pgn", "-fpgn"),
        ("a.jsonl", "-fjsonl"),
        ("a.txt", "-ftext"),
    ] {
        assert!(written(name, &arguments) == analyze(&[OPERA], &["-d2", format]), "{name}");
    }
    assert!(written("b.csv", &[&arguments[..], &["-ftext"]].concat()).starts_with("Game 1"));
    assert!(written("b.pgn", &["games", OPERA]).starts_with("[Event"));
    assert!(written("b.json", &["position", START, "-d2"]).starts_with('{'));
    written("part.jsonl", &[&arguments[..], &["--shard=1/1"]].concat());
    assert!(
        written("c.pgn", &["merge", &path(folder.path(), "part.jsonl")])
            == read(&path(folder.path(), "a.pgn"))
    );
}

#[test]
fn a_run_on_saved_analysis_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, output] = ["saved.jsonl", "output.jsonl"].map(|name| path(folder.path(), name));
    analyze(&[OPERA], &["-d3", "-o", &saved]);
    let flags = ["--rating=1500", "--practical", "-o", &output];
    analyze(&[&saved], &flags);
    let whole = read(&output);
    // Only a run that keeps the first record can end with this number of nodes.
    let marked = whole.replacen("\"nodes\":", "\"nodes\":999", 1);
    fs::write(&output, &marked[..marked.len() / 2]).unwrap();
    analyze(&[&saved], &[&flags[..], &["--resume"]].concat());
    assert!(read(&output) == marked);
    run(&["analyze", &saved, "--rating=1600", "-o", &output, "--resume"])
        .complains(1, &["cannot resume"]);
}
