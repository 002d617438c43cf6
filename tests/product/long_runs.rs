//! Runs that are killed, stopped, divided, or out of room.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::command::{BINARY, OPERA, ROOT, command, json_lines, path, read, run, write};

const GAMES: [&str; 4] = ["analyze", "examples/byrne-fischer.pgn", OPERA, "--depth=3"];

fn with<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&GAMES[..], flags].concat()
}

fn length(file: &str) -> u64 {
    fs::metadata(file).map_or(0, |file| file.len())
}

/// Whether the run was still going when `is_due`.
fn wait_until(child: &mut Child, is_due: impl Fn() -> bool) -> bool {
    while child.try_wait().unwrap().is_none() {
        if is_due() {
            return true;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    false
}

#[test]
fn sixty_random_kills_leave_the_bytes_of_an_unbroken_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for name in ["a.jsonl", "b.jsonl.zst", "c.csv", "d.pgn", "e.html", "f.parquet"] {
        let whole = path(folder.path(), &format!("whole-{name}"));
        let format = name.split('.').nth(1).unwrap();
        run(&with(&["-f", format, "-o", &whole])).clean();
        let started = Instant::now();
        run(&with(&["-f", format, "-o", &whole])).clean();
        let usual = started.elapsed();
        let mut kills = 0;
        for attempt in 0.. {
            let file = path(folder.path(), &format!("{attempt}-{name}"));
            let arguments = with(&["-f", format, "-o", &file, "--resume"]);
            for _ in 0..3 {
                let due = Instant::now() + usual.mul_f64(rng.f64() * 0.7);
                let mut child = command(&arguments).spawn().unwrap();
                let was_going = wait_until(&mut child, || Instant::now() >= due);
                child.kill().unwrap();
                let status = child.wait().unwrap();
                assert!(was_going || status.success());
                kills += u32::from(!status.success());
            }
            run(&arguments).clean();
            assert!(fs::read(&file).unwrap() == fs::read(&whole).unwrap(), "{file}");
            if kills >= 10 {
                break;
            }
        }
    }
}

#[test]
fn a_torn_end_is_mended_and_saved_records_are_not_searched_again() {
    let folder = tempfile::tempdir().unwrap();
    let whole = run(&with(&["-f", "jsonl"])).clean();
    // No search gives this count, so it only survives if the record is kept.
    let marked = whole.replacen("\"nodes\":", "\"nodes\":999", 1);
    let file = write(folder.path(), "out", &marked[..marked.len() / 2]);
    run(&with(&["-f", "jsonl", "-o", &file, "--resume"])).clean();
    assert!(fs::read_to_string(&file).unwrap() == marked);
}

#[test]
fn resuming_anything_else_is_refused_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let games = write(folder.path(), "games.pgn", "1. e4 e5 2. Nf3 *");
    let file = path(folder.path(), "out");
    let resume =
        |flags: &[&str]| run(&[&["analyze", &games, "-o", &file, "--resume"], flags].concat());
    resume(&["-d2", "-fcsv"]).clean();
    let before = fs::read(&file).unwrap();
    resume(&["-d3", "-fcsv"]).complains(1, &[&file, "depth 2, not 3"]);
    resume(&["-d2", "-ftext"]).complains(1, &["format"]);
    resume(&["-d2", "-fcsv", "--scale=2"]).complains(1, &["scale"]);
    resume(&["-d2", "-fcsv", "--plies=2-"]).complains(1, &["plies"]);
    let mut weights = plydepth_engine::nnue::Network::embedded().weights().clone();
    weights.biases[0] += 1;
    let net = path(folder.path(), "net");
    fs::write(&net, weights.to_bytes()).unwrap();
    resume(&["-d2", "-fcsv", "--net", &net]).complains(1, &["written with net"]);
    write(folder.path(), "games.pgn", "1. e4 e5 2. Nc3 *");
    resume(&["-d2", "-fcsv"]).complains(1, &["input has changed", &games]);
    assert!(fs::read(&file).unwrap() == before);
    run(&["analyze", OPERA, "-d2", "-o", &games, "--resume"]).complains(1, &["cannot resume"]);
    assert_eq!(fs::read_to_string(games).unwrap(), "1. e4 e5 2. Nc3 *");
}

#[cfg(unix)]
fn interrupt(child: &Child) {
    let status = Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status();
    assert!(status.unwrap().success());
}

