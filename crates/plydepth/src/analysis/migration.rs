//! Brings a record of an earlier format up to this one.

use plydepth_metrics::{Accumulator, Parameters};

use super::method::Method;
use super::repeats::spread;
use crate::{Record, Repeats};

/// Version 1 had no hazard. It had relative depth one ply too low, and difficulty and discrimination with it.
pub fn migrate(record: &mut Record) -> Result<(), plydepth_metrics::Error> {
    if record.hazard.is_none() {
        record.weigh_mistakes(&Accumulator::from_rows(&record.table(), &Parameters::default())?);
    }
    if record.format_version >= Record::FORMAT_VERSION {
        return Ok(());
    }
    if record.measures.is_some() {
        let parameters =
            record.settings.as_ref().map_or(Ok(Parameters::default()), Method::parameters)?;
        record.measures = Accumulator::from_rows(&record.table(), &parameters)?.measures();
    }
    record.add_up_forecast();
    record.repeats.iter_mut().for_each(correct);
    record.format_version = Record::FORMAT_VERSION;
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
    let depths: Vec<f64> = depths.values.iter().map(|&own| own + f64::from(own > 0.0)).collect();
    let difficulties = depths.iter().zip(&complexities.values).map(|(depth, own)| own * depth);
    repeats.insert("difficulty".to_owned(), spread(difficulties.collect()));
    repeats.insert("relative_depth".to_owned(), spread(depths));
}
