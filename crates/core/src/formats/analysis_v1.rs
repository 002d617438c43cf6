//! Converts a record of format version 1, or one that lacks the hazard.

use plydepth_metrics::{Accumulator, Parameters};

use crate::measures::spread;
use crate::record::{Method, Record, Repeats};

/// Works out the hazard and each move's points lost, which depend on no parameter.
pub fn add_hazard(record: &mut Record) -> Result<(), plydepth_metrics::Error> {
    let table = Accumulator::from_rows(&record.table(), &Parameters::default())?;
    record.weigh_mistakes(&table);
    Ok(())
}

/// Version 1 had relative depth one ply too low, and difficulty and discrimination with it.
pub fn upgrade(record: &mut Record) -> Result<(), plydepth_metrics::Error> {
    if record.measures.is_some() {
        let parameters = record
            .provenance
            .method
            .as_ref()
            .map_or(Ok(Parameters::default()), Method::parameters)?;
        record.measures = Accumulator::from_rows(&record.table(), &parameters)?.measures();
    }
    record.add_up_forecast();
    record.repeats.iter_mut().for_each(correct);

    Ok(())
}

/// Repeated searches leave no tables, and discrimination cannot be corrected without them.
fn correct(repeats: &mut Repeats) {
    repeats.remove("discrimination");
    let (Some(depths), Some(complexities)) =
        (repeats.get("relative_depth"), repeats.get("complexity"))
    else {
        return;
    };
    let depths: Vec<f64> =
        depths.values.iter().map(|&depth| depth + f64::from(depth > 0.0)).collect();
    let difficulties =
        depths.iter().zip(&complexities.values).map(|(depth, complexity)| complexity * depth);
    repeats.insert("difficulty".to_owned(), spread(difficulties.collect()));
    repeats.insert("relative_depth".to_owned(), spread(depths));
}
