//! The figures, as Markdown.

use plydepth_benches::quality::Mark;
use plydepth_metrics::scoring::bootstrap_clusters;
use plydepth_metrics::statistics::Estimate;

use crate::trial::{NAMES, Trial};

/// Shallower columns are too quick to time and too poor to matter.
pub const FIRST_DEPTH: usize = 6;
/// The peer's depths whose quality we have to reach.
const YARDSTICKS: [usize; 2] = [10, 12];
const ALLOWED_REGRET: f64 = 1.1;

/// One contestant's marks: by depth from 1, then by position.
pub type Curve = Vec<Vec<Mark>>;

pub fn curves(trials: &[Trial]) -> [Curve; 4] {
    std::array::from_fn(|contestant| {
        let at = |depth: usize| trials.iter().map(|trial| trial[contestant][depth]).collect();
        (0..trials[0][contestant].len()).map(at).collect()
    })
}

pub fn print(curves: &[Curve; 4]) {
    let yardstick = curves[2].get(YARDSTICKS[0] - 1);
    for (name, curve) in NAMES.iter().zip(curves).filter(|(_, curve)| curve.len() >= FIRST_DEPTH) {
        println!(
            "\n{name}; differences are from the peer with all moves at depth {}\n",
            YARDSTICKS[0]
        );
        println!(
            "| Depth | ms | Thousand nodes | Misorder | Difference | Regret | Difference |\n|---|---|---|---|---|---|---|"
        );
        for (marks, depth) in curve.iter().zip(1..).skip(FIRST_DEPTH - 1) {
            let all = Mark::sum(marks, &vec![1.0; marks.len()]);
            let differences = bootstrap_clusters(marks.len(), |weights| {
                let (own, peer) =
                    (Mark::sum(marks, weights), yardstick.map(|peer| Mark::sum(peer, weights)));
                [Mark::misorder, Mark::regret]
                    .map(|figure| Some(figure(own) - figure(peer?)))
                    .to_vec()
            });
            let (time, nodes) =
                (1000.0 * all.seconds / all.positions, all.nodes / all.positions / 1000.0);
            let [misorder, regret] = [0, 1].map(|place| shown(differences[place]));
            println!(
                "| {depth} | {time:.0} | {nodes:.0} | {:.2} | {misorder} | {:.2} | {regret} |",
                all.misorder(),
                all.regret()
            );
        }
    }
    println!();
    for (name, ours) in
        NAMES.iter().zip(curves).take(2).filter(|(_, curve)| curve.len() >= FIRST_DEPTH)
    {
        for (peer, theirs) in NAMES.iter().zip(curves).skip(2) {
            for (depth, yardstick) in
                YARDSTICKS.into_iter().filter_map(|depth| Some((depth, theirs.get(depth - 1)?)))
            {
                println!(
                    "- {name} against the {peer}, at its depth {depth}: {}",
                    speed(ours, yardstick)
                );
            }
        }
    }
}

/// Our first depth from which every depth is as good as the yardstick, so that one lucky depth does
/// not count, with our speed there as a multiple of the peer's.
fn equal_quality(ours: &Curve, yardstick: &[Mark], weights: &[f64]) -> Option<(usize, f64)> {
    let peer = Mark::sum(yardstick, weights);
    let is_as_good = |(_, own): &(usize, Mark)| {
        own.misorder() <= peer.misorder() && own.regret() <= ALLOWED_REGRET * peer.regret()
    };
    let sums = ours.iter().enumerate().map(|(place, marks)| (place + 1, Mark::sum(marks, weights)));
    sums.rev().take_while(is_as_good).last().map(|(depth, own)| (depth, peer.seconds / own.seconds))
}

fn speed(ours: &Curve, yardstick: &[Mark]) -> String {
    let Some((depth, _)) = equal_quality(ours, yardstick, &vec![1.0; yardstick.len()]) else {
        return format!("not reached by depth {}", ours.len());
    };
    // A draw in which no depth is good enough counts as no speed at all.
    let ratio = bootstrap_clusters(yardstick.len(), |weights| {
        vec![Some(equal_quality(ours, yardstick, weights).map_or(0.0, |(_, ratio)| ratio))]
    });
    format!("{} times its speed, at our depth {depth}", shown(ratio[0]))
}

fn shown(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".to_owned(), |estimate| format!("{estimate:.2}"))
}
