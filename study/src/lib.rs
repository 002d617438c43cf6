//! How people cope with hard decisions: the paper's tables, and models fitted to choices.
//!
//! Internal to plydepth, with no promise of stability.
#![allow(missing_docs, reason = "internal: items are documented where the name is not enough")]
#![allow(clippy::missing_errors_doc, reason = "internal: each variant of Error says when")]

mod choices;
mod fitting;
mod markup;
mod paper;
mod players;
mod responses;
mod screen;
mod table;

pub use choices::{Choices, HoldOut};
pub use fitting::{Fit, fit};
pub use paper::{GroupRule, Grouping, Study};
pub use players::{CAUTION, footnote, players};
pub use responses::read_responses;
pub use screen::{Exclusions, Screen};
pub use table::Table;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Analysis(#[from] plydepth::Error),
    #[error("the analysis is of two kinds, which cannot be compared: {0}; and {1}")]
    MixedMethods(String, String),
    #[error(
        "there are both {0} and {1} games, in which a rating means different things; choose with {2}"
    )]
    MixedGames(&'static str, &'static str, &'static str),
    #[error("{0}")]
    TooLittle(String),
}
