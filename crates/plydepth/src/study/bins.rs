//! How often the best move is played, or a mistake made, by group and by bin of a measure.

use plydepth_metrics::scoring::{bootstrap_clusters, ratio};
use plydepth_metrics::statistics::Estimate;

use super::groups::Group;
use super::observation::{HAZARD, MEASURES, Observation, StudiedEvent};
use super::published;
use super::sample::{Sample, clusters, row_of};
use crate::result_table::{StudyTable, Value};

pub const BINS: usize = 5;
/// The widths of the paper's bins for the first of [`MEASURES`].
const WIDTHS: [f64; 3] = [1.0, 0.2, 1.0];

#[derive(Clone, Copy, Debug)]
pub struct Binning {
    pub measure: usize,
    pub is_papers: bool,
    /// The value at which each bin but the first starts.
    edges: [f64; BINS - 1],
}

impl Binning {
    pub fn papers(measure: usize) -> Option<Self> {
        let width = WIDTHS.get(measure)?;
        Some(Self {
            measure,
            is_papers: true,
            edges: [1.0, 2.0, 3.0, 4.0].map(|edge| edge * width),
        })
    }

    /// Makes bins that are the same for every group, so that they can be compared.
    pub fn quantiles(measure: usize, sample: &Sample) -> Self {
        let mut values: Vec<f64> =
            sample.observations.iter().map(|one| one.measures[measure]).collect();
        values.sort_by(f64::total_cmp);
        Self {
            measure,
            is_papers: false,
            edges: [1, 2, 3, 4].map(|edge| values[values.len() * edge / BINS]),
        }
    }

    pub fn bin(&self, observation: &Observation) -> usize {
        let value = observation.measures[self.measure];
        // Many best moves have no swing at all, and those make the first quantile.
        self.edges
            .partition_point(|&edge| if self.is_papers { edge <= value } else { edge < value })
    }

    /// Hazard is set against mistakes, and the other measures against the best move.
    pub fn outcome(&self) -> StudiedEvent {
        if self.measure == HAZARD { StudiedEvent::Mistake } else { StudiedEvent::BestMissed }
    }

    /// What the shares are of.
    pub fn title(&self) -> String {
        let shown =
            if self.outcome() == StudiedEvent::Mistake { "Mistakes" } else { "Best move played" };
        format!("{shown}, by {}", MEASURES[self.measure].replace('_', " "))
    }

    pub fn name(&self) -> &'static str {
        if self.is_papers { "paper" } else { "quantile" }
    }

    fn bounds(&self, bin: usize) -> [Option<f64>; 2] {
        [bin.checked_sub(1).map(|below| self.edges[below]), self.edges.get(bin).copied()]
    }

    pub fn labels(&self) -> Vec<String> {
        let short = |edge: f64| format!("{edge:.*}", if edge.abs() < 10.0 { 2 } else { 0 });
        let label = |bin| match self.bounds(bin).map(|edge| edge.map(short)) {
            [Some(from), Some(to)] => format!("{from} to {to}"),
            [Some(from), None] => {
                format!("{} {from}", if self.is_papers { "from" } else { "over" })
            }
            [None, to] => format!(
                "{} {}",
                if self.is_papers { "below" } else { "up to" },
                to.unwrap_or_default()
            ),
        };
        (0..BINS).map(label).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Curve {
    pub group: Group,
    /// Missed and found; or sound moves and mistakes.
    counts: [[f64; 2]; BINS],
    pub shares: Vec<Option<Estimate>>,
    pub papers: Vec<(f64, f64)>,
}

impl Curve {
    pub fn positions(&self) -> f64 {
        self.counts.as_flattened().iter().sum()
    }
}

#[derive(Clone, Debug)]
pub struct Binned {
    pub binning: Binning,
    pub curves: Vec<Curve>,
}

impl Binned {
    pub fn new(sample: &Sample, binning: Binning) -> Self {
        let shows_events = binning.outcome() == StudiedEvent::Mistake;
        let curve = |(group, (members, events)): (&Group, (Vec<&Observation>, Vec<bool>))| {
            let (games, clusters) = clusters(&members);
            let cell = |(one, event)| (binning.bin(one), usize::from(event == shows_events));
            let cells: Vec<_> = members.iter().copied().zip(events).map(cell).collect();
            let counts = |weights: &[f64]| {
                let mut counts = [[0.0; 2]; BINS];
                for (&(bin, found), &cluster) in cells.iter().zip(&clusters) {
                    counts[bin][found] += weights[cluster];
                }
                counts
            };
            let shares = bootstrap_clusters(games, |weights| {
                counts(weights).map(|[missed, found]| ratio(found, missed + found)).to_vec()
            });
            let counts = counts(&vec![1.0; games]);
            let share = |(share, [missed, found]): (Option<Estimate>, [f64; 2])| {
                Some(share?.as_share_of(missed + found))
            };
            let shares = shares.into_iter().zip(counts).map(share).collect();
            let papers =
                binning.is_papers.then(|| published::counts(MEASURES[binning.measure], group));
            Curve { group: group.clone(), counts, shares, papers: papers.unwrap_or_default() }
        };
        Self { binning, curves: sample.groups_with(binning.outcome()).map(curve).collect() }
    }

    /// A row for each bin of each group.
    pub fn long_table(all: &[Self]) -> StudyTable {
        let mut rows = Vec::new();
        let of_mistakes =
            all.iter().any(|binned| binned.binning.outcome() == StudiedEvent::Mistake);
        for Self { binning, curves } in all {
            for (curve, bin) in
                curves.iter().flat_map(|curve| (0..BINS).map(move |bin| (curve, bin)))
            {
                let [missed, found] = curve.counts[bin];
                let paper = curve.papers.get(bin);
                let mut row = row_of(&curve.group);
                row.extend([binning.name().into(), Value::Count(bin + 1)]);
                row.extend(binning.bounds(bin).map(|edge| Value::Number(edge, 2)));
                row.extend([found, missed + found].map(|count| Value::Count(count as usize)));
                row.push(Value::Estimate(curve.shares[bin], 3));
                row.push(Value::Number(paper.map(|(found, all)| found / all), 3));
                rows.push(row);
            }
        }
        StudyTable::new(
            &[
                "group",
                "time_control",
                "binning",
                "bin",
                "from",
                "to",
                if of_mistakes { "mistakes" } else { "best_played" },
                "total",
                "share",
                "paper_share",
            ],
            rows,
        )
    }

    /// A row for each group, for people.
    pub fn wide_table(&self) -> StudyTable {
        let mut rows = Vec::new();
        for curve in &self.curves {
            let ours = curve.shares.iter().zip(curve.counts).map(|(share, [missed, found])| {
                share.map_or("-".to_owned(), |share| format!("{share:.2} of {}", missed + found))
            });
            rows.push(std::iter::once(curve.group.label()).chain(ours).map(Value::Text).collect());
            if !curve.papers.is_empty() {
                let theirs =
                    curve.papers.iter().map(|(found, all)| format!("{:.2} of {all}", found / all));
                rows.push(
                    std::iter::once("… in the paper".to_owned())
                        .chain(theirs)
                        .map(Value::Text)
                        .collect(),
                );
            }
        }
        StudyTable::new(&[vec!["group".to_owned()], self.binning.labels()].concat(), rows)
    }
}
