use serde::{Deserialize, Serialize};

/// What a model may see. Those that see less show what each part adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Evidence {
    /// Intuition and every column.
    #[default]
    Everything,
    /// Intuition and the last column.
    LastColumn,
    /// No column.
    Intuition,
    /// No intuition.
    Table,
}
