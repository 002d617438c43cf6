use serde_json::{Map, Value};

/// One decision.
#[derive(Clone, Debug)]
pub struct ValueTable {
    /// Whichever of `item`, `fen`, `game` and `ply` it has.
    pub names: Map<String, Value>,
    /// The options' names, if they have any.
    pub options: Option<Vec<String>>,
    /// Each option has a row, with a value in hundredths at each depth.
    pub rows: Vec<Vec<f64>>,
    /// The line at which it starts in its file.
    pub line: u64,
}

impl ValueTable {
    /// Returns an option's name, or else its place from 1.
    pub fn option_name(&self, option: usize) -> String {
        self.options
            .as_ref()
            .map_or_else(|| (option + 1).to_string(), |names| names[option].clone())
    }
}
