use std::fmt;

/// Why a FEN or a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PositionError {
    #[error("cannot read the FEN {fen:?}: {cause}")]
    UnreadableFen { fen: String, cause: String },
    #[error("the FEN {fen:?} is impossible: {cause}")]
    ImpossibleFen { fen: String, cause: String },
    #[error("cannot read {text:?} as a move")]
    UnreadableMove { text: String },
    #[error("{text:?} seems to name its piece in another language")]
    ForeignMove { text: String },
    #[error("illegal move {text:?} in {fen}")]
    IllegalMove { text: String, fen: String },
    #[error("{text:?} is neither a FEN nor moves: {cause}")]
    NotAPosition { text: String, cause: String },
    #[error("ambiguous move {text:?} in {fen}")]
    AmbiguousMove { text: String, fen: String },
}

/// Why an input cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum InputError {
    #[error("{file}: {cause}")]
    Open { file: String, cause: std::io::Error },
    #[error("{file}, line {line}: {cause}")]
    Read { file: String, line: u64, cause: std::io::Error },
    #[error("{file}, line {line}: {what} is longer than the limit of {limit} bytes")]
    TooLong { file: String, line: u64, what: &'static str, limit: usize },
    #[error("{file}: no game or position could be read")]
    NothingUsable { file: String },
    #[error("{file}: no game or position is selected, of {unselected}")]
    NothingSelected { file: String, unselected: u64 },
    #[error("{0}")]
    Strict(Warning),
    #[error("{file} is saved analysis, which cannot be read together with games or positions")]
    SavedAnalysis { file: String },
}

/// A fault in the input that reading can go on from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file's name as it was given.
    pub file: String,
    /// The line's number, from 1.
    pub line: u64,
    /// The game's number, if the fault is inside one.
    pub game: Option<u64>,
    /// What is wrong.
    pub cause: String,
    /// Whether a whole game or position was left out because of it.
    pub skipped: bool,
    /// Whether the piece letters may be those of another [`Language`](crate::Language).
    pub suggests_language: bool,
}

impl Warning {
    pub(crate) fn new(file: String, line: u64, cause: String) -> Self {
        Self { file, line, game: None, cause, skipped: false, suggests_language: false }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, line {}", self.file, self.line)?;
        if let Some(game) = self.game {
            write!(formatter, ", game {game}")?;
        }
        write!(formatter, ": {}{}", self.cause, if self.skipped { "; skipped" } else { "" })
    }
}

/// Returns as much of a user's text as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
