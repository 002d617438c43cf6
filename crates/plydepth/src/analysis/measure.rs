//! The measures of tables from anywhere.

use std::path::Path;

use plydepth_metrics::{Accumulator, Measures, Parameters};
use serde::Serialize;
use serde_json::{Map, Value};

use super::table_file::TableFile;
use super::value_table::ValueTable;
use crate::{Error, Forecast, Model, Monitor};

/// How tables are measured.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeasureOptions {
    /// The constants of the measures.
    pub parameters: Parameters,
    /// The value in a file's tables that counts as a pawn does; 100 by default.
    pub unit: f64,
    /// A model, and the rating whose choices it is to forecast.
    pub forecast: Option<(Model, u16)>,
}

impl Default for MeasureOptions {
    fn default() -> Self {
        Self { parameters: Parameters::default(), unit: TableFile::CENTIPAWNS, forecast: None }
    }
}

/// One table's measures. It serialises to a line of `plydepth measure`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measured {
    #[serde(flatten)]
    names: Map<String, Value>,
    /// The options' names, if they have any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Vec<String>>,
    /// The paper's measures. They need two options and two depths.
    #[serde(flatten, serialize_with = "plydepth_core::record::measures_or_nulls")]
    pub measures: Option<Measures>,
    /// See [`Record::hazard`](crate::Record::hazard).
    pub hazard: Option<f64>,
    /// See [`Record::steady_difficulty`](crate::Record::steady_difficulty).
    pub steady_difficulty: Option<f64>,
    /// Each option's swing.
    pub swing: Vec<f64>,
    /// Each option's points lost.
    pub points_lost: Vec<f64>,
    /// Each option's chance, if there is a forecast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<Vec<f64>>,
    /// The forecast, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Forecast>,
}

/// Gives `sink` the measures of each table in a file: JSON lines, saved analysis or a long CSV.
///
/// # Errors
/// At the first line that is no table, if there is no table at all, or if `sink` fails.
pub fn measure(
    file: &Path,
    options: &MeasureOptions,
    monitor: &Monitor,
    mut sink: impl FnMut(Measured) -> Result<(), Error>,
) -> Result<(), Error> {
    if let Some((model, rating)) = &options.forecast {
        monitor.caveats(model.caveat_for(&TableFile::method(options.unit)));
        monitor.caveats(model.caveat_at(*rating, None));
    }
    monitor.stage("tables", None);
    let mut tables = TableFile::open(file, options.unit)?;
    let mut found_any = false;
    while let Some(table) = tables.next_table()? {
        monitor.check()?;
        let line = table.line;
        sink(Measured::new(table, options).map_err(|cause| tables.fault(line, &cause))?)?;
        monitor.step();
        found_any = true;
    }
    if found_any { Ok(()) } else { Err(tables.fault(1, &"there is no table")) }
}

impl Measured {
    /// Measures a table that has a row for each option, with a value in hundredths at each depth.
    ///
    /// # Errors
    /// If the rows differ in length or hold NaN, or the listed weights are too few.
    pub fn of(
        rows: Vec<Vec<f64>>,
        options: &MeasureOptions,
    ) -> Result<Self, plydepth_metrics::Error> {
        Self::new(ValueTable { names: Map::new(), options: None, rows, line: 1 }, options)
    }

    fn new(table: ValueTable, options: &MeasureOptions) -> Result<Self, plydepth_metrics::Error> {
        let accumulator = Accumulator::from_rows(&table.rows, &options.parameters)?;
        let losses = table.rows.first().and_then(|row| accumulator.scaled_losses(row.len()));
        let forecast = options.forecast.as_ref().zip(losses).map(|((model, rating), losses)| {
            let predictor = model.formula().table_predictor(&table.rows);
            let (mut forecast, chances) =
                model.forecast_with(&*predictor, *rating, |option| table.option_name(option));
            let parts = |option: usize| {
                (chances[option], losses[option], table.rows[option].last().copied().unwrap_or(0.0))
            };
            forecast.add_up(&(0..chances.len()).map(parts).collect::<Vec<_>>());
            (forecast, chances)
        });
        let (forecast, chance) = forecast.unzip();
        Ok(Self {
            names: table.names,
            options: table.options,
            measures: accumulator.measures(),
            hazard: accumulator.hazard(),
            steady_difficulty: accumulator.steady_difficulty(),
            swing: accumulator.swings(),
            points_lost: accumulator.points_lost().to_vec(),
            chance,
            forecast,
        })
    }
}
