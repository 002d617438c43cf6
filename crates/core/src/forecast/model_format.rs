//! A model's file, which is JSON. Format 1 holds a mixture over depths, and format 2 a model of thought.
//! Format 3 adds scales, conditions and inputs of the correction.

use serde::{Deserialize, Serialize};

use super::depth_mixture::DepthMixture;
use super::formula::{ModelKind, Origin};
use super::thought::Thought;

#[derive(Serialize)]
struct StoredModel<'a> {
    format_version: u32,
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(flatten)]
    mixture: Option<&'a DepthMixture>,
    #[serde(flatten)]
    thought: Option<&'a Thought>,
}

pub fn write(origin: &Origin, formula: &ModelKind) -> String {
    let stored = match formula {
        ModelKind::DepthMixture(mixture) => {
            StoredModel { format_version: 1, origin, mixture: Some(mixture), thought: None }
        }
        ModelKind::Thought(thought) => {
            let has_additions = thought.scales.is_some() || thought.choice.reads_all_inputs();
            let format_version = if has_additions { 3 } else { 2 };
            StoredModel { format_version, origin, mixture: None, thought: Some(thought) }
        }
    };
    serde_json::to_string_pretty(&stored).unwrap_or_default() + "\n"
}

/// Reads and checks a file of any format. An error says what is wrong with it.
pub fn read(text: &str) -> Result<(Origin, ModelKind), String> {
    let refusal = |cause| format!("not a whole model from `plydepth fit`: {cause}");
    let fields: serde_json::Value = serde_json::from_str(text).map_err(refusal)?;
    let formula = match fields["format_version"].as_u64() {
        Some(2 | 3) => Deserialize::deserialize(&fields).map(ModelKind::Thought),
        Some(version @ 4..) => {
            return Err(format!("format version {version} is newer than this release"));
        }
        Some(_) => Deserialize::deserialize(&fields).map(ModelKind::DepthMixture),
        None => Err(serde::de::Error::missing_field("format_version")),
    };
    let formula = formula.map_err(refusal)?;
    formula.check()?;
    Ok((Origin::deserialize(&fields).map_err(refusal)?, formula))
}
