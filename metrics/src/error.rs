/// Why a table or a parameter was refused. Options and depths count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("depth {depth} has {found} values, but there are {expected} options")]
    ColumnLength { depth: usize, expected: usize, found: usize },
    #[error("option {option} has {found} values, but the first has {expected}")]
    RowLength { option: usize, expected: usize, found: usize },
    #[error("the value of option {option} at depth {depth} is not a number")]
    NotANumber { option: usize, depth: usize },
    #[error("the table has more depths than the {weights} listed depth weights cover")]
    TooFewWeights { weights: usize },
    #[error("{name} must be {allowed}, not {value}")]
    Parameter { name: &'static str, allowed: &'static str, value: f64 },
    #[error("weights are linear, uniform or a list of numbers, not {text:?}")]
    UnknownWeights { text: String },
}
