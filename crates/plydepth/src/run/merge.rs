//! Writes the shards of a run as one output.

use std::path::PathBuf;

use super::output::{Output, Target};
use crate::render::writer::Renderer;
use crate::saved::Merged;
use crate::{Error, Format, Monitor};

/// Joins shards, in any order, into what one run would have written.
///
/// Without a `format`, it writes the one that the shards were made for; if that is text, the
/// default, the target's name may choose another.
///
/// # Errors
/// Unless the shards are all there, whole and of one run. Nothing is written then.
pub fn merge(
    files: &[PathBuf],
    format: Option<Format>,
    target: impl Into<Target>,
    monitor: &Monitor,
) -> Result<(), Error> {
    let target = target.into();
    let named = if format.is_some() { None } else { target.checked_format()? };
    let mut output = Output::create(target, files, monitor)?;
    let merged = Merged::open(files, monitor)?;
    let asked: Format = merged
        .format
        .parse()
        .map_err(|_| Error::CannotMerge(format!("there is no format {:?}", merged.format)))?;
    let mut renderer =
        Renderer::new(format.or(named.filter(|_| asked == Format::Text)).unwrap_or(asked));
    monitor.stage("positions", Some(merged.turns.len()));
    for entry in merged {
        output.write(renderer.add(&monitor.check().and(entry)?)?)?;
        monitor.step();
    }
    output.finish_with(renderer.finish()?)
}
