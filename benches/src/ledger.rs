//! Slow results by key, each saved as soon as it is known.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Ledger<T> {
    known: HashMap<String, T>,
    file: File,
}

impl<T: Clone + Serialize + DeserializeOwned> Ledger<T> {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options()
            .create(true)
            .append(true)
            .open(path)
            .context(path.display().to_string())?;
        // A line that an interrupted run cut short is worked out again.
        let known = fs::read_to_string(path)?
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect();
        Ok(Self { known, file })
    }

    pub fn get(&self, key: &str) -> Option<T> {
        self.known.get(key).cloned()
    }

    pub fn put(&mut self, key: String, result: T) -> Result<()> {
        self.file
            .write_all(format!("\n{}", serde_json::to_string(&(&key, &result))?).as_bytes())?;
        self.known.insert(key, result);
        Ok(())
    }

    pub fn get_or(&mut self, key: String, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if let Some(known) = self.get(&key) {
            return Ok(known);
        }
        let result = work()?;
        self.put(key, result.clone())?;
        Ok(result)
    }
}
