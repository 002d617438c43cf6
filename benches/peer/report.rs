//! The figures, as Markdown.

use plydepth_metrics::statistics::{Estimate, bootstrap, mean};

use crate::quality::{Curve, Mark, average};
use crate::trial::{NAMES, Trial};

/// The peer's depth whose quality we have to reach.
const YARDSTICK_DEPTH: usize = 10;
const ALLOWED_ERROR_RATIO: f64 = 1.25;

pub fn print(curves: &[Curve; 3], deep_trials: &[Trial]) {
    let [.., peer] = curves;
    let yardstick = peer.at(YARDSTICK_DEPTH).unwrap_or_default();
    for (name, curve) in NAMES.iter().zip(curves) {
        println!("\n{name} (regret and errors in hundredths of scaled loss)\n");
        print_depths(curve, yardstick);
    }
    if yardstick.is_empty() {
        return;
    }
    for (contestant, (name, curve)) in NAMES.iter().zip(curves).enumerate().take(2) {
        println!("\n{name}");
        print_equal_quality(curve, yardstick);
        for depth in [10, 12] {
            if let Some((ours, theirs)) = curve.at(depth).zip(peer.at(depth)) {
                let pairs: Vec<_> = ours
                    .iter()
                    .zip(theirs)
                    .map(|(ours, theirs)| (ours.seconds, theirs.seconds))
                    .collect();
                println!(
                    "- at depth {depth}: {} times the peer's speed",
                    shown(speed_ratio(&pairs), 1.0, 1)
                );
            }
        }
        let last = |trial: &Trial, contestant: usize| {
            trial[contestant].last().map_or(0.0, |column| column.seconds)
        };
        let pairs: Vec<_> =
            deep_trials.iter().map(|trial| (last(trial, contestant), last(trial, 2))).collect();
        println!(
            "- at depth 19: {} times; seconds {pairs:.1?}",
            shown(speed_ratio(&pairs), 1.0, 1)
        );
    }
}

fn print_depths(curve: &Curve, yardstick: &[Mark]) {
    println!(
        "| depth | ms | knodes | growth | regret | less the peer's at {YARDSTICK_DEPTH} | top five | played |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut earlier_nodes = None;
    for (depth, marks) in curve.depths() {
        let Mark { seconds, nodes, regret, top_error, played_error } = average(marks);
        let growth = earlier_nodes
            .replace(nodes)
            .map_or(String::new(), |earlier: f64| format!("{:.2}", nodes / earlier));
        let differences: Vec<f64> =
            marks.iter().zip(yardstick).map(|(own, peer)| own.regret - peer.regret).collect();
        println!(
            "| {depth} | {:.1} | {:.0} | {growth} | {:.2} | {} | {:.2} | {:.2} |",
            1000.0 * seconds,
            nodes / 1000.0,
            100.0 * regret,
            shown(bootstrap(&differences, |draw| (!draw.is_empty()).then(|| mean(draw))), 100.0, 2),
            100.0 * top_error,
            100.0 * played_error,
        );
    }
}

/// The first depth from which every depth is as good as the yardstick, so that one lucky depth does
/// not count; none if the last is not.
fn equal_quality(averages: &[Mark], yardstick: Mark) -> Option<usize> {
    let falls_short = |own: &Mark| {
        own.regret > yardstick.regret
            || own.top_error > ALLOWED_ERROR_RATIO * yardstick.top_error
            || own.played_error > ALLOWED_ERROR_RATIO * yardstick.played_error
    };
    Some(averages.iter().rposition(falls_short).map_or(0, |last| last + 1))
        .filter(|&index| index < averages.len())
}

fn print_equal_quality(curve: &Curve, yardstick: &[Mark]) {
    let positions: Vec<usize> = (0..yardstick.len()).collect();
    let matched = |positions: &[usize]| {
        let over = |marks: &[Mark]| {
            average(&positions.iter().map(|&position| marks[position]).collect::<Vec<_>>())
        };
        let (averages, peer) =
            (curve.0.iter().map(|marks| over(marks)).collect::<Vec<_>>(), over(yardstick));
        equal_quality(&averages, peer).map(|index| (index, averages[index], peer))
    };
    let Some((index, ours, peer)) = matched(&positions) else {
        return println!("- does not reach the quality of the peer's depth {YARDSTICK_DEPTH}");
    };
    // A draw in which no depth is good enough counts as no speed at all.
    let speed = |draw: &[usize]| {
        Some(matched(draw).map_or(0.0, |(_, ours, peer)| peer.seconds / ours.seconds))
    };
    println!(
        "- reaches the quality of the peer's depth {YARDSTICK_DEPTH} at depth {}: {} times its speed, with {:.2} times its \
         error on the top five and {:.2} times on the move played",
        index + crate::quality::FIRST_DEPTH,
        shown(bootstrap(&positions, speed), 1.0, 1),
        ours.top_error / peer.top_error,
        ours.played_error / peer.played_error,
    );
}

/// Of our seconds and the peer's on each position.
fn speed_ratio(pairs: &[(f64, f64)]) -> Option<Estimate> {
    bootstrap(pairs, |draw| {
        let (ours, theirs) =
            draw.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        (ours > 0.0).then(|| theirs / ours)
    })
}

fn shown(estimate: Option<Estimate>, scale: f64, decimals: usize) -> String {
    estimate.map_or("-".to_owned(), |Estimate { value, low, high }| {
        format!(
            "{:.decimals$} ({:.decimals$} to {:.decimals$})",
            scale * value,
            scale * low,
            scale * high
        )
    })
}
