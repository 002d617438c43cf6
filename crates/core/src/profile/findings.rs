//! Mistakes made against mistakes expected, and what stands out from chance.

use std::collections::{BTreeMap, BTreeSet};

use plydepth_input::Date;
use plydepth_input::prelude::*;
use plydepth_metrics::scoring::{bootstrap_clusters, ratio};
use plydepth_metrics::statistics::{Estimate, Z_95};
use serde::Serialize;

use super::played::PlayedGame;
use super::tally::{MoveTally, PlayerError};
use super::topic::Topic;
use crate::verdict::Fault;

/// The model's own error, as a share of any count that it expects.
const MODEL_ERROR: f64 = 0.15;
/// The model errs more on mistakes with no tactic in them, of which the deeper search finds more than the
/// table does.
const QUIET_ERROR: f64 = 0.3;
/// Mistakes come in runs, so their count varies so much more than a Poisson one.
const DISPERSION: f64 = 1.5;
/// A finding stands so many deviations from the rating's count, and so many from what the player's other
/// moves suggest. With some 15 topics, about one profile in ten has one by chance.
const DEVIATIONS: [f64; 2] = [2.0, 2.0];
const FEWEST_MISTAKES: f64 = 5.0;
const MOST_FINDINGS: usize = 4;
const EXAMPLES: usize = 6;
/// Findings need so many games, and so many mistakes made or expected in them.
const ENOUGH: (usize, f64) = (10, 15.0);
const MOST_PERIODS: usize = 5;
const FEWEST_TIMED_MOVES: usize = 50;

/// The mistakes under one topic. Blunders count as mistakes, and inaccuracies do not.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The topic's [group](Topic::group).
    pub group: &'static str,
    /// The kind of mistake that is counted.
    pub topic: Topic,
    /// The moves in which one could be made.
    pub moves: usize,
    /// The mistakes that the player made.
    pub made: usize,
    /// The mistakes expected of players of the rating, in the same positions. It is not a number if the tables
    /// are too shallow to tell.
    pub expected: f64,
    /// The one over the other; none if hardly any is expected.
    pub ratio: Option<Estimate>,
}

/// Some games that follow each other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// Its first and last date, or the games' places if they have none.
    pub name: String,
    /// The number of games.
    pub games: usize,
    /// The mistakes in all their moves.
    #[serde(flatten)]
    pub mistakes: Tally,
}

/// The time spent on hard positions, or on the others.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TimeUse {
    /// Whether the hazard is 0.15 or more.
    pub is_hard: bool,
    /// The number of moves whose time is known.
    pub moves: usize,
    /// The mean time of those moves.
    pub seconds: f64,
    /// The mean for players of the rating, with the same clocks.
    pub expected_seconds: f64,
}

/// Something that the games bear out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The finding in a few words.
    pub title: String,
    /// The finding with its figures.
    pub text: String,
    /// Whether it is something to work on.
    pub is_weakness: bool,
    /// The worst of its mistakes, as places in [`Profile::errors`](super::Profile::errors).
    pub errors: Vec<usize>,
}

impl Tally {
    fn of<'a>(topic: Topic, steps: impl Iterator<Item = &'a MoveTally>) -> Self {
        let mut moves = 0;
        let mut made = 0;
        let mut expected = 0.0;
        for step in steps {
            moves += usize::from(step.expected.contains_key(&topic) || step.is_mistake(topic));
            made += usize::from(step.is_mistake(topic));
            expected += step.expected.get(&topic).unwrap_or(&0.0);
        }
        // The square root of a count is nearly normal, with a deviation of a half.
        let end = |sign: f64| {
            ((made as f64 + 0.5).sqrt() + sign * Z_95 * DISPERSION.sqrt() / 2.0).max(0.0).powi(2)
                / expected
        };
        let ratio = (expected >= 1.0).then(|| Estimate {
            value: made as f64 / expected,
            low: end(-1.0),
            high: end(1.0),
        });
        Self { group: topic.group(), topic, moves, made, expected, ratio }
    }

    /// How many deviations the count stands above so many times that expected.
    fn excess(&self, factor: f64, error: f64) -> f64 {
        let usual = (factor * self.expected).max(1.0);
        2.0 * ((self.made as f64).sqrt() - usual.sqrt())
            / (DISPERSION + error * error * usual).sqrt()
    }
}

pub fn tallies(steps: &[MoveTally]) -> Vec<Tally> {
    let made = steps
        .iter()
        .flat_map(|step| step.player_error.iter().flat_map(|player_error| &player_error.topics));
    let topics: BTreeSet<Topic> =
        steps.iter().flat_map(|step| step.expected.keys()).chain(made).copied().collect();
    topics.into_iter().map(|topic| Tally::of(topic, steps.iter())).collect()
}

