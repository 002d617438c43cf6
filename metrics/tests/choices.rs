//! Simulated people, whose planted parameters must be found again.

use std::sync::Arc;

use fastrand::Rng;
use plydepth_metrics::choice::{Baseline, ByRating, ChoiceModel, Item, Response};

const DEPTHS: usize = 6;

fn planted() -> ChoiceModel {
    let line = |middle, rise| ByRating { middle, rise };
    ChoiceModel {
        ratings: [1000.0, 2000.0],
        depths: DEPTHS,
        seen_loss: line(2.0, 0.4),
        loss: line(0.5, 0.3),
        swing: line(0.3, 0.0),
        tilt: line(0.2, 1.0),
        facts: vec![0.8],
        calibration: [0.0, 1.0],
    }
}

fn table(rng: &mut Rng) -> Vec<Vec<f64>> {
    let mut row = |_| {
        let mut value = 80.0 * rng.f64();
        (0..DEPTHS)
            .map(|_| {
                value += 80.0 * (rng.f64() - 0.5);
                value
            })
            .collect()
    };
    (0..5).map(&mut row).collect()
}

fn simulate(
    count: usize,
    rating: impl Fn(&mut Rng) -> f64,
    chances: impl Fn(&[Vec<f64>], &Item, f64) -> Vec<f64>,
) -> Vec<Response> {
    let mut rng = Rng::with_seed(1);
    let response = |_| {
        let rows = table(&mut rng);
        let rating = rating(&mut rng);
        let mut lot = rng.f64();
        let item = Item::new(&rows, DEPTHS, |option| vec![f64::from(option < 2)]);
        let choice = chances(&rows, &item, rating).iter().position(|chance| {
            lot -= chance;
            lot < 0.0
        });
        Response { item: Arc::new(item), rating, choice: choice.unwrap_or(0) }
    };
    (0..count).map(response).collect()
}

fn any_rating(rng: &mut Rng) -> f64 {
    1000.0 + 1000.0 * rng.f64()
}

#[test]
fn planted_weights_are_recovered() {
    let truth = planted();
    let found = ChoiceModel::fit(
        &simulate(20_000, any_rating, |_, item, rating| truth.chances(item, rating)),
        &|| false,
    )
    .unwrap();
    let numbers = |model: &ChoiceModel| {
        let lines = [model.seen_loss, model.loss, model.swing, model.tilt]
            .map(|line| [line.middle, line.rise]);
        [lines.as_flattened(), &model.facts, &model.calibration].concat()
    };
    assert!(
        numbers(&found)
            .iter()
            .zip(numbers(&truth))
            .all(|(found, truth)| (found - truth).abs() < 0.3),
        "{found:?}"
    );
    assert!((found.depth_of_thinking(1900.0) - truth.depth_of_thinking(1900.0)).abs() < 0.3);
}

/// Straight from the formula, by bisection.
fn regan_haworth(rows: &[Vec<f64>], s: f64, c: f64) -> Vec<f64> {
    let best = rows.iter().map(|row| row[DEPTHS - 1]).fold(f64::MIN, f64::max);
    let loss =
        |row: &Vec<f64>| plydepth_metrics::Parameters::default().scaled_loss(best, row[DEPTHS - 1]);
    let chances =
        |top: f64| rows.iter().map(move |row| top.powf(1.0 / (-(loss(row) / s).powf(c)).exp()));
    let (low, _) = (0..50).fold((0.0, 1.0), |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if chances(middle).sum::<f64>() < 1.0 { (middle, high) } else { (low, middle) }
    });
    chances(low).collect()
}

#[test]
fn the_baselines_planted_constants_are_recovered() {
    let found = Baseline::fit(
        &simulate(4000, any_rating, |rows, _, _| regan_haworth(rows, 0.12, 0.6)),
        &|| false,
    )
    .unwrap();
    let [s, c] = found.constants(1500.0);
    assert!((s - 0.12).abs() < 0.012 && (c - 0.6).abs() < 0.05, "{s} {c}");
    let rows = table(&mut Rng::with_seed(2));
    let ours = found.chances(&Item::new(&rows, DEPTHS, |_| Vec::new()), 1500.0);
    assert!(
        ours.iter()
            .zip(regan_haworth(&rows, s, c))
            .all(|(ours, theirs)| (ours - theirs).abs() < 1e-9)
    );
}

#[test]
fn a_persons_rating_and_shallow_thinking_are_recovered() {
    let person = |actual: &ChoiceModel| {
        let responses = simulate(3000, |_| 1700.0, |_, item, rating| actual.chances(item, rating));
        planted().person(
            &responses.iter().enumerate().map(|(place, one)| (place / 30, one)).collect::<Vec<_>>(),
        )
    };
    let typical = person(&planted());
    let truths = [1700.0, planted().depth_of_thinking(1700.0), 1.0];
    for (found, truth) in
        [typical.rating, typical.depth, typical.trap_liability].into_iter().zip(truths)
    {
        let found = found.unwrap();
        assert!(
            found.low < truth && truth < found.high && found.high - found.low < 0.3 * truth,
            "{typical:?}"
        );
    }
    let hasty = person(&ChoiceModel { tilt: ByRating { middle: -3.0, rise: 0.0 }, ..planted() });
    assert!(
        hasty.depth.unwrap().high < 2.5 && hasty.trap_liability.unwrap().low > 1.0,
        "{hasty:?}"
    );
}

#[test]
fn a_late_find_is_hard_and_tells_ratings_apart() {
    let forecast = |best: [f64; DEPTHS]| {
        let model = ChoiceModel { calibration: [-0.1, 0.8], ..planted() };
        model.forecast(
            &Item::new(&[best.to_vec(), vec![0.0; DEPTHS]], DEPTHS, |_| vec![0.0]),
            1500.0,
        )
    };
    let plain = forecast([90.0; DEPTHS]);
    let late = forecast([-90.0, -90.0, -90.0, -90.0, 90.0, 90.0]);
    assert!(
        plain.chance_of_best > 0.95 && plain.trap.is_none() && plain.difficulty < late.difficulty
    );
    assert!(
        late.trap == Some(1)
            && late.slope > 0.1
            && (late.chances.iter().sum::<f64>() - 1.0).abs() < 1e-12
    );
    let even = late.curve.iter().find(|&&(_, chance)| chance >= 0.5).unwrap().0;
    assert!((late.difficulty.unwrap() - even).abs() < 120.0, "{late:?}");
}
