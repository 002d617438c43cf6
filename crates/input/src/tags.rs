use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A game's tag pairs or an EPD line's operations, in the order given. In JSON, an object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

/// Stored in this spelling, whatever their letter case in the file.
const KNOWN_NAMES: [&str; 14] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "FEN",
    "SetUp",
    "Variant",
    "TimeControl",
    "ECO",
];

/// The Seven Tag Roster, each with what stands for an unknown value.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

impl Tags {
    /// The value of a tag, in whatever letter case its name was written.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether there is no tag.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn with_room() -> Self {
        Self(Vec::with_capacity(KNOWN_NAMES.len()))
    }

    pub(crate) fn remove_if(&mut self, name: &str, is_unwanted: impl Fn(&str) -> bool) {
        self.0.retain(|(tag, value)| tag != name || !is_unwanted(value));
    }

    /// A name that comes twice keeps both values.
    pub(crate) fn add(&mut self, name: &str, value: String) {
        let place = self.iter().position(|(tag, _)| tag.eq_ignore_ascii_case(name));
        self.add_at(place.unwrap_or(self.0.len()), name, value);
    }

    /// Adds each pair as [`Self::add`] does, in linear time however many they are.
    pub(crate) fn of_pairs(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut tags = Self::default();
        let mut places = HashMap::new();
        for (name, value) in pairs {
            let place = *places.entry(name.to_ascii_lowercase()).or_insert(tags.0.len());
            tags.add_at(place, &name, value);
        }
        tags
    }

    fn add_at(&mut self, place: usize, name: &str, value: String) {
        match self.0.get_mut(place) {
            Some((_, earlier)) if *earlier == value => {}
            Some((_, earlier)) => earlier.extend(["; ", &value]),
            None => {
                let known = KNOWN_NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name));
                self.0.push((known.unwrap_or(name).to_owned(), value));
            }
        }
    }

    pub(crate) fn is_known(name: &str) -> bool {
        KNOWN_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
    }
}

impl Serialize for Tags {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder)
    }
}

struct InOrder;

impl<'de> serde::de::Visitor<'de> for InOrder {
    type Value = Tags;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object of tags")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<Tags, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Tags)
    }
}

/// For plydepth's own use: `plydepth` exports the type without this trait.
#[easy_ext::ext(TagsExt)]
pub impl Tags {
    /// The tags of the Seven Tag Roster alone, in their order.
    fn roster(&self) -> Tags {
        let pair = |(name, unknown): (&str, &str)| {
            (name.to_owned(), self.get(name).unwrap_or(unknown).to_owned())
        };
        Tags(ROSTER.map(pair).into())
    }

    /// Replaces the value, or adds the tag at the end.
    fn set(&mut self, name: &str, value: &str) {
        match self.0.iter_mut().find(|(tag, _)| tag.eq_ignore_ascii_case(name)) {
            Some((_, earlier)) => value.clone_into(earlier),
            None => self.0.push((name.to_owned(), value.to_owned())),
        }
    }
}
