use serde::Serialize;

use crate::manifest::Stamp;
use crate::{Depth, Record};
use plydepth_core::record::Method;

/// What all records of one run have in common.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SearchIdentity {
    engine: String,
    net: Option<String>,
    search_revision: u32,
    depth: Depth,
    #[serde(flatten)]
    method: Option<Method>,
}

impl SearchIdentity {
    pub fn of(record: &Record) -> Self {
        Self {
            engine: record.provenance.engine.clone(),
            net: record.provenance.net.clone(),
            search_revision: record.search_revision(),
            depth: record.requested_depth(),
            method: record.provenance.method.clone(),
        }
    }

    pub fn is_external(&self) -> bool {
        self.net.is_none()
    }

    pub fn difference(&self, other: &Self) -> Option<String> {
        (self != other).then(|| Stamp::of(self).difference(&Stamp::of(other)))?
    }
}
