//! HTML and SVG in which whatever is not itself markup is escaped.

use std::fmt::{self, Display};

#[derive(Clone, Default)]
pub struct Markup(String);

impl Markup {
    /// Only the program's own constants are taken as they are.
    pub fn literal(markup: &'static str) -> Self {
        Self(markup.to_owned())
    }

    pub fn element(
        name: &'static str,
        attributes: &[(&'static str, &dyn Display)],
        content: impl Into<Self>,
    ) -> Self {
        let attribute = |(name, value): &(&str, &dyn Display)| {
            format!(" {name}=\"{}\"", Self::from(value.to_string()))
        };
        let attributes: String = attributes.iter().map(attribute).collect();
        Self(format!("<{name}{attributes}>{}</{name}>", content.into()))
    }

    pub fn plain(name: &'static str, content: impl Into<Self>) -> Self {
        Self::element(name, &[], content)
    }
}

impl<Text: AsRef<str>> From<Text> for Markup {
    fn from(text: Text) -> Self {
        let text = plydepth::internal::printable(text.as_ref());
        Self(
            text.replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;"),
        )
    }
}

impl FromIterator<Self> for Markup {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

impl Display for Markup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