#[test]
#[cfg(unix)]
fn an_interrupted_match_gives_the_score_of_the_games_that_it_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [games, kept] = ["games.pgn", "games.unfinished.pgn"].map(|name| path(folder.path(), name));
    let flags = "match self self --openings examples/openings.epd --games 100000 --depth 1 --pgn";
    let arguments: Vec<&str> = flags.split(' ').chain([games.as_str()]).collect();
    let mut child = command(&arguments).spawn().unwrap();
    assert!(wait_until(&mut child, || length(&kept) > 0));
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    let score = String::from_utf8(output.stdout).unwrap();
    let played = run(&["games", &kept]).json().len();
    assert_eq!(output.status.code(), Some(130));
    assert!(played > 0 && score.contains(&format!("Games: {played} (")), "{played}: {score}");
    assert!(score.contains("Engine faults: 0 and 0"), "{score}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_whole_records_and_says_how_to_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = path(folder.path(), "out");
    let mut child =
        command(&["analyze", GAMES[1], "-d11", "-t1", "-fjsonl", "-o", &file]).spawn().unwrap();
    assert!(wait_until(&mut child, || length(&file) > 0));
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(130), &b"stopped; --resume goes on\n"[..])
    );
    assert_eq!(json_lines(&fs::read_to_string(file).unwrap())[0]["ply"], 1);
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_room_is_an_error_and_what_was_written_stays_usable() {
    run(&with(&["-o", "/dev/full"])).complains(1, &["/dev/full", "No space"]);
    let folder = tempfile::tempdir().unwrap();
    let file = path(folder.path(), "out");
    let arguments = with(&["-fjsonl", "-o", &file, "--resume"]);
    assert_eq!(limited("-f 60", &arguments).status.code(), Some(1));
    assert!((3..30).contains(&run(&["measure", &file]).json().len()));
    run(&arguments).clean();
    assert!(fs::read_to_string(&file).unwrap() == run(&with(&["-fjsonl"])).clean());
}

#[test]
fn saved_tables_are_measured_again_as_a_new_search_would() {
    let folder = tempfile::tempdir().unwrap();
    let file = path(folder.path(), "out.zst");
    run(&with(&["-fjsonl", "-o", &file])).clean();
    assert!(fs::read(&file).unwrap().starts_with(&[0x28, 0xb5, 0x2f, 0xfd]));
    let again = run(&["measure", &file, "--scale=0.3"]).json();
    let afresh = run(&with(&["-fjsonl", "--scale=0.3"])).json();
    assert_eq!((again.len(), &afresh[0]["settings"]["scale"]), (afresh.len(), &0.3.into()));
    for (again, afresh) in again.iter().zip(&afresh) {
        assert!(
            ["fen", "game", "ply", "difficulty", "steady_difficulty"]
                .iter()
                .all(|&name| again[name] == afresh[name])
        );
    }
}

fn shard(folder: &Path, part: &str, flags: &[&str]) -> String {
    let file = path(folder, &format!("{}{}.zst", part.replace('/', "-"), flags.concat()));
    run(&with(&[&["--shard", part, "-o", &file], flags].concat())).clean();
    file
}

#[test]
fn merged_shards_are_the_single_run_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["-ftext", "-fjsonl", "-fcsv", "-fpgn", "-fhtml"] {
        let [third, first, second] =
            ["3/3", "1/3", "2/3"].map(|part| shard(folder.path(), part, &[format]));
        assert!(
            run(&["merge", &third, &first, &second]).clean() == run(&with(&[format])).clean(),
            "{format}"
        );
    }
    let sparse = ["1/3", "2/3", "3/3"].map(|part| shard(folder.path(), part, &["--plies=1"]));
    assert_eq!(
        run(&["merge", &sparse[0], &sparse[1], &sparse[2]]).clean(),
        run(&with(&["--plies=1"])).clean()
    );
}

#[test]
fn merged_shards_are_the_single_run_in_every_table() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = |arguments: &[&str], name: &str| {
        let file = path(folder.path(), name);
        run(&[arguments, &["-o", &file]].concat()).clean();
        fs::read(file).unwrap()
    };
    let [first, second] =
        ["1/2", "2/2"].map(|part| shard(folder.path(), part, &["-fparquet", "--rows=values"]));
    let merge = ["merge", &second, &first];
    let values = bytes(&with(&["--rows=values", "-t1"]), "whole.parquet");
    assert!(values.starts_with(b"PAR1") && bytes(&merge, "merged") == values);
    for (rows, name) in [("--rows=positions", "x.parquet"), ("--rows=moves", "x.parquet")] {
        assert!(
            bytes(&[&merge[..], &[rows]].concat(), name) == bytes(&with(&[rows]), name),
            "{rows}"
        );
    }
    assert!(
        bytes(&[&merge[..], &["-fcsv"]].concat(), "x.csv")
            == bytes(&with(&["--rows=values"]), "x.csv")
    );
    run(&["merge", &first, &shard(folder.path(), "2/2", &["-fparquet"])])
        .complains(1, &["format parquet, not parquet of values"]);
    run(&[&merge[..], &["-o", &path(folder.path(), "x.zst")]].concat())
        .complains(1, &["compressed already"]);
}

