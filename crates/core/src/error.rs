use plydepth_input::{InputError, PositionError};

/// Why a stage failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Measures(#[from] plydepth_metrics::Error),
    #[error("{0}")]
    Tablebase(String),
    #[error("the search was stopped")]
    Stopped,
    #[error("cannot get memory: {0}")]
    Memory(std::io::Error),
    #[error("the saved analysis was made with {saved}, and {wanted} needs a new search")]
    OtherSearch { saved: String, wanted: String },
    #[error("the saved forecasts are by the model {0}, which is not embedded")]
    SavedModel(String),
    /// The input has too little for the stage.
    #[error("{0}")]
    TooLittle(String),
    /// Something that the host lent to the core has failed, such as an external engine.
    #[error(transparent)]
    Host(Box<dyn std::error::Error + Send + Sync>),
}