pub fn is_enough(games: usize, all: &Tally) -> bool {
    games >= ENOUGH.0 && all.expected.max(all.made as f64) >= ENOUGH.1
}

/// The games must be in the order of time. There is no trend unless there are enough for two periods.
pub fn trend(games: &[PlayedGame], steps: &[MoveTally], all: &Tally) -> Vec<Period> {
    let count = (games.len() / ENOUGH.0).min((all.expected / ENOUGH.1) as usize).min(MOST_PERIODS);
    let period = |place: usize| {
        let span = place * games.len() / count..(place + 1) * games.len() / count;
        let dates = [span.start, span.end - 1]
            .map(|game| games[game].tags.date().as_ref().map(Date::to_string));
        let name = match dates {
            [Some(first), Some(last)] if first == last => first,
            [Some(first), Some(last)] => format!("{first} to {last}"),
            _ => format!("games {} to {}", span.start + 1, span.end),
        };
        Period {
            name,
            games: span.len(),
            mistakes: Tally::of(Topic::All, steps.iter().filter(|step| span.contains(&step.game))),
        }
    };
    (0..count).filter(|_| count > 1).map(period).collect()
}

/// Easy positions, then hard ones; empty without enough clocks.
pub fn time_uses(steps: &[MoveTally]) -> Vec<TimeUse> {
    let time_use = |is_hard: bool| {
        let times: Vec<[f64; 2]> = steps
            .iter()
            .filter(|step| step.is_hard == is_hard)
            .filter_map(|step| step.seconds)
            .collect();
        let [seconds, expected_seconds] = [0, 1]
            .map(|part| times.iter().map(|both| both[part]).sum::<f64>() / times.len() as f64);
        (times.len() >= FEWEST_TIMED_MOVES).then_some(TimeUse {
            is_hard,
            moves: times.len(),
            seconds,
            expected_seconds,
        })
    };
    time_use(false).zip(time_use(true)).map_or(Vec::new(), |both| <[_; 2]>::from(both).into())
}

/// The clearest first, and weaknesses before strengths.
pub fn findings(
    steps: &[MoveTally],
    tallies: &[Tally],
    trend: &[Period],
    errors: &[PlayerError],
) -> Vec<Finding> {
    let all = &tallies[0];
    let mut found: Vec<(f64, Finding)> = Vec::new();
    for tally in tallies {
        let rest = ratio(all.made.saturating_sub(tally.made) as f64, all.expected - tally.expected);
        let error =
            if tally.topic == Topic::Fault(Fault::Other) { QUIET_ERROR } else { MODEL_ERROR };
        let by_rating = tally.excess(1.0, error);
        let by_rest = rest
            .filter(|_| tally.topic != Topic::All)
            .map_or(by_rating, |rest| tally.excess(rest, error));
        let sign = by_rating.signum();
        let count = tally.expected.max(tally.made as f64);
        // A topic that is nearly everything says no more than the whole does.
        let is_own = tally.topic == Topic::All || tally.expected < 0.85 * all.expected;
        if sign * by_rating >= DEVIATIONS[0]
            && sign * by_rest >= DEVIATIONS[1]
            && count >= FEWEST_MISTAKES
            && is_own
        {
            let (place, advice) = tally.topic.words();
            let is_weakness = sign > 0.0;
            let finding = Finding {
                title: match tally.topic {
                    _ if is_weakness => advice.to_owned(),
                    Topic::All => "The games are above the rating".to_owned(),
                    _ => format!("A strength: few mistakes {place}"),
                },
                text: format!(
                    "{} mistakes {place}, where players of this rating would make {:.0}.",
                    tally.made, tally.expected
                ),
                is_weakness,
                errors: worst(errors, |player_error| {
                    is_weakness && player_error.topics.contains(&tally.topic)
                }),
            };
            found.push((sign * by_rating + sign * by_rest, finding));
        }
    }
    found.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut found: Vec<Finding> = found.into_iter().map(|(_, finding)| finding).collect();
    found.extend(
        rushing(steps).map(|finding| Finding { errors: rushed_mistakes(steps), ..finding }),
    );
    found.extend(change(trend));
    found.sort_by_key(|finding| !finding.is_weakness);
    found.truncate(MOST_FINDINGS);
    if !found.iter().any(|finding| finding.is_weakness && !finding.errors.is_empty()) {
        found.extend(commonest(tallies, errors));
    }
    found
}

/// Returns what a profile leads with if nothing stands out.
pub fn worst_errors(errors: &[PlayerError]) -> Finding {
    let errors = worst(errors, |_| true);
    let text = if errors.is_empty() { "There is none." } else { "" }.to_owned();
    Finding { title: "The worst errors".to_owned(), text, is_weakness: false, errors }
}

