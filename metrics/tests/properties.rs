//! What must hold for every table.

use plydepth_metrics::mistakes::chance_of_losing;
use plydepth_metrics::{Accumulator, DepthWeights, Parameters};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn tables_of(value: impl Strategy<Value = f64> + Clone) -> impl Strategy<Value = Vec<Vec<f64>>> {
    (2..12_usize).prop_flat_map(move |depths| vec(vec(value.clone(), depths), 2..12))
}

/// Near ties, ordinary values and mates.
fn tables() -> impl Strategy<Value = Vec<Vec<f64>>> {
    tables_of(prop_oneof![-2..=2, -400..=400, -32000..=32000].prop_map(f64::from))
}

fn measure(rows: &[Vec<f64>]) -> Accumulator {
    Accumulator::from_rows(rows, &Parameters::default()).unwrap()
}

/// Adds an option worth `early` before depth `turn` and `late` from then on, and gives its swing.
fn planted_swing(mut rows: Vec<Vec<f64>>, turn: prop::sample::Index, early: f64, late: f64) -> f64 {
    let depths = rows[0].len();
    let turn = 1 + turn.index(depths - 1);
    rows.push((0..depths).map(|depth| if depth < turn { early } else { late }).collect());
    *measure(&rows).swings().last().unwrap()
}

