use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use plydepth_input::Position;
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, EnPassantMode, Move};

use super::Info;
use super::process::Process;

const DEFAULT_TIMEOUT: Duration = Duration::from_mins(1);
const LONGEST_TIMEOUT: Duration = Duration::from_hours(24 * 365);
const LONGEST_GREETING: Duration = Duration::from_secs(15);
const MOST_OPTIONS: usize = 1000;
/// Set where the engine has them, unless the user says otherwise: one thread repeats itself, and a
/// book move has no value.
const DEFAULT_OPTIONS: [(&str, &str); 2] = [("Threads", "1"), ("OwnBook", "false")];

/// How to start another UCI engine.
///
/// ```
/// # use plydepth_uci::client::ExternalEngine;
/// let stockfish = ExternalEngine::new("stockfish").option("Hash", "64");
/// ```
#[derive(Clone, Debug)]
pub struct ExternalEngine {
    program: PathBuf,
    arguments: Vec<String>,
    options: Vec<(String, String)>,
    timeout: Duration,
}

impl ExternalEngine {
    /// The program at this path, or of this name on the search path. No shell is involved.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            options: Vec::new(),
            timeout: DEFAULT_TIMEOUT,
        }
    }

    /// Adds an argument to its command line.
    pub fn argument(mut self, argument: impl Into<String>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    /// Sets one of its UCI options.
    pub fn option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.push((name.into(), value.into()));
        self
    }

    /// How long it may go without a new result before it counts as hung; a minute by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout.min(LONGEST_TIMEOUT);
        self
    }

    /// Each as `NAME=VALUE`.
    #[doc(hidden)]
    pub fn options(&self) -> impl Iterator<Item = String> {
        self.options.iter().map(|(name, value)| format!("{name}={value}"))
    }
}

/// What went wrong with an external engine.
#[derive(Debug, thiserror::Error)]
#[error("engine {}: {fault}", program.display())]
pub struct EngineError {
    program: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot start it: {0}")]
    Start(std::io::Error),
    #[error("it exited while we waited for {awaited}")]
    Exited { awaited: &'static str },
    #[error("timed out after {:.1} s of waiting for {awaited}", waited.as_secs_f64())]
    Hung { awaited: &'static str, waited: Duration },
    #[error("it has no option {0:?}")]
    UnknownOption(String),
    #[error("the value {0:?} is more than one line")]
    BrokenValue(String),
    #[error("it does not play Chess960")]
    NoChess960,
    #[error("it gave the illegal move {0:?}")]
    IllegalMove(String),
    #[error(
        "it gave the move {0}, which was not among those asked for; it needs `searchmoves` or a higher MultiPV limit"
    )]
    UnwantedMove(String),
    #[error("it gave no value for the move {0}")]
    MissingMove(String),
}

/// The end of a search.
pub struct Reply {
    pub best_move: Move,
    pub last_info: Option<Info>,
}

/// A running engine. After an error its state is unknown: drop it and start another.
pub struct Engine {
    process: Process,
    spec: ExternalEngine,
    name: String,
    /// Each option's name, and its maximum if it has one.
    options: Vec<(String, Option<usize>)>,
    plays_960: bool,
}

impl Engine {
    /// # Errors
    /// If the program does not start, does not speak UCI, or lacks an option that was set.
    pub fn start(spec: &ExternalEngine) -> Result<Self, EngineError> {
        let process = Process::start(&spec.program, &spec.arguments).map_err(|cause| {
            EngineError { program: spec.program.clone(), fault: Fault::Start(cause) }
        })?;
        let name = spec.program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut engine =
            Self { process, spec: spec.clone(), name, options: Vec::new(), plays_960: false };
        engine.greet()?;
        for (name, value) in DEFAULT_OPTIONS {
            engine.set_if_known(name, value);
        }
        for (name, value) in &spec.options {
            if value.contains(char::is_control) {
                return Err(engine.error(Fault::BrokenValue(value.clone())));
            }
            if !engine.set_if_known(name, value) {
                return Err(engine.error(Fault::UnknownOption(name.clone())));
            }
        }
        engine.synchronise()?;
        Ok(engine)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes the engine forget what it has searched.
    ///
    /// # Errors
    /// If it does not answer.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        self.process.send("ucinewgame");
        if let Some((name, _)) = self.option("Clear Hash") {
            self.process.send(&format!("setoption name {name}"));
        }
        self.synchronise()
    }

