//! `FILE.resume`: what a run was asked to do, and on which input.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use plydepth::Record;
use plydepth::internal::knowledge::write_atomically;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::named;

const VERSION: u32 = 1;

/// Settings by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp(pub BTreeMap<String, Value>);

impl Stamp {
    /// What the records of one run have in common.
    pub fn of(record: &Record) -> Self {
        let own = json!({ "engine": record.engine, "net": record.net, "depth": record.depth });
        let both = [own, json!(record.settings)];
        Self(
            both.iter()
                .filter_map(Value::as_object)
                .flatten()
                .map(|(name, value)| (name.clone(), value.clone()))
                .collect(),
        )
    }

    /// Such as "depth 10, not 12".
    pub fn difference(&self, other: &Self) -> Option<String> {
        let value = |stamp: &Self, name| stamp.0.get(name).cloned().unwrap_or_default();
        let mut names = self.0.keys().chain(other.0.keys());
        let name = names.find(|name| value(self, *name) != value(other, *name))?;
        Some(format!("{name} {}, not {}", value(self, name), value(other, name)))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u32,
    pub settings: Stamp,
    inputs: Vec<Input>,
    /// The output's length, once the run is done.
    pub finished: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Input {
    name: String,
    /// Its length and CRC-32; none for a pipe, which can only be read once.
    content: Option<(u64, u32)>,
}

impl Manifest {
    pub fn new(settings: Stamp, files: &[PathBuf]) -> io::Result<Self> {
        let input = |path: &PathBuf| {
            let is_plain = path != Path::new("-") && path.is_file();
            let content = is_plain.then(|| content(path).map_err(named(path))).transpose()?;
            Ok(Input { name: path.display().to_string(), content })
        };
        let inputs = files.iter().map(input).collect::<io::Result<_>>()?;
        Ok(Self { format_version: VERSION, settings, inputs, finished: None })
    }

    /// None if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, String> {
        let refusal = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let manifest: Self = match fs::read(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => serde_json::from_slice(&bytes.map_err(|cause| refusal(&cause))?)
                .map_err(|cause| refusal(&cause))?,
        };
        if manifest.format_version > VERSION {
            return Err(refusal(&"it is from a later release"));
        }
        Ok(Some(manifest))
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        write_atomically(path, |file| Ok(serde_json::to_writer_pretty(file, self)?))
            .map_err(io::Error::other)
    }

    /// Whether every input is known by its content.
    pub fn is_sure(&self) -> bool {
        self.inputs.iter().all(|input| input.content.is_some())
    }

    /// Why `now` is not the same run, if it is not.
    pub fn objection_to(&self, now: &Self) -> Option<String> {
        if let Some(difference) = self.settings.difference(&now.settings) {
            return Some(format!("it was written with {difference}"));
        }
        let (then, now) = (&self.inputs, &now.inputs);
        if then.len() != now.len() {
            return Some(format!("the input was {} files, not {}", then.len(), now.len()));
        }
        let changed = then.iter().zip(now).find(|(then, now)| then.content != now.content)?;
        Some(format!("the input has changed: {} is not what was read", changed.1.name))
    }
}

fn content(path: &Path) -> io::Result<(u64, u32)> {
    let (mut file, mut buffer) = (File::open(path)?, vec![0; 1 << 16]);
    let (mut length, mut checksum) = (0, crc32fast::Hasher::new());
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok((length, checksum.finalize())),
            count => {
                checksum.update(&buffer[..count]);
                length += count as u64;
            }
        }
    }
}
