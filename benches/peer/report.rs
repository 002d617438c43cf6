//! The figures, as Markdown.

use plydepth_benches::equal_quality::{Point, equal_quality};
use plydepth_benches::quality::Mark;
use plydepth_metrics::scoring::bootstrap_clusters;
use plydepth_metrics::statistics::Estimate;

use crate::trial::{Contestant, Trial};

/// Shallower columns are too quick to time and too poor to matter.
pub const FIRST_DEPTH: usize = 6;
/// The peer's depths whose quality we have to reach.
const YARDSTICKS: [usize; 2] = [10, 12];

/// One contestant's results.
pub struct Curve {
    pub name: &'static str,
    is_peer: bool,
    /// The marks are indexed by depth from 1, and then by position.
    pub marks: Vec<Vec<Mark>>,
}

/// Leaves out the contestants that stopped before [`FIRST_DEPTH`].
pub fn curves(contestants: &[Contestant], trials: &[Trial]) -> Vec<Curve> {
    let curve = |(place, contestant): (usize, &Contestant)| {
        let at = |depth: usize| trials.iter().map(|trial| trial[place][depth]).collect();
        let marks = (0..trials[0][place].len()).map(at).collect();
        Curve { name: contestant.name, is_peer: contestant.is_peer(), marks }
    };
    let all = contestants.iter().enumerate().map(curve);
    all.filter(|curve| curve.marks.len() >= FIRST_DEPTH).collect()
}

pub fn print(curves: &[Curve]) {
    let peers = || curves.iter().filter(|curve| curve.is_peer);
    let yardstick = peers().next().and_then(|peer| peer.marks.get(YARDSTICKS[0] - 1));
    for curve in curves {
        print_depths(curve, yardstick.map(Vec::as_slice));
    }
    println!();
    for ours in curves.iter().filter(|curve| !curve.is_peer) {
        for peer in peers() {
            for depth in YARDSTICKS.into_iter().filter(|&depth| depth <= peer.marks.len()) {
                let speed = speed(ours, &peer.marks[depth - 1]);
                println!(
                    "- {} against the {}, at its depth {depth}: {speed}",
                    ours.name, peer.name
                );
            }
        }
    }
}

fn print_depths(curve: &Curve, yardstick: Option<&[Mark]>) {
    println!("\n{}; differences are from the first peer at depth {}\n", curve.name, YARDSTICKS[0]);
    println!(
        "| Depth | ms | Thousand nodes | Misorder | Difference | Regret | Difference | Slope |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (marks, depth) in curve.marks.iter().zip(1..).skip(FIRST_DEPTH - 1) {
        let all = Mark::sum(marks, &vec![1.0; marks.len()]);
        let estimates = bootstrap_clusters(marks.len(), |weights| {
            let drawn = Mark::sum(marks, weights);
            let peer = yardstick.map(|peer| Mark::sum(peer, weights));
            let difference = |figure: fn(Mark) -> f64| Some(figure(drawn) - figure(peer?));
            vec![difference(Mark::misorder), difference(Mark::regret), Some(drawn.slope())]
        });
        let [misorder, regret, slope] = [0, 1, 2].map(|place| shown(estimates[place]));
        println!(
            "| {depth} | {:.0} | {:.0} | {:.2} | {misorder} | {:.2} | {regret} | {slope} |",
            1000.0 * all.seconds / all.positions,
            all.nodes / all.positions / 1000.0,
            all.misorder(),
            all.regret()
        );
    }
}

fn speed(ours: &Curve, yardstick: &[Mark]) -> String {
    let find = |weights: &[f64]| {
        let points: Vec<Point> =
            ours.marks.iter().map(|marks| Mark::sum(marks, weights).into()).collect();
        equal_quality(&points, Mark::sum(yardstick, weights).into())
    };
    let Some(found) = find(&vec![1.0; yardstick.len()]) else {
        return format!("not reached by depth {}", ours.marks.len());
    };
    // A draw in which no depth is good enough counts as no speed at all.
    let speed = bootstrap_clusters(yardstick.len(), |weights| {
        vec![Some(find(weights).map_or(0.0, |drawn| drawn.speed))]
    });
    format!("{} times its speed, at our depth {:.1}", shown(speed[0]), found.depth)
}

fn shown(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".to_owned(), |estimate| format!("{estimate:.2}"))
}
