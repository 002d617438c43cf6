use std::collections::BTreeMap;

use plydepth::metrics::scoring::weighted_mean;

use crate::Choices;
use crate::choices::Choice;
use crate::table::{Table, Value};

pub const CAUTION: &str = "None of these figures is evidence of cheating. Chance, preparation and the kind of \
    position move them by hundreds of points, and among many players some will always stand out.";

/// What goes below the table, for people.
pub fn footnote(choices: &Choices) -> String {
    let limits = choices.model.as_ref().map_or(String::new(), |model| {
        let [least, most] = model.choice().reach();
        format!(" Intrinsic ratings stop at {least:.0} and {most:.0}.")
    });
    format!("Intervals are 95%.{limits}\n{CAUTION}\n")
}

/// A row for each person with so many choices or more, by name.
pub fn players(choices: &Choices, least: usize) -> Table {
    let mut people = BTreeMap::<&str, Vec<&Choice>>::new();
    choices.all.iter().for_each(|choice| people.entry(&choice.person).or_default().push(choice));
    let row = |(name, own): (&str, Vec<&Choice>)| {
        let responses: Vec<_> = own.iter().map(|choice| (choice.game, &choice.response)).collect();
        let person = choices.model.as_ref()?.choice().person(&responses);
        let ratings = own
            .iter()
            .map(|choice| (0, choice.response.rating))
            .filter(|(_, rating)| !rating.is_nan());
        Some(vec![
            name.into(),
            Value::Count(own.len()),
            Value::Number(weighted_mean(ratings, &[1.0]), 0),
            Value::Estimate(person.rating, 0),
            Value::Estimate(person.depth, 1),
            Value::Count(person.traps_taken),
            Value::Number(Some(person.traps_expected), 1),
            Value::Estimate(person.trap_liability, 2),
        ])
    };
    let columns = [
        "player",
        "choices",
        "rating",
        "intrinsic_rating",
        "depth_of_thinking",
        "traps",
        "traps_expected",
        "trap_liability",
    ];
    Table::new(&columns, people.into_iter().filter(|(_, own)| own.len() >= least).filter_map(row))
}
