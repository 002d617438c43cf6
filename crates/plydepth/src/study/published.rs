//! The counts of tables 1, 3 and 4, and the figures of table 2, in Biswas and Regan, "Quantifying
//! Depth and Complexity of Thinking and Knowledge" (ICAART 2015).

use crate::Pool;
use plydepth_input::Speed;
use plydepth_metrics::scoring::{Ranking, Trial};

use super::groups::{Group, Name};

pub const FIRST_LISTED_SHARE: f64 = 0.58;
/// The mean swing of the first, second and third listed, with any number tied, with two, and with three.
pub const TIED_SWINGS: [&[f64]; 3] = [&[1.273, 1.989], &[1.477, 2.163], &[1.260, 2.043, 2.645]];

/// Best move played and total, for each of the five bins; empty where the paper has none. Any
/// blitz stands beside the World Blitz Championship of 2013.
pub fn counts(measure: &str, group: &Group) -> Vec<(f64, f64)> {
    let name = match (group.pool, group.speed, &group.name) {
        (Pool::OverTheBoard, Some(Speed::Classical), Name::Milepost(rating)) => rating.to_string(),
        (Pool::OverTheBoard, Some(Speed::Blitz), Name::Band(_) | Name::Other(_) | Name::All) => {
            "WB".to_owned()
        }
        _ => return Vec::new(),
    };
    let start = format!("{},{name},", measure.trim_start_matches("best_"));
    let bin = |line: &str| {
        let mut numbers = line.strip_prefix(&start)?.split(',').skip(1).map(str::parse);
        numbers.next()?.ok().zip(numbers.next()?.ok())
    };
    include_str!("published.csv").lines().filter_map(bin).collect()
}

/// Returns the paper's AUC for "best move missed", from the bins alone.
pub fn auc(measure: &str, group: &Group) -> Option<f64> {
    let weights: Vec<f64> =
        counts(measure, group).into_iter().flat_map(|(found, all)| [found, all - found]).collect();
    let trial = |cluster| Trial { score: (cluster / 2) as f64, event: cluster % 2 == 1, cluster };
    (0..weights.len()).map(trial).collect::<Ranking>().auc(&weights)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_papers_difficulty_has_its_known_auc() {
        for rating in [2200, 2500, 2700] {
            let name = Name::Milepost(rating);
            let group = Group { pool: Pool::OverTheBoard, speed: Some(Speed::Classical), name };
            assert_eq!(format!("{:.2}", auc("difficulty", &group).unwrap()), "0.71");
            assert_eq!(
                (counts("best_swing", &group).len(), auc("discrimination", &group)),
                (5, None)
            );
        }
    }
}