#[test]
#[cfg(target_os = "linux")]
fn parquet_that_is_cut_off_between_row_groups_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let many = run(&with(&["-fjsonl", "--no-review"])).clean().repeat(24);
    let saved = write(folder.path(), "saved.jsonl", &many);
    let [whole, file] = ["whole.parquet", "cut.parquet"].map(|name| path(folder.path(), name));
    run(&["analyze", &saved, "--rows=values", "-o", &whole]).clean();
    let arguments = ["analyze", &saved, "--rows=values", "-o", &file, "--resume"];
    // The limit counts blocks of 512 bytes, and stops the journal just short of its end.
    let limit = format!("-f {}", many.len() / 512 - 20);
    assert_eq!(limited(&limit, &arguments).status.code(), Some(1));
    assert!((1..length(&whole)).contains(&length(&file)), "{}", length(&file));
    run(&arguments).clean();
    assert!(fs::read(&file).unwrap() == fs::read(&whole).unwrap());
}

#[test]
fn shards_that_do_not_make_one_run_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["1/2", "2/2"].map(|part| shard(folder.path(), part, &[]));
    let merge = |other: &str| run(&["merge", &first, other]);
    run(&["merge", &first]).complains(1, &["2/2 is missing"]);
    run(&["merge", &first, &second, &first]).complains(1, &["1/2 is repeated"]);
    merge(&shard(folder.path(), "2/2", &["--exact"])).complains(1, &["does not match", "exact"]);
    merge(&shard(folder.path(), "2/2", &["--plies=2-"])).complains(1, &["another selection"]);
    merge(&shard(folder.path(), "2/3", &[])).complains(1, &["3 shards, not 2"]);
    merge("tests/formats/analysis-1.jsonl").complains(1, &["not a shard"]);
    let lines = run(&with(&["--shard", "2/2"])).clean();
    merge(&write(folder.path(), "cut", lines.trim_end().rsplit_once('\n').unwrap().0))
        .complains(1, &["not finished"]);
    run(&["merge", &first, &second, "-o", &second]).complains(1, &["overwrite"]);
    run(&with(&["--shard", "0/2"])).complains(2, &["K/N"]);
}

#[test]
fn a_finished_file_that_was_damaged_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.jsonl.zst", "b.jsonl", "c.csv"] {
        let file = path(folder.path(), name);
        let arguments = with(&["-o", &file, "--resume"]);
        run(&arguments).clean();
        let whole = fs::read(&file).unwrap();
        let mut damaged = whole.clone();
        damaged[whole.len() * 3 / 4] ^= 1;
        fs::write(&file, damaged).unwrap();
        run(&arguments).complains(0, &["damaged", ".unfinished-1."]);
        assert!(fs::read(&file).unwrap() == whole, "{name}");
    }
}

/// The command under a shell's `ulimit`.
#[cfg(target_os = "linux")]
fn limited(limit: &str, arguments: &[&str]) -> std::process::Output {
    let script = format!("ulimit {limit}; exec \"$@\"");
    let mut shell = Command::new("sh");
    shell.current_dir(ROOT).args(["-c", &script, "sh"]).arg(&*BINARY).args(arguments);
    shell.output().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn more_shards_are_merged_than_files_can_be_open() {
    let folder = tempfile::tempdir().unwrap();
    let shards: Vec<_> =
        (1..=110).map(|part| shard(folder.path(), &format!("{part}/110"), &["-t1"])).collect();
    let arguments: Vec<_> =
        ["merge"].into_iter().chain(shards.iter().map(String::as_str)).collect();
    assert!(limited("-n 64", &arguments).stdout == run(&GAMES).clean().into_bytes());
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_for_the_threads_is_an_error() {
    let output = limited("-v 400000", &with(&["-t64"]));
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains("threads"), "{error}");
}

#[test]
fn the_folder_of_a_resumable_run_is_read_as_its_saved_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let saved = path(folder.path(), "saved.jsonl");
    let flags = ["--blind", "-d3", "--plies=-6", "--resume", "-o", &saved];
    assert_eq!(run(&[&["analyze", OPERA], &flags[..]].concat()).code, 0);
    let whole_folder = folder.path().to_str().unwrap();
    assert_eq!(run(&["analyze", whole_folder, "-fjsonl"]).clean(), read(&saved));
    let manifest = format!("{saved}.resume");
    assert_eq!(run(&["analyze", &saved, &manifest, "-fjsonl"]).clean(), read(&saved));
}
