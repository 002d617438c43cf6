use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const OPERA: &str = "examples/opera.pgn";

/// Cargo gives a package's tests no binary of another package, so it is asked to build it.
pub static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(ROOT).args(["build", "--bin", "plydepth", "--message-format", "json"]);
    // Naming this test too keeps the features of the running build, so nothing is compiled twice.
    build.args(["--test", "product"]);
    build.args((!cfg!(debug_assertions)).then_some("--release"));
    let output = build.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = json_lines(&String::from_utf8(output.stdout).unwrap());
    let mut ours = messages.iter().filter(|message| message["target"]["name"] == "plydepth");
    ours.find_map(|message| message["executable"].as_str()).unwrap().into()
});

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(&*BINARY);
    command
        .current_dir(ROOT)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run_on(input: &str, arguments: &[&str]) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // Written meanwhile, or both pipes may fill. A command that refuses its arguments reads nothing.
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &[&str]) -> Run {
    run_on("", arguments)
}

impl Run {
    /// The output of a run that had nothing to complain of.
    #[track_caller]
    pub fn clean(self) -> String {
        assert!(self.code == 0 && self.err.is_empty(), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Vec<Value> {
        json_lines(&self.clean())
    }

    #[track_caller]
    pub fn complains(&self, code: i32, words: &[&str]) {
        assert!(self.code == code && words.iter().all(|word| self.err.contains(word)), "{self:?}");
    }
}

pub fn write(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

/// The rows of a CSV file, each by its columns' names.
pub fn csv_rows(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn path(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().to_owned()
}

pub fn read(file: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(file)).unwrap()
}
