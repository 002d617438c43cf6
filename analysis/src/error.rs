use plydepth_input::InputError;
use plydepth_uci::client::EngineError;

/// Why an analysis failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{cause}, in the position {fen}")]
    EngineAt { fen: String, cause: EngineError },
    #[error("{file}: {cause}")]
    Network { file: String, cause: String },
    #[error("{file}: {cause}")]
    Model { file: String, cause: String },
    #[error("{file}, line {line}: {cause}")]
    Table { file: String, line: u64, cause: String },
    #[error(transparent)]
    Measures(#[from] plydepth_metrics::Error),
    #[error("repeats need plydepth's own search, and there must be two or more")]
    Repeats,
    #[error("the search was stopped")]
    Stopped,
    #[error("cannot get memory or threads: {0}")]
    Resources(std::io::Error),
    #[error("cannot write the output")]
    Output(#[from] std::io::Error),
}
