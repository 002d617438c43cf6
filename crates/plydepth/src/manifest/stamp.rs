use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Settings by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp(pub BTreeMap<String, Value>);

impl Stamp {
    pub fn of(settings: &impl Serialize) -> Self {
        serde_json::to_value(settings).and_then(serde_json::from_value).unwrap_or_default()
    }

    /// Names the first setting that differs, such as "depth 10, not 12".
    pub fn difference(&self, other: &Self) -> Option<String> {
        let value = |stamp: &Self, name| stamp.0.get(name).cloned().unwrap_or_default();
        let mut names = self.0.keys().chain(other.0.keys());
        let name = names.find(|name| value(self, *name) != value(other, *name))?;
        Some(format!("{name} {}, not {}", value(self, name), value(other, name)))
    }
}
