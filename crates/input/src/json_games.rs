//! The JSON of chess.com's archives and of lichess's exports, as PGN text for the usual reader.

use std::fmt::Write as _;
use std::io::{self, BufReader, Cursor, Read};

use serde_json::de::IoRead;
use serde_json::{Deserializer, StreamDeserializer, Value};

use crate::Lines;
use crate::writing::tag_pair;

/// Lichess's states of a game that has no result.
const UNFINISHED: [&str; 5] = ["created", "started", "aborted", "noStart", "unknownFinish"];

/// Whether a file that starts with these lines is such JSON, and not PGN that starts with a comment.
pub fn is_start(above: &[String], line: &str) -> bool {
    let characters = above.iter().map(String::as_str).chain([line]).flat_map(str::chars);
    let start: String = characters.filter(|character| !character.is_whitespace()).take(3).collect();
    (start.starts_with("{\"") || start == "[{\"")
        && ["games", "pgn", "players", "moves"]
            .iter()
            .any(|key| line.contains(&format!("\"{key}\"")))
}

/// Converts one JSON value at a time, so an export of any length takes little memory.
pub struct JsonGames {
    values: StreamDeserializer<'static, IoRead<BufReader<Text>>, Value>,
    pgn: Cursor<String>,
}

/// Lines as one text again.
struct Text {
    lines: Lines,
    line: Cursor<String>,
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let line = self.lines.next_line().map_err(io::Error::other)?;
            self.line = Cursor::new(line.map(|line| line + "\n").unwrap_or_default());
        }
        self.line.read(buffer)
    }
}

impl JsonGames {
    pub fn new(lines: Lines) -> Self {
        let text = BufReader::new(Text { lines, line: Cursor::default() });
        Self { values: Deserializer::from_reader(text).into_iter(), pgn: Cursor::default() }
    }
}

impl Read for JsonGames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.pgn.position() == self.pgn.get_ref().len() as u64 {
            // JSON that ends too soon becomes the error that every decoder gives for that.
            let Some(value) = self.values.next().transpose()? else { return Ok(0) };
            let games = value.get("games").unwrap_or(&value);
            let games = games.as_array().map_or(std::slice::from_ref(games), Vec::as_slice);
            self.pgn = Cursor::new(games.iter().map(pgn).collect());
        }
        self.pgn.read(buffer)
    }
}

fn pgn(game: &Value) -> String {
    let (tags, text) = match game["pgn"].as_str() {
        None if game["players"].is_object() => (lichess_tags(game), lichess_moves(game)),
        given => (chess_com_tags(game), given.unwrap_or("*").to_owned()),
    };
    let is_new = |name: &str| !text.contains(&format!("[{name} \""));
    let known = tags.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let added: String = known
        .filter(|(name, _)| is_new(name))
        .map(|(name, value)| tag_pair(name, &value))
        .collect();
    let (given_tags, moves) =
        text.split_once("\n\n").filter(|_| text.starts_with('[')).unwrap_or(("", &text));
    format!("{given_tags}\n{added}\n{moves}\n\n")
}

type Facts = Vec<(&'static str, Option<String>)>;

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or(value.as_i64().map(|number| number.to_string()))
}

/// What stands beside a game's PGN. A game of bughouse has none, and its variant then says why it is skipped.
fn chess_com_tags(game: &Value) -> Facts {
    vec![
        ("White", text(&game["white"]["username"])),
        ("Black", text(&game["black"]["username"])),
        ("WhiteElo", text(&game["white"]["rating"])),
        ("BlackElo", text(&game["black"]["rating"])),
        ("TimeControl", text(&game["time_control"])),
        ("Variant", text(&game["rules"]).filter(|rules| rules != "chess")),
        ("Link", text(&game["url"])),
    ]
}

fn lichess_result(game: &Value) -> &'static str {
    match (game["winner"].as_str(), game["status"].as_str()) {
        (Some("white"), _) => "1-0",
        (Some("black"), _) => "0-1",
        (_, Some(status)) if !UNFINISHED.contains(&status) => "1/2-1/2",
        _ => "*",
    }
}

/// The tags that lichess's own PGN has.
fn lichess_tags(game: &Value) -> Facts {
    let [white, black] = ["white", "black"].map(|side| &game["players"][side]);
    let name = |player: &Value| {
        let computer = || text(&player["aiLevel"]).map(|level| format!("lichess AI level {level}"));
        text(&player["user"]["name"]).or_else(computer).unwrap_or_else(|| "Anonymous".to_owned())
    };
    let kind = if game["rated"] == true { "Rated" } else { "Casual" };
    let created =
        game["createdAt"].as_i64().and_then(|time| jiff::Timestamp::from_millisecond(time).ok());
    let written = |format| created.map(|time| time.strftime(format).to_string());
    let clock = text(&game["clock"]["initial"]).zip(text(&game["clock"]["increment"]));
    let by_clock = clock.map(|(initial, increment)| format!("{initial}+{increment}"));
    let by_days = text(&game["daysPerTurn"]).map(|days| format!("{days} days per move"));
    vec![
        ("Event", text(&game["speed"]).map(|speed| format!("{kind} {speed} game"))),
        ("Site", text(&game["id"]).map(|id| format!("https://lichess.org/{id}"))),
        ("Date", written("%Y.%m.%d")),
        ("White", Some(name(white))),
        ("Black", Some(name(black))),
        ("Result", Some(lichess_result(game).to_owned())),
        ("UTCTime", written("%H:%M:%S")),
        ("WhiteElo", text(&white["rating"])),
        ("BlackElo", text(&black["rating"])),
        ("Variant", text(&game["variant"]).filter(|variant| variant != "standard")),
        ("TimeControl", by_clock.or(by_days)),
        ("ECO", text(&game["opening"]["eco"])),
        ("Opening", text(&game["opening"]["name"])),
        ("FEN", text(&game["initialFen"])),
    ]
}

/// Clocks are in hundredths of a second, and values are White's, in centipawns.
fn lichess_moves(game: &Value) -> String {
    let mut moves = String::new();
    for (ply, san) in game["moves"].as_str().unwrap_or_default().split_whitespace().enumerate() {
        let analysis = &game["analysis"][ply];
        let pawns = analysis["eval"].as_f64().map(|value| format!("[%eval {:.2}]", value / 100.0));
        let mate = analysis["mate"].as_i64().map(|moves| format!("[%eval #{moves}]"));
        let clock = game["clocks"][ply].as_u64().map(|time| {
            let seconds = (time % 6000) as f64 / 100.0;
            format!("[%clk {}:{:02}:{seconds:05.2}]", time / 360_000, time / 6000 % 60)
        });
        let notes: Vec<String> = [pawns.or(mate), clock].into_iter().flatten().collect();
        moves.extend([san, " "]);
        if !notes.is_empty() {
            let _ = write!(moves, "{{ {} }} ", notes.join(" "));
        }
    }
    moves + lichess_result(game)
}
