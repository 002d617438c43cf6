//! A CSV with a row for each value.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use plydepth_input::{NumberColumn, Quantity, Rows};

use super::value_table::ValueTable;
use crate::Error;
use crate::error::refusal;

pub const COLUMNS: [&str; 4] = ["item", "option", "depth", "value"];

struct Draft {
    name: String,
    line: u64,
    /// Each option's name, with the places of its values in the column, by depth.
    options: Vec<(String, BTreeMap<u32, usize>)>,
}

/// Items and options keep the order in which they first appear.
pub fn read(rows: &mut Rows, header: &[String]) -> Result<Vec<ValueTable>, Error> {
    let mut drafts = Vec::<Draft>::new();
    let mut places = HashMap::new();
    let mut values = NumberColumn::default();
    let mut option_places = HashMap::new();
    while let Some(row) = rows.next_row()? {
        let fault = |cause: String| refusal(rows.lines(), cause);
        let [item, option, depth, value] =
            rows.named_cells(header, &row, COLUMNS).map_err(fault)?;
        let whole = depth.strip_suffix(".0").unwrap_or(depth).parse();
        let depth =
            whole.map_err(|_| fault(format!("the depth {depth:?} is not a whole number")))?;
        let value = values.push(value, rows.lines().number()).map_err(fault)?;
        let place = *places.entry(item.to_owned()).or_insert(drafts.len());
        if place == drafts.len() {
            drafts.push(Draft {
                name: item.to_owned(),
                line: rows.lines().number(),
                options: Vec::new(),
            });
        }
        let options = &mut drafts[place].options;
        let place = *option_places.entry((place, option.to_owned())).or_insert(options.len());
        if place == options.len() {
            options.push((option.to_owned(), BTreeMap::new()));
        }
        if options[place].1.insert(depth, value).is_some() {
            return Err(fault(format!(
                "option {option:?} of item {item:?} has a second value at depth {depth}"
            )));
        }
    }
    let file = rows.lines().name();
    let values = values.finish(Quantity::Value).map_err(|(line, cause)| Error::Table {
        file: file.to_owned(),
        line,
        cause,
    })?;
    drafts.into_iter().map(|draft| draft.finish(file, &values)).collect()
}

impl Draft {
    fn finish(self, file: &str, column: &[f64]) -> Result<ValueTable, Error> {
        let Self { name, line, options } = self;
        let depths: BTreeSet<u32> =
            options.iter().flat_map(|(_, values)| values.keys().copied()).collect();
        for (option, values) in &options {
            if let Some(depth) = depths.iter().find(|depth| !values.contains_key(depth)) {
                let cause =
                    format!("option {option:?} of item {name:?} has no value at depth {depth}");
                return Err(Error::Table { file: file.to_owned(), line, cause });
            }
        }
        let (options, rows) = options
            .into_iter()
            .map(|(option, values)| {
                (option, values.into_values().map(|place| column[place]).collect())
            })
            .unzip();
        Ok(ValueTable {
            names: [("item".to_owned(), name.into())].into_iter().collect(),
            options: Some(options),
            rows,
            line,
        })
    }
}
