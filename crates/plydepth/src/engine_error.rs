use std::path::PathBuf;
use std::time::Duration;

/// What went wrong with an external engine.
#[derive(Debug, thiserror::Error)]
#[error("engine {}: {fault}", program.display())]
pub struct EngineError {
    pub(crate) program: PathBuf,
    pub(crate) fault: EngineFault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineFault {
    #[error("cannot start it: {0}")]
    Start(std::io::Error),
    #[error("it exited while we waited for {awaited}")]
    Exited { awaited: &'static str },
    #[error("timed out after {:.1} s of waiting for {awaited}", waited.as_secs_f64())]
    Hung { awaited: &'static str, waited: Duration },
    #[error("we stopped waiting for it")]
    Cancelled,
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
