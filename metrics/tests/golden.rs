//! Tables whose right values were worked out independently of this crate.

use plydepth_metrics::{Accumulator, DepthWeights, Error, Parameters};
use serde_json::Value;

fn assert_close(found: f64, expected: f64, what: &str) {
    let tolerance = 1e-9 * expected.abs().max(1.0);
    assert!((found - expected).abs() <= tolerance, "{what}: {found} instead of {expected}");
}

#[test]
fn every_golden_table_matches() {
    let lines: Vec<&str> = include_str!("golden.jsonl").lines().collect();
    assert_eq!(lines.len(), 10);
    for line in lines {
        let case: Value = serde_json::from_str(line).unwrap();
        let rows: Vec<Vec<f64>> = serde_json::from_value(case["values"].clone()).unwrap();
        let table = Accumulator::from_rows(&rows, &Parameters::default()).unwrap();
        let measures = serde_json::to_value(table.measures().unwrap()).unwrap();
        for (field, found) in measures.as_object().unwrap() {
            let expected = case["expected"][field].as_f64().unwrap();
            assert_close(found.as_f64().unwrap(), expected, &format!("{} {field}", case["name"]));
        }
        for (option, found) in table.swings().into_iter().enumerate() {
            let expected = case["expected"]["swing"][option].as_f64().unwrap();
            assert_close(found, expected, &format!("{} swing {option}", case["name"]));
        }
    }
}

#[test]
fn each_parameter_enters_as_defined() {
    // With a = 0 the second option loses 1, 3 and 3 units.
    let rows = [[0.0, 0.0, 0.0], [-100.0, -300.0, -300.0]];
    let table = |c, weights| {
        Accumulator::from_rows(&rows, &Parameters::new(0.0, c, weights).unwrap()).unwrap()
    };
    let first_step = 2.0 * (-0.75_f64).exp();
    assert_close(table(2.0, DepthWeights::Linear).plain_swing(1, 2).unwrap(), 2.0, "s");
    assert_close(table(2.0, DepthWeights::Linear).damped_swing(1, 2).unwrap(), first_step, "s*");
    for (weights, share) in [
        (DepthWeights::Linear, 1.0 / 3.0),
        (DepthWeights::Uniform, 0.5),
        (DepthWeights::Listed(vec![3.0, 1.0, 9.0]), 0.75),
    ] {
        assert_close(
            table(2.0, weights).measures().unwrap().weighted_swing,
            share * first_step,
            "Σ",
        );
    }
    let halved = Parameters::new(2.0, 1.0, DepthWeights::Linear).unwrap();
    assert_close(halved.scaled_loss(100.0, -200.0), 15.0_f64.ln() / 2.0, "δ");
}

#[test]
fn too_small_a_table_has_no_measures() {
    let tables: [&[&[f64]]; 4] = [&[], &[&[], &[]], &[&[1.0, 2.0]], &[&[1.0], &[2.0]]];
    for rows in tables {
        let table = Accumulator::from_rows(rows, &Parameters::default()).unwrap();
        assert_eq!(table.measures(), None);
        assert_eq!(table.swings(), vec![0.0; rows.len()]);
    }
}

#[test]
fn bad_tables_and_parameters_are_refused() {
    let refusal = |rows: &[&[f64]], weights| {
        Accumulator::from_rows(rows, &Parameters::new(1.0, 1.0, weights).unwrap()).unwrap_err()
    };
    assert_eq!(
        refusal(&[&[1.0, 2.0], &[1.0]], DepthWeights::Linear),
        Error::RowLength { option: 2, expected: 2, found: 1 }
    );
    assert_eq!(
        refusal(&[&[1.0, f64::NAN], &[1.0, 2.0]], DepthWeights::Linear),
        Error::NotANumber { option: 1, depth: 2 }
    );
    assert_eq!(
        refusal(&[&[1.0, 2.0, 3.0]], DepthWeights::Listed(vec![1.0])),
        Error::TooFewWeights { weights: 1 }
    );
    for (a, c) in [(-1.0, 1.0), (1.0, 0.0), (f64::NAN, 1.0), (1.0, f64::NAN), (f64::INFINITY, 1.0)]
    {
        assert!(Parameters::new(a, c, DepthWeights::Linear).is_err(), "a = {a}, c = {c}");
    }
}
