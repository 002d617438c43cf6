//! Simulated people who choose by intuition and by one column of the table.

use fastrand::Rng;
use plydepth_metrics::choice::{
    Appeal, Coverage, Decision, Evidence, Predictor, ThoughtModel, log_loss,
};
use plydepth_metrics::statistics::mean;
use plydepth_optimise::softmax;

const DEPTHS: usize = 6;
const HURRIED: [f32; 1] = [1.0];
const AT_EASE: [f32; 1] = [0.0];

/// The strong look to the last depth, unless they are hurried, and all others to the first.
fn simulate(count: usize, seed: u64) -> Vec<(Decision, f64, usize)> {
    let mut rng = Rng::with_seed(seed);
    let response = |_| {
        let rating = 1000.0 + 1000.0 * rng.f64();
        let is_hurried = rng.u8(..4) == 0;
        let rows: Vec<Vec<f64>> =
            (0..4).map(|_| (0..DEPTHS).map(|_| 100.0 * rng.f64()).collect()).collect();
        let appeals: Vec<f32> = (0..4).map(|_| 3.0 * rng.f32()).collect();
        let depth = if rating > 1500.0 && !is_hurried { DEPTHS - 1 } else { 0 };
        let mut chances: Vec<f64> = rows
            .iter()
            .zip(&appeals)
            .map(|(row, &appeal)| f64::from(appeal) + row[depth] / 20.0)
            .collect();
        softmax(&mut chances);
        let mut lot = rng.f64();
        let choice = chances.iter().position(|chance| {
            lot -= chance;
            lot < 0.0
        });
        let conditions = if is_hurried { HURRIED } else { AT_EASE };
        let decision =
            Decision::new(&rows, DEPTHS, |option| Appeal::new(appeals[option], 0.0), &conditions);
        (decision, rating, choice.unwrap_or(0))
    };
    (0..count).map(response).collect()
}

fn borrowed(responses: &[(Decision, f64, usize)]) -> Vec<(&Decision, f64, usize)> {
    responses.iter().map(|(decision, rating, choice)| (decision, *rating, *choice)).collect()
}

fn fit(responses: &[(Decision, f64, usize)], evidence: Evidence) -> ThoughtModel {
    ThoughtModel::fit(&borrowed(responses), evidence, &|| false).unwrap()
}

#[test]
fn the_depth_of_thinking_is_found_and_each_part_adds_to_the_forecast() {
    let shown = simulate(5000, 1);
    let unseen = simulate(2000, 2);
    let models = [Evidence::Everything, Evidence::LastColumn, Evidence::Intuition, Evidence::Table]
        .map(|evidence| fit(&shown, evidence));
    let depth = |rating, conditions: [f32; 1]| models[0].depth_of_thinking(rating, &conditions);
    let depths = [depth(1100.0, AT_EASE), depth(1900.0, HURRIED), depth(1900.0, AT_EASE)];
    assert!(depths[0] < 2.0 && depths[1] + 1.5 < depths[2] && depths[2] > 5.0, "{depths:?}");

    let [whole, parts @ ..] = models.each_ref().map(|model| {
        let one = |(decision, rating, choice): &(Decision, f64, usize)| {
            log_loss((model, decision).chances(*rating, None)[*choice])
        };
        mean(&unseen.iter().map(one).collect::<Vec<_>>())
    });
    assert!(parts.iter().all(|part| whole + 0.1 < *part), "{whole} {parts:?}");
}

#[test]
fn the_correction_learns_a_liking_for_a_trait_in_one_phase() {
    let decision = |phase| {
        Decision::new(&[vec![0.0], vec![0.0]], 1, |_| Appeal::default(), &AT_EASE)
            .described(phase, |option| std::array::from_fn(|place| (option, place) == (1, 2)))
    };
    // Nine in ten take the option with the trait in one phase, and half do in the other.
    let response = |count: usize| {
        let (phase, takers) = [(1.0, 9), (-1.0, 5)][count % 2];
        (decision(phase), 1500.0, usize::from(count / 2 % 10 < takers))
    };
    let model = fit(&(0..4000).map(response).collect::<Vec<_>>(), Evidence::Everything);
    for (phase, tilt, expected) in [(1.0, None, 0.9), (-1.0, None, 0.5), (1.0, Some(0.0), 0.5)] {
        let chance = (&model, decision(phase)).chances(1500.0, tilt)[1];
        assert!((chance - expected).abs() < 0.04, "{phase} {tilt:?} {chance}");
    }
}

