//! A table of results, as text, CSV, JSON or HTML.

use plydepth::internal::{csv_row, printable, spreadsheet_text};
use plydepth::metrics::statistics::Estimate;
use serde_json::json;

use crate::markup::Markup;

/// Each column holds one kind.
#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Count(usize),
    /// With the decimals that people are shown.
    Number(Option<f64>, usize),
    Estimate(Option<Estimate>, usize),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Value {
    fn shown(&self) -> String {
        match self {
            Self::Text(text) => printable(text),
            Self::Count(count) => count.to_string(),
            Self::Number(Some(number), decimals) => format!("{number:.decimals$}"),
            Self::Estimate(Some(estimate), decimals) => format!("{estimate:.decimals$}"),
            _ => "-".to_owned(),
        }
    }

    /// For programs: each part, with what its column's name ends in.
    fn parts(&self) -> Vec<(&'static str, serde_json::Value)> {
        match self {
            Self::Text(text) => vec![("", json!(text))],
            Self::Count(count) => vec![("", json!(count))],
            Self::Number(number, _) => vec![("", json!(number))],
            Self::Estimate(all, _) => vec![
                ("", json!(all.map(|all| all.value))),
                ("_low", json!(all.map(|all| all.low))),
                ("_high", json!(all.map(|all| all.high))),
            ],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
}

impl Table {
    pub(crate) fn new(
        columns: &[impl AsRef<str>],
        rows: impl IntoIterator<Item = Vec<Value>>,
    ) -> Self {
        let columns = columns.iter().map(|name| name.as_ref().to_owned()).collect();
        Self { columns, rows: rows.into_iter().collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn headings(&self) -> impl Iterator<Item = String> {
        self.columns.iter().map(|name| name.replace('_', " "))
    }

    fn fields(&self, row: &[Value]) -> Vec<(String, serde_json::Value)> {
        let named = self.columns.iter().zip(row).flat_map(|(name, value)| {
            value.parts().into_iter().map(move |(ending, part)| (format!("{name}{ending}"), part))
        });
        named.collect()
    }

    pub fn text(&self) -> String {
        let body = self.rows.iter().map(|row| row.iter().map(Value::shown).collect());
        let lines: Vec<Vec<String>> =
            std::iter::once(self.headings().collect()).chain(body).collect();
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
        let widths: Vec<usize> = (0..self.columns.len()).filter_map(width).collect();
        let line = |cells: &Vec<String>| {
            let padded = cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
            padded.collect::<Vec<_>>().concat().trim_end().to_owned() + "\n"
        };
        lines.iter().map(line).collect()
    }

    pub fn json_lines(&self) -> String {
        let object =
            |row: &Vec<Value>| serde_json::Value::from_iter(self.fields(row)).to_string() + "\n";
        self.rows.iter().map(object).collect()
    }

    pub fn csv(&self) -> String {
        let header: Vec<String> = match self.rows.first() {
            Some(row) => self.fields(row).into_iter().map(|(name, _)| name).collect(),
            None => self.columns.clone(),
        };
        let cell = |(_, part)| match part {
            serde_json::Value::String(text) => spreadsheet_text(&text),
            serde_json::Value::Null => String::new(),
            number => number.to_string(),
        };
        let body = self.rows.iter().map(|row| self.fields(row).into_iter().map(cell).collect());
        std::iter::once(header).chain(body).map(csv_row).collect()
    }

    pub(crate) fn html(&self) -> Markup {
        let heading = self.headings().map(|name| Markup::plain("th", name)).collect::<Markup>();
        let cells =
            |row: &Vec<Value>| row.iter().map(|value| Markup::plain("td", value.shown())).collect();
        let rows = std::iter::once(heading).chain(self.rows.iter().map(cells));
        let table =
            Markup::plain("table", rows.map(|row| Markup::plain("tr", row)).collect::<Markup>());
        Markup::element("div", &[("class", &"wide"), ("tabindex", &0)], table)
    }
}