/// Complexity, aggregate swing, weighted swing and each option's swing of the first `depths`
/// columns, straight from the formulas and without the accumulator.
fn by_definition(rows: &[Vec<f64>], depths: usize) -> Vec<f64> {
    let scaled = |value: f64| (value.abs().min(2000.0) / 100.0).ln_1p().copysign(value);
    let column = |depth: usize| {
        let best = rows.iter().map(|row| scaled(row[depth])).fold(f64::MIN, f64::max);
        rows.iter().map(|row| best - scaled(row[depth])).collect()
    };
    let losses: Vec<Vec<f64>> = (0..depths).map(column).collect();
    let last = depths - 1;
    let mu = |x: f64, y: f64| if x + y > 0.0 { (x - y) / (x * x + y * y) } else { 0.0 };
    let product = |d: usize, e: usize| -> f64 {
        let pairs = (0..rows.len()).flat_map(|i| (0..rows.len()).map(move |j| (i, j)));
        pairs.map(|(i, j)| mu(losses[d][i], losses[d][j]) * mu(losses[e][i], losses[e][j])).sum()
    };
    let tau = |d: usize| match (product(d, d), product(d + 1, d + 1)) {
        (0.0, 0.0) => 1.0,
        (0.0, _) | (_, 0.0) => 0.0,
        (one, other) => product(d, d + 1) / (one * other).sqrt(),
    };
    let damped = |d: usize, e: usize| -> f64 {
        let part = |(x, y): (&f64, &f64)| {
            if x + y > 0.0 { (-2.0 * x * y / (x + y)).exp() * (x - y).abs() } else { 0.0 }
        };
        losses[d].iter().zip(&losses[e]).map(part).sum()
    };
    let measures = [
        1.0 - (0..last).map(tau).sum::<f64>() / last as f64,
        (0..last).map(|d| damped(d, last)).sum(),
        (0..last).map(|d| (d + 1) as f64 * damped(d, d + 1)).sum::<f64>()
            / (last * depths / 2) as f64,
    ];
    let swing =
        |option: usize| losses.iter().map(|column| column[option] - losses[last][option]).sum();
    measures.into_iter().chain((0..rows.len()).map(swing)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn option_order_changes_nothing(rows in tables(), seed: u64) {
        let mut order: Vec<usize> = (0..rows.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        let shuffled: Vec<_> = order.iter().map(|&option| rows[option].clone()).collect();
let table = measure(&rows);
let shuffled = measure(&shuffled);
        prop_assert_eq!((table.measures(), table.hazard()), (shuffled.measures(), shuffled.hazard()));
        let swings: Vec<f64> = order.iter().map(|&option| table.swings()[option]).collect();
        prop_assert_eq!(swings, shuffled.swings());
    }

    #[test]
    fn agreement_is_the_defined_ratio_and_stays_within_one(rows in tables()) {
        let table = measure(&rows);
        let preferences = |depth| {
            let losses = table.scaled_losses(depth).unwrap();
            let mu = |x: f64, y: f64| if x + y > 0.0 { (x - y) / (x * x + y * y) } else { 0.0 };
            losses.iter().flat_map(|&x| losses.iter().map(move |&y| mu(x, y))).collect::<Vec<_>>()
        };
        let dot = |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>();
        for depth in 1..=rows[0].len() {
            let agreement = table.agreement(1, depth).unwrap();
            prop_assert!((-1.0..=1.0).contains(&agreement));
let x = preferences(1);
let y = preferences(depth);
            let defined = dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt();
            prop_assert!(defined.is_nan() || (agreement - defined).abs() < 1e-9);
        }
    }

    #[test]
    fn a_steady_table_scores_zero(rows in tables()) {
        let steady: Vec<_> = rows.iter().map(|row| vec![row[0]; row.len()]).collect();
        let table = measure(&steady);
        let measures = serde_json::to_value(table.measures()).unwrap();
        for (field, value) in measures.as_object().unwrap() {
            prop_assert_eq!(value.to_string(), "0.0", "{}", field);
        }
        prop_assert_eq!(table.swings(), vec![0.0; rows.len()]);
    }

    #[test]
    fn no_number_gives_nan(
        rows in tables_of(any::<f64>().boxed()),
        a in prop_oneof![Just(0.0), Just(1e-300), 0.0..1e6],
        c in prop_oneof![Just(1e-300), 1e-3..1e6],
        weights in vec(prop_oneof![Just(0.0), 0.0..1e6], 12),
    ) {
        let parameters = Parameters::new(a, c, DepthWeights::Listed(weights)).unwrap();
        let table = Accumulator::from_rows(&rows, &parameters).unwrap();
        // JSON has null for what is not finite.
        let text = serde_json::to_string(&(table.measures(), table.hazard(), table.swings())).unwrap();
        prop_assert!(!text.contains("null"), "{}", text);
    }

    #[test]
    fn streaming_equals_the_definitions_at_every_depth(rows in tables()) {
        let mut streamed = Accumulator::new(rows.len(), &Parameters::default());
        for depth in 1..=rows[0].len() {
            streamed.push(&rows.iter().map(|row| row[depth - 1]).collect::<Vec<_>>()).unwrap();
            let Some(found) = streamed.measures() else { continue };
            let found = [found.complexity, found.aggregate_swing, found.weighted_swing].into_iter().chain(streamed.swings());
            for (found, defined) in found.zip(by_definition(&rows, depth)) {
                prop_assert!((found - defined).abs() < 1e-9, "{} against {} at depth {}", found, defined, depth);
            }
        }
    }

    #[test]
    fn hazard_is_the_defined_share(rows in tables()) {
        let chances = |value: f64| 100.0 / (1.0 + (-0.003_682_08 * value.clamp(-1000.0, 1000.0)).exp());
        let lost = |row: &Vec<f64>, depth: usize| {
            rows.iter().map(|other| chances(other[depth]) - chances(row[depth])).fold(0.0, f64::max)
        };
let last = rows[0].len() - 1;
let table = measure(&rows);
        let share = |depth: usize| {
            let appeal = |row: &Vec<f64>| {
                let against = |other| f64::from(lost(other, depth) < lost(row, depth)) + f64::from(lost(other, depth) <= lost(row, depth));
                let place = rows.iter().map(against).sum::<f64>().midpoint(1.0);
                (-lost(row, depth) / 20.0).exp() * place.powf(-1.5)
            };
            let fault = |row| lost(row, last).powi(4) / (lost(row, last).powi(4) + 1e4);
            rows.iter().map(|row| appeal(row) * fault(row)).sum::<f64>() / rows.iter().map(appeal).sum::<f64>()
        };
        let weighted = |value: &dyn Fn(usize) -> f64| (0..=last).map(|depth| value(depth) / (depth + 1) as f64).sum::<f64>();
        prop_assert!((table.hazard().unwrap() - weighted(&share) / weighted(&|_| 1.0)).abs() < 1e-9);
        for (row, found) in rows.iter().zip(table.points_lost()) {
            prop_assert!((found - lost(row, last)).abs() < 1e-9);
        }
    }

    #[test]
    fn a_greater_loss_is_never_likelier(rows in tables()) {
let table = measure(&rows);
let chances = vec![1.0 / rows.len() as f64; rows.len()];
        let [small, middle, large] = [5.0, 10.0, 15.0].map(|least| chance_of_losing(least, &chances, table.points_lost()));
        prop_assert!(1.0 >= small && small >= middle && middle >= large && large >= 0.0);
    }

    #[test]
    fn traps_swing_down_and_late_finds_up(rows in tables_of(-10.0..10.0), turn: prop::sample::Index) {
        prop_assert!(planted_swing(rows.clone(), turn, 100.0, -900.0) < 0.0);
        prop_assert!(planted_swing(rows, turn, -900.0, 100.0) > 0.0);
    }
}

#[test]
fn doubt_is_greatest_at_the_threshold_and_absent_where_nothing_can_be_lost() {
    let taking_the_second = |lost| chance_of_losing(10.0, &[0.0, 1.0], &[0.0, lost]);
    assert!((taking_the_second(10.0) - 0.5).abs() < 1e-12);
    assert!((taking_the_second(24.0) - 64.0 / 65.0).abs() < 1e-12);
    assert!(taking_the_second(0.0) < f64::MIN_POSITIVE);
}
