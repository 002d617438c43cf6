use plydepth_metrics::DepthWeights;
use serde::{Deserialize, Serialize};

use crate::Record;

/// The settings that shaped a record, besides its engine, network and depth.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub exact: bool,
    pub blind: bool,
    pub scale: f64,
    pub damping: f64,
    pub weights: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub engine_options: Vec<String>,
    /// Its checksum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
}

/// As `--weights` takes them.
pub fn weights_text(weights: &DepthWeights) -> String {
    match weights {
        DepthWeights::Uniform => "uniform".to_owned(),
        DepthWeights::Listed(listed) => {
            listed.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
        }
        _ => "linear".to_owned(),
    }
}

impl Record {
    /// The engine, the network and every setting, in a few words.
    #[doc(hidden)]
    pub fn method(&self) -> String {
        let mut parts = vec![self.engine.clone()];
        parts.extend(self.net.as_ref().map(|net| format!("net {net}")));
        parts.push(format!("depth {}", self.depth));
        parts.extend(self.settings.iter().flat_map(Method::departures));
        parts.join(", ")
    }
}

impl Method {
    /// Each setting that is not the default.
    pub fn departures(&self) -> Vec<String> {
        let is_one = |constant: f64| constant.total_cmp(&1.0).is_eq();
        let own = [
            self.exact.then(|| "exact".to_owned()),
            self.blind.then(|| "blind".to_owned()),
            (!is_one(self.scale)).then(|| format!("scale {}", self.scale)),
            (!is_one(self.damping)).then(|| format!("damping {}", self.damping)),
            (self.weights != "linear").then(|| format!("weights {}", self.weights)),
            self.book.as_ref().map(|book| format!("book {book}")),
        ];
        own.into_iter().flatten().chain(self.engine_options.iter().cloned()).collect()
    }
}
