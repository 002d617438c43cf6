use std::io::Write;

use plydepth_metrics::choice::Item;
use plydepth_metrics::{Accumulator, Measures, Parameters};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Table, Tables};
use crate::record::measures_or_nulls;
use crate::{Error, Forecast, Model};

/// How tables are measured.
pub struct Measuring {
    /// The constants of the measures.
    pub parameters: Parameters,
    /// A model, and the rating whose choices it is to forecast.
    pub forecast: Option<(Model, u16)>,
}

#[derive(Serialize)]
struct Measured<'a> {
    #[serde(flatten)]
    names: &'a Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<&'a Vec<String>>,
    #[serde(flatten, serialize_with = "measures_or_nulls")]
    measures: Option<Measures>,
    steady_difficulty: Option<f64>,
    swing: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forecast: Option<Forecast>,
}

impl Measuring {
    /// Writes a line of JSON for each table.
    ///
    /// # Errors
    /// At the first line that is no table, if there is no table at all, or if writing fails.
    pub fn run(&self, mut tables: Tables, output: &mut dyn Write) -> Result<(), Error> {
        let mut found_any = false;
        while let Some(table) = tables.next_table()? {
            let measured =
                self.measure(&table).map_err(|cause| tables.fault(table.line, &cause))?;
            crate::render::json_line(output, &measured)?;
            found_any = true;
        }
        if found_any { Ok(()) } else { Err(tables.fault(1, &"there is no table")) }
    }

    /// # Errors
    /// If its rows differ in length or hold NaN, or the listed weights are too few.
    pub fn measure<'a>(
        &self,
        table: &'a Table,
    ) -> Result<impl Serialize + use<'a>, plydepth_metrics::Error> {
        let accumulator = Accumulator::from_rows(&table.rows, &self.parameters)?;
        let has_values = table.rows.first().is_some_and(|row| !row.is_empty());
        let forecast = self.forecast.as_ref().filter(|_| has_values).map(|(model, rating)| {
            let item = Item::new(&table.rows, model.choice().depths, |_| Vec::new());
            model.forecast_item(&item, *rating, |option| table.option_name(option))
        });
        let (forecast, chance) = forecast.unzip();
        Ok(Measured {
            names: &table.names,
            options: table.options.as_ref(),
            measures: accumulator.measures(),
            steady_difficulty: accumulator.steady_difficulty(),
            swing: accumulator.swings(),
            chance,
            forecast,
        })
    }
}

impl Table {
    /// Or else its place, from 1.
    pub fn option_name(&self, option: usize) -> String {
        self.options
            .as_ref()
            .map_or_else(|| (option + 1).to_string(), |names| names[option].clone())
    }
}
