//! What users wrote against the first release, and the files that it left them.

use std::fs;
use std::path::Path;

use crate::command::{ROOT, csv_rows, path, read, run};

#[allow(clippy::pedantic, reason = "it stays as it was written")]
#[path = "../released/program.rs"]
mod program;

const RUNS: &str = "tests/formats/runs-1";
/// Those that the files were written with.
const FLAGS: &str = "-d3 --player A --since 2020 --rated either --min-rating 2000 --event club \
    --time-control classical,blitz --sample 1 --plies 1- --language en";

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn a_program_of_the_first_release_gives_what_it_gave() {
    assert_eq!(program::run(Path::new(ROOT)).unwrap(), read("tests/released/program.txt"));
}

#[test]
fn its_unfinished_runs_stay_readable_and_are_not_resumed_by_another_search() {
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(ROOT).join(RUNS), folder.path());
    let games = path(folder.path(), "games.pgn");
    for format in ["jsonl", "csv", "pgn"] {
        let file = path(folder.path(), &format!("unfinished.{format}"));
        let arguments: Vec<&str> = ["analyze", &games, "-o", &file, "--resume"]
            .into_iter()
            .chain(FLAGS.split(' '))
            .collect();
        run(&arguments).complains(1, &["cannot resume", "written with"]);
        assert!(read(&file) == read(&format!("{RUNS}/unfinished.{format}")), "{format}");
    }
    let shown = run(&["analyze", &path(folder.path(), "unfinished.jsonl"), "-fcsv"]);
    assert!(
        !csv_rows(&shown.out).is_empty()
            && read(&format!("{RUNS}/whole.csv")).starts_with(&shown.out),
        "{shown:?}"
    );
}

#[test]
fn its_shards_merge_and_its_analysis_is_shown_in_other_formats() {
    let [first, second, saved, csv, pgn] =
        ["shard-1.jsonl", "shard-2.jsonl", "whole.jsonl", "whole.csv", "whole.pgn"]
            .map(|name| format!("{RUNS}/{name}"));
    assert_eq!(run(&["merge", &first, &second]).clean(), read(&pgn));
    assert_eq!(run(&["analyze", &saved, "-fcsv"]).clean(), read(&csv));
    let moves = |file: &str| {
        run(&["games", file]).json().iter().map(|game| game["moves"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(moves(&saved), moves(&pgn));
    assert_eq!(
        csv_rows(&run(&["analyze", "tests/formats/analysis-1.jsonl", "-fcsv"]).clean()).len(),
        3
    );
}
