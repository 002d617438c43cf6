//! A UCI engine that values chosen moves at depth 1, many positions to one round trip.

use std::fmt::Write as _;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

/// How many moves of a position are valued together.
pub const MOVES_PER_QUESTION: usize = 5;
/// Few enough that the questions fit a pipe's buffer, so that writing never waits for reading.
pub const QUESTIONS_PER_ROUND: usize = 128;
/// Letting answers pile up costs far less than being woken for each line.
const NAP: Duration = Duration::from_millis(3);

/// A position and those of its moves that the teacher should value.
pub struct Question {
    pub position: Chess,
    pub moves: Vec<Move>,
}

/// The quiet position at the end of one of the teacher's lines, and its value for the side to move.
pub struct Leaf {
    pub position: Chess,
    pub centipawns: i16,
}

/// A running engine. It must queue commands that arrive during a search, as Stockfish does.
pub struct Teacher {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Teacher {
    pub fn start(path: &Path) -> io::Result<Self> {
        let mut child = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        writeln!(input, "uci\nsetoption name Hash value 1")?;
        writeln!(input, "setoption name MultiPV value {MOVES_PER_QUESTION}\nucinewgame")?;
        Ok(Self { child, input, output: BufReader::with_capacity(1 << 16, output) })
    }

    /// The leaves of each question's lines, best line first.
    pub fn ask(&mut self, questions: &[Question]) -> io::Result<Vec<Vec<Leaf>>> {
        let mut text = String::new();
        for question in questions {
            // Without counters, since the teacher fades its values as the fifty-move limit nears.
            let fen = Fen::from_position(&question.position, EnPassantMode::Legal);
            let epd = shakmaty::fen::Epd::from(fen);
            let _ = write!(text, "position fen {epd} 0 1\ngo depth 1 searchmoves");
            for chess_move in &question.moves {
                let _ = write!(text, " {}", chess_move.to_uci(CastlingMode::Standard));
            }
            text.push('\n');
        }
        self.input.write_all(text.as_bytes())?;
        questions.iter().map(|question| self.read_answer(&question.position)).collect()
    }

    fn read_answer(&mut self, position: &Chess) -> io::Result<Vec<Leaf>> {
        let mut leaves = Vec::new();
        let mut line = String::new();
        while !line.starts_with("bestmove") {
            line.clear();
            if self.output.buffer().is_empty() {
                std::thread::sleep(NAP);
            }
            if self.output.read_line(&mut line)? == 0 {
                return Err(io::Error::other("the teacher stopped answering"));
            }
            leaves.extend(leaf_of_line(position, &line));
        }
        Ok(leaves)
    }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Plays out an `info` line. Mates, finished games and checks have no static value to learn.
fn leaf_of_line(root: &Chess, line: &str) -> Option<Leaf> {
    let (_, rest) = line.split_once(" score cp ")?;
    let mut centipawns: i16 = rest.split(' ').next()?.parse().ok()?;
    let mut position = root.clone();
    for word in rest.split_once(" pv ")?.1.split_ascii_whitespace() {
        let chess_move = word.parse::<UciMove>().ok()?.to_move(&position).ok()?;
        position.play_unchecked(chess_move);
        centipawns = -centipawns;
    }
    let unusable = position.is_check() || (centipawns == 0 && position.is_stalemate());
    (!unusable).then_some(Leaf { position, centipawns })
}
