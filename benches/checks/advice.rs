//! Whether the advice from half of a player's games holds in the other half.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use plydepth_benches::{bootstrap, from_root, share_by_game};
use plydepth_core::profile::{
    Comparison, Confidence, GameTally, MistakeKind, PlayedGame, Profile, Tally, Topic,
};
use plydepth_core::record::Record;
use plydepth_input::prelude::*;
use plydepth_metrics::scoring::ratio;
use plydepth_metrics::statistics;
use plydepth_trainer::read_records;

const ADVISED: usize = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file for each player, from `analyze --player NAME --own-moves`
    #[arg(required = true, value_parser = from_root)]
    files: Vec<PathBuf>,
}

/// The points that each kind of mistake loses in a game.
type Costs = BTreeMap<MistakeKind, f64>;
type Figure<'a> = &'a dyn Fn(&Trial) -> f64;

/// One half of a player's games gives advice, and the other tests it.
struct Trial<'a> {
    player: usize,
    advising: &'a Profile,
    testing: &'a Profile,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let players: Vec<_> = arguments.files.iter().map(|file| halves(file)).collect::<Result<_>>()?;
    ensure!(players.len() > 1, "the advice for everyone needs other players");
    let mut trials = Vec::new();
    for (player, [early, late]) in players.iter().enumerate() {
        let both_ways = [(early, late), (late, early)];
        trials.push(both_ways.map(|(advising, testing)| Trial { player, advising, testing }));
    }
    let games: usize = players.iter().flatten().map(|half| half.games).sum();
    println!("{} players, {games} games; intervals are by bootstrap over players", players.len());
    compare_rules(&trials, &players);
    check_claims(&trials);
    Ok(())
}

/// Returns the profiles of a player's earlier games and of the later ones.
fn halves(file: &Path) -> Result<[Profile; 2]> {
    let records = read_records(file)?;
    let name = |record: &Record| record.context.tags.player(record.mover()).map(str::to_owned);
    let player = records.first().and_then(name).context("a file names no player")?;
    ensure!(
        records.iter().all(|record| name(record).as_ref() == Some(&player)),
        "{}: it has the moves of others than {player}",
        file.display()
    );
    let tally = |records: &[Record]| {
        let tags = records[0].context.tags.clone();
        let game =
            PlayedGame { tags, side: records[0].mover(), game: None, records: records.to_vec() };
        GameTally::of(&game, Comparison::default())
    };
    let mut early: Vec<_> =
        records.chunk_by(|one, next| one.context.game == next.context.game).map(tally).collect();
    let late = early.split_off(early.len() / 2);
    let profile = |games| Profile::of(vec![player.clone()], games, Comparison::default());
    Ok([profile(early)?, profile(late)?])
}

fn costs(profile: &Profile) -> Costs {
    let of_kind = |tally: &Tally| match tally.topic {
        Topic::Kind(kind) => Some((kind, tally.cost)),
        _ => None,
    };
    profile.mistakes.iter().filter_map(of_kind).collect()
}

fn costliest(costs: Costs) -> Vec<MistakeKind> {
    let mut costs: Vec<_> = costs.into_iter().collect();
    costs.sort_by(|one, other| other.1.total_cmp(&one.1));
    costs.into_iter().take(ADVISED).map(|(kind, _)| kind).collect()
}

impl Trial<'_> {
    /// Returns what some kinds of mistake lose in a game of the testing half.
    fn cost(&self, kinds: &[MistakeKind]) -> f64 {
        let costs = costs(self.testing);
        kinds.iter().filter_map(|kind| costs.get(kind)).sum()
    }

    fn advised(&self) -> Vec<MistakeKind> {
        self.advising.advice.iter().map(|advice| advice.kind).collect()
    }
}

/// Prints what the three kinds that each rule names cost in the other half.
fn compare_rules(trials: &[[Trial; 2]], players: &[[Profile; 2]]) {
    let for_everyone = |trial: &Trial| {
        let others = players.iter().enumerate().filter(|&(player, _)| player != trial.player);
        let mut sums = Costs::new();
        for (kind, cost) in others.flat_map(|(_, halves)| halves).flat_map(costs) {
            *sums.entry(kind).or_default() += cost;
        }
        trial.cost(&costliest(sums))
    };
    let advice = |trial: &Trial| trial.cost(&trial.advised());
    let all = |trial: &Trial| costs(trial.testing).values().sum();
    let rules: [(&str, Figure); 6] = [
        ("our advice", &advice),
        ("the three costliest of all other players", &for_everyone),
        ("the three costliest in the advising half", &|trial| {
            trial.cost(&costliest(costs(trial.advising)))
        }),
        ("any three", &|trial| all(trial) * ADVISED as f64 / MistakeKind::COUNT as f64),
        ("the three costliest in the testing half itself", &|trial| {
            trial.cost(&costliest(costs(trial.testing)))
        }),
        ("all kinds", &all),
    ];
    println!("| Kinds | Points a game in the other half | Our advice less this |");
    for (name, rule) in rules {
        let gap = mean(trials, &|trial| advice(trial) - rule(trial));
        println!("| {name} | {} | {gap} |", mean(trials, rule));
    }
}

fn mean(trials: &[[Trial; 2]], figure: Figure) -> String {
    let of_players: Vec<f64> =
        trials.iter().map(|[one, other]| figure(one).midpoint(figure(other))).collect();
    let estimate = bootstrap(&of_players, |drawn| ratio(drawn.iter().sum(), drawn.len() as f64));
    estimate.map_or("-".to_owned(), |estimate| format!("{estimate:.1}"))
}

/// Prints how the stated costs and confidences bear out.
fn check_claims(trials: &[[Trial; 2]]) {
    let stated = |trial: &Trial| trial.advising.advice.iter().map(|advice| advice.cost.value).sum();
    println!("the cost that the advice states: {}", mean(trials, &stated));
    let excess = |trial: &Trial| stated(trial) - trial.cost(&trial.advised());
    println!("that less its cost in the other half: {}", mean(trials, &excess));
    println!("| Advice | Stated cost | Cost in the other half | Among its three costliest |");
    for confidence in [Confidence::Sure, Confidence::Likely, Confidence::Tentative] {
        let mut stated = Vec::new();
        let mut found = Vec::new();
        let mut held = Vec::new();
        for trial in trials.iter().flatten() {
            let all = trial.advising.advice.iter();
            for advice in all.filter(|advice| advice.confidence == confidence) {
                stated.push(advice.cost.value);
                found.push(trial.cost(&[advice.kind]));
                held.push((trial.player, costliest(costs(trial.testing)).contains(&advice.kind)));
            }
        }
        let [stated, found] = [stated, found].map(|costs| statistics::mean(&costs));
        println!("| {confidence} | {stated:.1} | {found:.1} | {} |", share_by_game(held));
    }
}
