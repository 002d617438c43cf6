//! Every command means the same by a player and by a game.

use std::fs;

use serde_json::Value;

use crate::command::{OPERA, path, read, run, run_on, write};

const BYRNE: &str = "examples/byrne-fischer.pgn";

fn games_of(names: &[&str]) -> String {
    let game = |(round, name)| {
        format!("[White \"{name}\"][Black \"X\"][Round \"{round}\"] 1. e4 e5 2. Qh5 *\n")
    };
    names.iter().enumerate().map(game).collect::<Vec<_>>().concat()
}

fn profile(files: &[&str], flags: &[&str]) -> Value {
    let output = run(&[&["profile", "-d3", "-fjson"], files, flags].concat());
    assert_eq!(output.code, 0, "{output:?}");
    serde_json::from_str(&output.out).unwrap()
}

#[test]
fn spellings_are_joined_an_exact_name_wins_and_several_people_are_refused() {
    let games =
        games_of(&["Polgár, Judit", "Polgar,Ju", "Polgar, Sofia", "pawnstorm", "pawnstorm_77"]);
    let saved = run_on(&games, &["analyze", "-", "-d2", "-fjsonl"]).clean();
    let folder = tempfile::tempdir().unwrap();
    let book = path(folder.path(), "book");
    for input in [&games, &saved] {
        let count = |name| run_on(input, &["games", "-", "--player", name]).json().len();
        assert_eq!(["judit polgar", "PawnStorm"].map(count), [2, 1]);
        for command in
            [&["analyze"][..], &["puzzles"], &["players"], &["book", "build", "-o", &book]]
        {
            let refused = run_on(input, &[command, &["-", "--player=Polgar"]].concat());
            refused.complains(1, &["2 players", "Polgár, Judit (2 games)", "Sofia"]);
        }
        let rows = run_on(input, &["players", "-", "-d2", "--skip-moves=0", "-fcsv"]).out;
        assert!(rows.contains("\"Polgár, Judit\",4,") && !rows.contains("Polgar,Ju"), "{rows}");
    }
    let file = write(folder.path(), "games.pgn", &games);
    let both = profile(&[&file], &["--player=pawnstorm", "--player=pawnstorm_77"]);
    assert_eq!(both["games"], 2);
}

#[test]
fn a_copy_counts_once_and_is_told_of() {
    let folder = tempfile::tempdir().unwrap();
    let [annotated, saved] = ["notes.pgn", "saved.jsonl"].map(|name| path(folder.path(), name));
    run(&["analyze", BYRNE, "-d3", "-o", &annotated]).clean();
    run(&["analyze", BYRNE, &annotated, "-d3", "-o", &saved]).clean();
    let players = |files: &[&str]| run(&[&["players", "-d3"], files].concat());
    let once = players(&[BYRNE]).out;
    for files in [&[BYRNE, &annotated][..], &[&saved]] {
        let twice = players(files);
        twice.complains(0, &["copies of games are left out: 1"]);
        assert_eq!(twice.out, once);
        assert_eq!(profile(files, &["--player=Fischer"])["games"], 1);
    }
}

#[test]
fn shards_are_read_as_their_run_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let shards = ["1/2", "2/2"].map(|shard| {
        let file = path(folder.path(), &shard[..1]);
        run(&["analyze", OPERA, BYRNE, "-d3", "--shard", shard, "-o", &file]).clean();
        file
    });
    let games = run(&["games", &shards[1], &shards[0]]).clean();
    assert_eq!(games, run(&["games", OPERA, BYRNE]).clean());
    run(&["games", &shards[0]]).complains(1, &["shard 2/2 is missing"]);
    run_on(&read(&shards[0]), &["games", "-"]).complains(1, &["shards must be plain files"]);
}

#[test]
fn beside_games_only_what_is_not_saved_is_searched() {
    let folder = tempfile::tempdir().unwrap();
    let analyze =
        |files: &[&str], depth| run(&[&["analyze", depth, "-fjsonl"], files].concat()).out;
    // A number of nodes that no search gives shows which records were kept.
    let marked = |text: String| text.replacen("\"nodes\":", "\"nodes\":999", 1);
    write(folder.path(), "old.jsonl", &marked(analyze(&[OPERA], "-d3")));
    write(folder.path(), "new.pgn", &read(BYRNE));
    let all = [folder.path().to_str().unwrap()];
    let whole = analyze(&[OPERA, BYRNE], "-d3");
    assert!(analyze(&all, "-d3") == marked(whole));
    assert!(analyze(&all, "-d2") == analyze(&[OPERA, BYRNE], "-d2"));
    fs::copy(format!("{}/{OPERA}", crate::command::ROOT), folder.path().join("opera.pgn")).unwrap();
    assert_eq!(profile(&all, &["--player=Morphy"])["games"], 1);
}

#[test]
fn a_profile_goes_on_from_its_journal_and_then_removes_it() {
    let folder = tempfile::tempdir().unwrap();
    let saved = run(&["analyze", OPERA, "-d3", "-fjsonl"]).clean();
    // No search would call 1.e4 a blunder, so only the journal can.
    let (before, rest) = saved.lines().next().unwrap().split_once("\"e4\",\"values\":[").unwrap();
    let first =
        format!("{before}\"e4\",\"values\":[-900,-900,-900]{}", rest.split_once(']').unwrap().1);
    let journal = write(folder.path(), "a.journal", &format!("{first}\n{{\"torn"));
    let found = profile(&[OPERA], &["--player=Morphy", "--journal", &journal]);
    assert!(found["errors"][0]["name"] == "1.e4??" && !fs::exists(&journal).unwrap(), "{found}");
    run(&["profile", OPERA, "--player=Morphy", "--journal=saved.jsonl"])
        .complains(1, &[".journal"]);
}