/// The places of a few that are wanted, each from another game.
fn worst(errors: &[PlayerError], is_wanted: impl Fn(&PlayerError) -> bool) -> Vec<usize> {
    let mut places: Vec<usize> = (0..errors.len()).collect();
    let mut games = BTreeSet::new();
    places.sort_by(|&one, &other| {
        errors[other].verdict.points_lost.total_cmp(&errors[one].verdict.points_lost)
    });
    places.retain(|&place| is_wanted(&errors[place]) && games.insert(errors[place].game));
    places.truncate(EXAMPLES);
    places
}

/// With no weakness for the rating, the way up is through the commonest kind of mistake.
fn commonest(tallies: &[Tally], errors: &[PlayerError]) -> Option<Finding> {
    let kinds = tallies.iter().filter(|tally| {
        matches!(tally.topic, Topic::Fault(fault) if fault != Fault::Other)
            && tally.made as f64 >= FEWEST_MISTAKES
    });
    let tally = kinds.max_by_key(|tally| tally.made)?;
    Some(Finding {
        title: format!("The commonest tactical mistake: {}", tally.topic),
        text: format!(
            "No kind of mistake stands out for this rating. Of all {}, there are {} {}, and {:.0} were to be expected.",
            tallies[0].made,
            tally.made,
            tally.topic.words().0,
            tally.expected
        ),
        is_weakness: false,
        errors: worst(errors, |player_error| player_error.topics.contains(&tally.topic)),
    })
}

/// Whether hard positions get less of the time than others give them.
fn rushing(steps: &[MoveTally]) -> Option<Finding> {
    let [easy, hard] = &time_uses(steps)[..] else { return None };
    let mut games = BTreeMap::<usize, [[f64; 2]; 2]>::new();
    for (step, seconds) in steps.iter().filter_map(|step| Some((step, step.seconds?))) {
        let sums = &mut games.entry(step.game).or_default()[usize::from(step.is_hard)];
        *sums = [sums[0] + seconds[0], sums[1] + seconds[1]];
    }
    let share = bootstrap_clusters(games.len(), |weights| {
        let sum = |hard: usize, part: usize| {
            games.values().zip(weights).map(|(sums, weight)| weight * sums[hard][part]).sum::<f64>()
        };
        vec![ratio(sum(1, 0) * sum(0, 1), sum(1, 1) * sum(0, 0))]
    })[0]?;
    (share.high < 1.0 - MODEL_ERROR && games.len() >= ENOUGH.0).then(|| Finding {
        title: "Slow down in hard positions".to_owned(),
        text: format!(
            "Hard positions get {:.1} s a move and easy ones {:.1} s, where players of this rating would take {:.1} s and {:.1} s.",
            hard.seconds, easy.seconds, hard.expected_seconds, easy.expected_seconds
        ),
        is_weakness: true,
        errors: Vec::new(),
    })
}

/// The mistakes in hard positions that were made soonest, for the time expected.
fn rushed_mistakes(steps: &[MoveTally]) -> Vec<usize> {
    let player_errors = steps.iter().filter(|step| step.player_error.is_some()).enumerate();
    let share = |(place, step): (usize, &MoveTally)| {
        let [spent, usual] =
            step.seconds.filter(|_| step.is_hard && step.is_mistake(Topic::All))?;
        Some((ratio(spent, usual)?, place))
    };
    let mut quick: Vec<(f64, usize)> = player_errors.filter_map(share).collect();
    quick.sort_by(|one, other| one.0.total_cmp(&other.0));
    quick.into_iter().take(EXAMPLES).map(|(_, place)| place).collect()
}

/// The later half of the periods against the earlier.
fn change(trend: &[Period]) -> Option<Finding> {
    let half = trend.len() / 2;
    let sums = |periods: &[Period]| {
        periods.iter().fold([0.0; 2], |[made, expected], period| {
            [made + period.mistakes.made as f64, expected + period.mistakes.expected]
        })
    };
    let [early, late] = [&trend[..half], &trend[trend.len() - half..]].map(sums);
    let [before, now] = [ratio(early[0], early[1])?, ratio(late[0], late[1])?];
    let deviation = (DISPERSION * (1.0 / early[0].max(1.0) + 1.0 / late[0].max(1.0))).sqrt();
    (libm::log(now / before).abs() >= 2.5 * deviation).then(|| Finding {
        title: if now > before { "Mistakes are rising" } else { "Mistakes are falling" }.to_owned(),
        text: format!("The earlier games have {before:.2} times the mistakes expected at their rating, and the later ones {now:.2}."),
        is_weakness: now > before,
        errors: Vec::new(),
    })
}