#[test]
fn the_correction_learns_that_people_keep_their_pieces_in_a_lost_game() {
    // Both values are so low that neither option has a scaled loss.
    let decision = |gap: f64| {
        Decision::new(&[vec![-2500.0], vec![-2500.0 - gap]], 1, |_| Appeal::default(), &AT_EASE)
    };
    let habits = [(10.0, 5), (900.0, 1)];
    let response = |count: usize| {
        let (gap, takers) = habits[count % 2];
        (decision(gap), 1500.0, usize::from(count / 2 % 10 < takers))
    };
    let model = fit(&(0..4000).map(response).collect::<Vec<_>>(), Evidence::Everything);
    for (gap, takers) in habits {
        let chance = (&model, decision(gap)).chances(1500.0, None)[1];
        assert!((chance - takers as f64 / 10.0).abs() < 0.04, "{gap} {chance}");
    }
}

#[test]
fn an_update_weighs_old_and_new_responses_by_their_numbers() {
    let decision = || {
        Decision::new(&[vec![0.0], vec![0.0]], 1, |_| Appeal::default(), &AT_EASE)
            .described(0.0, |option| [option == 1; 6])
    };
    let responses = |count: usize, takers| -> Vec<_> {
        (0..count).map(|place| (decision(), 1500.0, usize::from(place % 10 < takers))).collect()
    };
    // 2,700 of the first 3,000 take the second option, and 100 of the next 1,000.
    let first = fit(&responses(3000, 9), Evidence::Everything);
    let updated = first.updated(3000, &borrowed(&responses(1000, 1)), &|| false).unwrap();
    let chance = (&updated, decision()).chances(1500.0, None)[1];
    assert!((chance - 0.7).abs() < 0.02, "{chance}");
}

#[test]
fn a_model_comes_back_from_its_json_and_a_fit_can_be_cancelled() {
    let shown = simulate(30, 1);
    let model = fit(&shown, Evidence::Everything);
    let read: ThoughtModel = serde_json::from_str(&serde_json::to_string(&model).unwrap()).unwrap();
    assert!(read == model && read.is_sound(1) && !read.is_sound(2));
    assert_eq!(
        ThoughtModel::fit(&[(&shown[0].0, 1500.0, 0)], Evidence::Everything, &|| true),
        None
    );
}

#[test]
fn a_deeper_table_is_read_from_its_first_column_to_its_last() {
    let model = fit(&simulate(300, 1), Evidence::Everything);
    let chances = |second_row: Vec<f64>| {
        let rows = [vec![0.0; second_row.len()], second_row];
        let decision = Decision::new(&rows, DEPTHS, |_| Appeal::default(), &AT_EASE);
        (&model, decision).chances(1900.0, None)
    };
    let deep: Vec<f64> = (1..=11).map(|depth| -20.0 * f64::from(depth)).collect();
    let every_second = deep.iter().copied().step_by(2).collect();
    assert_eq!(chances(deep.clone()), chances(every_second));
    assert_ne!(chances(deep.clone()), chances(deep[..DEPTHS].to_vec()));
}

#[test]
fn a_model_reaches_no_further_than_real_ratings_unless_its_scale_is_another() {
    let reach = |ratings: [f64; 2]| Coverage::of(ratings.into_iter(), 1).unwrap().reach();
    for (ratings, expected) in [
        ([1200.0, 2000.0], [1000.0, 2200.0]),
        ([200.0, 3200.0], [100.0, 3400.0]),
        ([-2.0, 2.0], [-3.0, 3.0]),
    ] {
        assert_eq!(reach(ratings).map(f64::to_bits), expected.map(f64::to_bits), "{ratings:?}");
    }
}
