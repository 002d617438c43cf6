//! What makes two runs the same run.

use serde::Serialize;
use serde_json::{Value, json};

use super::manifest::Stamp;
use crate::analysis::method::Method;
use crate::study::GroupRule;
use crate::{Depth, Format, Language, Record, Selection};

/// What all records of one run have in common.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Provenance {
    engine: String,
    net: Option<String>,
    search_revision: u32,
    depth: Depth,
    #[serde(flatten)]
    method: Option<Method>,
}

/// Every setting that decides a run's bytes.
#[derive(Debug, Serialize)]
pub struct Identity<'a> {
    #[serde(flatten)]
    pub provenance: &'a Provenance,
    pub format: Format,
    pub shard: Option<String>,
    pub language: Language,
    #[serde(flatten)]
    pub selection: &'a Selection,
    #[serde(flatten)]
    pub study: Option<&'a StudyFilter>,
}

/// What else decides which positions a study searches.
#[derive(Debug, Serialize)]
pub struct StudyFilter {
    pub groups: Vec<GroupRule>,
    pub tolerance: u16,
    pub skip_moves: u32,
    pub keep_repetitions: bool,
}

impl Provenance {
    pub fn of(record: &Record) -> Self {
        Self {
            engine: record.engine.clone(),
            net: record.net.clone(),
            search_revision: record.search_revision(),
            depth: record.requested_depth(),
            method: record.settings.clone(),
        }
    }

    pub fn is_external(&self) -> bool {
        self.net.is_none()
    }

    pub fn difference(&self, other: &Self) -> Option<String> {
        (self != other).then(|| Stamp::of(self).difference(&Stamp::of(other)))?
    }
}

impl Identity<'_> {
    /// As a manifest of version 1 has it: the selection under the names of flags, and as text.
    pub fn version_1_stamp(&self) -> Stamp {
        const LANGUAGES: [(&str, &str); 6] = [
            ("en", "English"),
            ("de", "German"),
            ("es", "Spanish"),
            ("fr", "French"),
            ("it", "Italian"),
            ("nl", "Dutch"),
        ];
        const RENAMED: [(&str, &str); 4] = [
            ("players", "player"),
            ("events", "event"),
            ("time_controls", "time-control"),
            ("groups", "group"),
        ];
        let mut stamp = Stamp::of(self);
        let own =
            Stamp::of(&self.selection).0.into_keys().chain(Stamp::of(&self.study).0.into_keys());
        for name in own.chain(["language".to_owned()]) {
            let text = plain_text(&stamp.0.remove(&name).unwrap_or_default());
            let text = match name.as_str() {
                "language" => {
                    LANGUAGES.iter().filter(|(code, _)| *code == text).map(|pair| pair.1).collect()
                }
                "rated" | "split" => text.split('-').map(capitalised).collect(),
                "groups" => {
                    let rules =
                        self.study.iter().flat_map(|study| &study.groups).map(version_1_rule);
                    format!("[{}]", rules.collect::<Vec<_>>().join(", "))
                }
                _ => text,
            };
            let name =
                RENAMED.iter().find(|(new, _)| *new == name).map_or(name.as_str(), |pair| pair.1);
            stamp.0.insert(format!("--{}", name.replace('_', "-")), json!(text));
        }
        stamp
    }
}

fn plain_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(all) => all.iter().map(plain_text).collect::<Vec<_>>().join(", "),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

fn capitalised(word: &str) -> String {
    word.chars()
        .enumerate()
        .map(|(place, letter)| if place == 0 { letter.to_ascii_uppercase() } else { letter })
        .collect()
}

fn version_1_rule(rule: &GroupRule) -> String {
    match rule {
        GroupRule::Milepost(rating) => format!("Milepost({rating})"),
        GroupRule::Player(name) => format!("Player({name:?})"),
        GroupRule::Event(name) => format!("Event({name:?})"),
        GroupRule::Tag(name, value) => format!("Tag({name:?}, {value:?})"),
        GroupRule::EachMilepost => "EachMilepost".to_owned(),
        GroupRule::EachPlayer => "EachPlayer".to_owned(),
        GroupRule::EachValueOf(name) => format!("EachValueOf({name:?})"),
    }
}
