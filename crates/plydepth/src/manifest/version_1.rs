//! Converts the settings of a manifest of version 1, which had a run's selection under the names of flags
//! and as text.

use serde_json::Value;

use super::stamp::Stamp;

const LANGUAGES: [(&str, &str); 6] = [
    ("en", "English"),
    ("de", "German"),
    ("es", "Spanish"),
    ("fr", "French"),
    ("it", "Italian"),
    ("nl", "Dutch"),
];
/// These settings have another name than their flags.
const RENAMED: [(&str, &str); 4] = [
    ("player", "players"),
    ("event", "events"),
    ("time-control", "time_controls"),
    ("group", "groups"),
];

/// The text cannot be parsed back, since a list of names was joined with the commas that names contain. So a
/// setting takes its value in `now` if version 1 would have written that value in the same way. Otherwise
/// it keeps its text, and shows as a difference.
pub fn upgrade(old: Stamp, now: &Stamp) -> Stamp {
    let mut new = Stamp::default();
    for (key, stored) in old.0 {
        let Some(flag) = key.strip_prefix("--") else {
            new.0.insert(key, stored);
            continue;
        };
        let name = RENAMED
            .iter()
            .find(|(old, _)| *old == flag)
            .map_or(flag, |(_, new)| new)
            .replace('-', "_");
        let present = now.0.get(&name).cloned().unwrap_or_default();
        let is_same = stored == written(&name, &present);
        new.0.insert(name, if is_same { present } else { stored });
    }
    // There was only the first search then.
    new.0.entry("search_revision".to_owned()).or_insert(1.into());
    new
}

fn written(name: &str, value: &Value) -> String {
    let text = plain_text(value);
    match (name, value) {
        ("language", _) => {
            LANGUAGES.iter().filter(|(code, _)| *code == text).map(|(_, name)| *name).collect()
        }
        ("rated" | "split", _) => text.split('-').map(capitalised).collect(),
        ("groups", Value::Array(rules)) => {
            format!("[{}]", rules.iter().map(group_rule).collect::<Vec<_>>().join(", "))
        }
        _ => text,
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
        .take(1)
        .map(|letter| letter.to_ascii_uppercase())
        .chain(word.chars().skip(1))
        .collect()
}

/// Writes a rule as Rust's `Debug` does, such as `Tag("Round", "1")`.
fn group_rule(rule: &Value) -> String {
    let Some((variant, fields)) = rule.as_object().and_then(|rule| rule.iter().next()) else {
        return plain_text(rule);
    };
    let fields = fields.as_array().map_or(std::slice::from_ref(fields), Vec::as_slice);
    let shown = |field: &Value| {
        field.as_str().map_or_else(|| field.to_string(), |text| format!("{text:?}"))
    };
    format!("{variant}({})", fields.iter().map(shown).collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_studys_settings_match_their_present_form_and_no_other() {
        let file = include_str!("../../../../tests/formats/runs-1/study/analysis.jsonl.zst.resume");
        let old = Stamp::of(&serde_json::from_str::<Value>(file).unwrap()["settings"]);
        let mut now = Stamp::of(&json!({
            "groups": [{ "Milepost": 2200 }, { "Player": "A" }, { "EachValueOf": "Event" }],
            "keep_repetitions": false, "language": "en", "own_moves": false, "players": [], "events": [],
            "time_controls": [], "rated": "both", "seed": 1, "skip_moves": 8, "tolerance": 25, "search_revision": 1,
        }));
        now.0.extend(old.0.clone().into_iter().filter(|(key, _)| !key.starts_with("--")));
        assert_eq!(upgrade(old.clone(), &now).difference(&now), None);
        now.0.insert("tolerance".to_owned(), json!(10));
        assert_eq!(upgrade(old, &now).difference(&now).unwrap(), "tolerance \"25\", not 10");
    }
}
