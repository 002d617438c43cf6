//! Biswas and Regan's tables and figures, for any games.

mod bins;
mod blitz;
mod correlations;
mod figure;
mod folder;
mod groups;
mod observation;
mod power;
mod published;
mod ties;

use std::collections::{BTreeMap, BTreeSet};

use groups::Group;
pub use groups::{GroupRule, Grouping};
use observation::Observation;
use plydepth::Record;
use plydepth::metrics::Parameters;
use plydepth::metrics::scoring::{self, bootstrap_clusters, weighted_mean};

use crate::screen::Games;
use crate::table::{Table, Value};
use crate::{Error, Screen};

pub struct Study<'a> {
    grouping: &'a Grouping,
    screen: &'a Screen<'a>,
    parameters: Parameters,
    /// Deeper tables are cut to it.
    depth: Option<plydepth::Depth>,
    method: Option<String>,
    sample: Sample,
}

#[derive(Default)]
struct Sample {
    games: Games,
    observations: Vec<Observation>,
    /// Places in `observations`.
    members: BTreeMap<Group, Vec<usize>>,
}

impl<'a> Study<'a> {
    pub fn new(
        grouping: &'a Grouping,
        screen: &'a Screen<'a>,
        parameters: Parameters,
        depth: Option<plydepth::Depth>,
    ) -> Self {
        Self { grouping, screen, parameters, depth, method: None, sample: Sample::default() }
    }

    pub fn add(&mut self, mut record: Record) -> Result<(), Error> {
        record.measure_again(&self.parameters, self.depth)?;
        if !self.screen.admits(&record)? {
            return Ok(());
        }
        self.method.get_or_insert_with(|| record.method());
        let observation = Observation::new(&record, self.sample.games.index(&record))
            .ok_or_else(|| Error::TooLittle("the measures need a depth of 2 or more".to_owned()))?;
        for group in self.grouping.groups(&record.tags, record.mover()) {
            self.sample.members.entry(group).or_default().push(self.sample.observations.len());
        }
        self.sample.observations.push(observation);
        Ok(())
    }

    /// A line for each group.
    pub fn overview(&self) -> Table {
        let row = |(group, members): (&Group, Vec<&Observation>)| {
            let (games, clusters) = clusters(&members);
            let means = bootstrap_clusters(games, |weights| {
                let mean = |value: fn(&Observation) -> f64| {
                    weighted_mean(
                        clusters.iter().zip(&members).map(|(&game, one)| (game, value(one))),
                        weights,
                    )
                };
                vec![mean(|one| f64::from(one.found)), mean(|one| one.loss)]
            });
            let mut row = row_of(group);
            let games: BTreeSet<usize> = members.iter().map(|one| one.game).collect();
            row.extend([games.len(), members.len()].map(Value::Count));
            row.push(Value::Number(mean_rating(&members), 0));
            let found = means[0].map(|share| share.as_share_of(members.len() as f64));
            row.extend([found, means[1]].map(|mean| Value::Estimate(mean, 3)));
            row
        };
        let columns = [
            "group",
            "time_control",
            "games",
            "positions",
            "mean_rating",
            "best_played",
            "mean_loss",
        ];
        Table::new(&columns, self.sample.groups().map(row))
    }
}

impl Sample {
    fn groups(&self) -> impl Iterator<Item = (&Group, Vec<&Observation>)> {
        self.members.iter().map(|(group, places)| {
            (group, places.iter().map(|&place| &self.observations[place]).collect())
        })
    }
}

fn clusters(members: &[&Observation]) -> (usize, Vec<usize>) {
    scoring::clusters(members.iter().map(|one| one.game))
}

fn mean_rating(members: &[&Observation]) -> Option<f64> {
    weighted_mean(members.iter().filter_map(|one| Some((0, one.rating?.into()))), &[1.0])
}

fn row_of(group: &Group) -> Vec<Value> {
    vec![Value::Text(group.name()), Value::Text(group.setting())]
}
