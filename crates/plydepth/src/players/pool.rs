use plydepth_input::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Tags;

/// Ratings of different pools cannot be compared. It parses from, and displays as, "over-the-board"
/// or "online".
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Pool {
    /// FIDE's ratings, and their like.
    #[default]
    OverTheBoard,
    /// Those of chess servers.
    Online,
}

impl Pool {
    pub(crate) fn of(tags: &Tags) -> Self {
        if tags.is_online() { Self::Online } else { Self::OverTheBoard }
    }
}