    /// Searches with the given arguments of `go`, for at most `allowed` or else the timeout.
    ///
    /// # Errors
    /// If no legal move comes in that time.
    pub fn best_move(
        &mut self,
        position: &Position,
        go: &str,
        allowed: Option<Duration>,
    ) -> Result<Reply, EngineError> {
        self.go(position, go)?;
        let (since, mut last_info) = (Instant::now(), None);
        loop {
            let line = self.receive(since, allowed.unwrap_or(self.spec.timeout), "its move")?;
            if let Some(rest) = line.strip_prefix("bestmove") {
                let best_move =
                    self.legal_move(position, rest.split_whitespace().next().unwrap_or_default())?;
                return Ok(Reply { best_move, last_info });
            }
            last_info = Info::parse(&line).or(last_info);
        }
    }

    pub(super) fn go(&mut self, position: &Position, arguments: &str) -> Result<(), EngineError> {
        if position.is_chess960() != self.plays_960 {
            if !self.set_if_known("UCI_Chess960", &position.is_chess960().to_string()) {
                return Err(self.error(Fault::NoChess960));
            }
            self.plays_960 = position.is_chess960();
        }
        let (start, moves) = position.history();
        let mut command =
            format!("position fen {}", Fen::from_position(start, EnPassantMode::Legal));
        if !moves.is_empty() {
            let mode = CastlingMode::from_chess960(self.plays_960);
            command.push_str(" moves");
            command.extend(moves.iter().map(|chess_move| format!(" {}", chess_move.to_uci(mode))));
        }
        self.process.send(&format!("{command}\ngo {arguments}"));
        Ok(())
    }

    pub(super) fn legal_move(&self, position: &Position, text: &str) -> Result<Move, EngineError> {
        let legal = text.parse::<UciMove>().ok().and_then(|uci| uci.to_move(position.chess()).ok());
        legal.ok_or_else(|| self.error(Fault::IllegalMove(text.chars().take(20).collect())))
    }

    pub(super) fn most_lines(&self) -> usize {
        self.option("MultiPV").map_or(1, |(_, maximum)| maximum.unwrap_or(1).max(1))
    }

    pub(super) fn timeout(&self) -> Duration {
        self.spec.timeout
    }

    pub(super) fn set_if_known(&self, name: &str, value: &str) -> bool {
        let set = |(name, _): &(String, _)| {
            self.process.send(&format!("setoption name {name} value {value}"));
        };
        self.option(name).map(set).is_some()
    }

    pub(super) fn receive(
        &self,
        since: Instant,
        waited: Duration,
        awaited: &'static str,
    ) -> Result<String, EngineError> {
        self.process.receive(since + waited).map_err(|error| match error {
            RecvTimeoutError::Timeout => self.error(Fault::Hung { awaited, waited }),
            RecvTimeoutError::Disconnected => self.error(Fault::Exited { awaited }),
        })
    }

    pub(super) fn error(&self, fault: Fault) -> EngineError {
        EngineError { program: self.spec.program.clone(), fault }
    }

    fn option(&self, name: &str) -> Option<&(String, Option<usize>)> {
        self.options.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    fn greet(&mut self) -> Result<(), EngineError> {
        self.process.send("uci");
        let since = Instant::now();
        loop {
            let line = self.receive(since, self.spec.timeout.min(LONGEST_GREETING), "`uciok`")?;
            if line == "uciok" {
                return Ok(());
            } else if let Some(name) = line.strip_prefix("id name ") {
                name.trim().clone_into(&mut self.name);
            } else if let Some((name, rest)) =
                line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "))
                && self.options.len() < MOST_OPTIONS
            {
                let maximum = rest.split_whitespace().skip_while(|&word| word != "max").nth(1);
                self.options
                    .push((name.trim().to_owned(), maximum.and_then(|number| number.parse().ok())));
            }
        }
    }

    fn synchronise(&mut self) -> Result<(), EngineError> {
        self.process.send("isready");
        let since = Instant::now();
        while self.receive(since, self.spec.timeout, "`readyok`")? != "readyok" {}
        Ok(())
    }
}
