//! A forecast in words.

use super::text::{paragraph, percent};
use crate::review::Appraisal;
use crate::{Forecast, Record, ResultForecast};

/// No more points of a curve fit into a line.
const MOST_POINTS: usize = 18;

pub fn forecast_text(record: &Record, forecast: &Forecast) -> String {
    let share = |chance: f64| percent(Some(chance));
    let kind =
        [forecast.pool.map(|pool| pool.to_string()), forecast.speed.map(|speed| speed.to_string())];
    let kind: Vec<String> = kind.into_iter().flatten().collect();
    let kind = if kind.is_empty() { String::new() } else { format!(" ({})", kind.join(", ")) };
    let trap = record.moves.iter().find(|row| Some(&row.uci) == forecast.trap.as_ref());
    let trap = trap.filter(|row| row.chance.is_some_and(|chance| chance >= 0.005));
    let time =
        forecast.expected_thinking_time.map(|seconds| format!(", and think for {seconds:.0} s"));
    let sound = record.moves.iter().filter(|row| Appraisal::of(record, row).is_sound).count();
    let lines = [
        Some(format!(
            "Players rated {}{kind} find the best move {} of the time{}.",
            forecast.rating,
            share(forecast.chance_of_best),
            if sound > 1 { format!(", but it is only one of {sound} sound moves") } else { String::new() }
        )),
        forecast.extrapolated.then(|| {
            "This is extrapolated: the model was not fitted to such players.".to_owned()
        }),
        Some(format!(
            "{} make an inaccuracy or worse, {} a mistake or worse, and {} a blunder.",
            share(forecast.chance_of_inaccuracy),
            share(forecast.chance_of_mistake),
            share(forecast.chance_of_blunder)
        )),
        trap.map(|trap| format!("Their likeliest trap is {} ({}).", trap.san, percent(trap.chance))),
        forecast.depth_of_thinking.map(|depth| {
            format!("They see to depth {depth:.1} on average{}.", time.unwrap_or_default())
        }),
        forecast.outcome.map(|ResultForecast { opponent_rating, win, draw, winning_chances, engine_winning_chances, .. }| {
            format!(
                "Against {opponent_rating} they win {} and draw {}: winning chances of {winning_chances:.0}, and the engine's {engine_winning_chances:.0}.",
                share(win),
                share(draw)
            )
        }),
        // To miss the best of several sound moves is no failing.
        even_chance(forecast).filter(|_| sound == 1),
        record.practical.as_ref().and_then(|practical| practical.sentence(record)),
    ];
    let text: String = lines.into_iter().flatten().map(|line| paragraph(&line, 0)).collect();
    let (ratings, chances): (String, String) = forecast
        .curve
        .iter()
        .step_by(forecast.curve.len().div_ceil(MOST_POINTS).max(1))
        .map(|&(rating, chance)| (format!("{rating:>5}"), format!("{:>5}", share(chance))))
        .unzip();
    format!("{text}\nrating{ratings}\nfinds {chances}\n")
}

fn even_chance(Forecast { curve, difficulty_rating, .. }: &Forecast) -> Option<String> {
    let (low, _) = curve.first()?;
    let (high, _) = curve.last()?;
    let share_of_all =
        |is_wanted: fn(f64) -> bool| curve.iter().all(|&(_, chance)| is_wanted(chance));
    if share_of_all(|chance| chance >= 0.5) {
        Some(format!("Most players find the best move, even at {low}."))
    } else if share_of_all(|chance| chance < 0.5) {
        Some(format!("Most players miss the best move, even at {high}."))
    } else {
        difficulty_rating
            .map(|rating| format!("Players rated {rating:.0} find the best move half the time."))
    }
}
