//! The formula's promises, merging, and the file.

use plydepth_knowledge::{Builder, Decision, Episode, Factor, Formula, Knowledge};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TODAY: f64 = 2020.0;

/// So many episodes that are alike but for their outcomes, which have this mean.
#[derive(Clone, Copy)]
struct Crowd {
    count: u32,
    date: Option<f64>,
    strength: Option<f64>,
    score: Option<f64>,
    mark: f64,
    is_suggestion: bool,
}

const FAIR: Crowd = Crowd {
    count: 200,
    date: Some(TODAY),
    strength: Some(2600.0),
    score: Some(0.5),
    mark: 0.0,
    is_suggestion: false,
};

/// Each crowd takes an option of its own in situation 1.
fn knowledge(crowds: &[Crowd]) -> Knowledge {
    let mut builder = Builder::default();
    for (crowd, option) in crowds.iter().zip(0..) {
        for member in 0..crowd.count {
            let wins = |score: f64| f64::from(f64::from(member) < score * f64::from(crowd.count));
            let episode = Episode::new(u64::from(option) << 32 | u64::from(member))
                .date(crowd.date)
                .strength(crowd.strength)
                .outcome(crowd.score.map(wins));
            let decision = Decision::new(1, option).mark(crowd.mark).suggested(crowd.is_suggestion);
            builder.add(episode, [decision]);
        }
    }
    builder.finish(Some(TODAY))
}

fn bonuses(crowds: &[Crowd]) -> Vec<f64> {
    Formula::default().bonuses(&knowledge(crowds).tallies(1))
}

#[test]
fn each_factor_counts_the_way_it_should() {
    for worse in [
        Crowd { count: 50, ..FAIR },
        Crowd { date: Some(2010.0), ..FAIR },
        Crowd { strength: Some(2200.0), ..FAIR },
        Crowd { score: Some(0.42), ..FAIR },
        Crowd { mark: -0.5, ..FAIR },
        Crowd { is_suggestion: true, ..FAIR },
    ] {
        let found = bonuses(&[FAIR, worse]);
        assert!(found[0] > found[1] + 0.5, "{found:?}");
    }
    assert!(bonuses(&[FAIR])[0] > bonuses(&[FAIR, Crowd { count: 2000, ..FAIR }])[0] + 5.0);
}

#[test]
fn only_thousands_of_fair_results_come_near_the_top() {
    let alone = |count, score| bonuses(&[Crowd { count, score: Some(score), ..FAIR }])[0];
    assert!(alone(5000, 0.5) > 42.0 && alone(100_000, 1.0) <= 50.0);
    assert!(alone(300, 1.0) < 35.0 && alone(1, 1.0) < 5.0 && alone(1, 0.0).abs() < 5.0);
    assert!(alone(5000, 0.25) < 25.0 && alone(5000, 0.1) < -10.0);
}

#[test]
fn a_refuted_main_line_fades() {
    let found =
        bonuses(&[Crowd { count: 3000, date: Some(1990.0), ..FAIR }, Crowd { count: 30, ..FAIR }]);
    assert!(found[1] > 2.0 * found[0], "{found:?}");
}

#[test]
fn what_is_missing_is_neutral() {
    let unknown = Crowd { date: None, strength: None, score: None, ..FAIR };
    let rival = Crowd { count: 300, ..unknown };
    let parts = Formula::default().parts(&knowledge(&[unknown, rival]).tallies(1)).remove(0);
    for (factor, part) in parts {
        assert_eq!(
            part == 0.0,
            ![Factor::Frequency, Factor::Share].contains(&factor),
            "{factor:?}"
        );
    }
}

#[test]
fn later_episodes_are_ignored_as_of_a_date() {
    let tallies = knowledge(&[FAIR, Crowd { date: Some(2020.5), ..FAIR }]).tallies(1);
    assert_eq!(
        tallies.iter().map(|tally| (tally.option, tally.count)).collect::<Vec<_>>(),
        [(0, 200)]
    );
}

/// An identity, an outcome, and situations with options and marks.
type Raw = (u64, Option<f64>, Vec<(u64, u16, f64)>);

fn episodes() -> impl Strategy<Value = Vec<Raw>> {
    let situation = prop_oneof![0..3_u64, Just(u64::MAX), any::<u64>()];
    let decisions = prop::collection::vec((situation, 0..3_u16, -1.0..1.0), 0..6);
    prop::collection::vec((0..40_u64, prop::option::of(0.0..1.0), decisions), 0..60)
}

fn built(episodes: &[Raw]) -> Knowledge {
    let mut builder = Builder::default();
    for (identity, outcome, decisions) in episodes {
        let episode = Episode::new(*identity).outcome(*outcome).date(2000.0 + *identity as f64);
        builder.add(
            episode,
            decisions.iter().map(|&(at, option, mark)| Decision::new(at, option).mark(mark)),
        );
    }
    builder.finish(None)
}

fn bytes(knowledge: &Knowledge) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    knowledge.save(&file).unwrap();
    std::fs::read(file).unwrap()
}

fn opened(bytes: &[u8]) -> Result<Knowledge, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Knowledge::open(&file).map_err(|error| {
        assert!(error.to_string().starts_with(file.path().to_str().unwrap()));
        error.to_string()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn merged_parts_are_the_whole_even_if_they_overlap(all in episodes(), cut: prop::sample::Index) {
        let cut = cut.index(all.len() + 1);
        let mut builder = Builder::default();
        builder.merge(&opened(&bytes(&built(&all[cut / 2..]))).unwrap());
        builder.merge(&built(&all[..cut]));
        prop_assert!(bytes(&builder.finish(None)) == bytes(&built(&all)));
    }

    #[test]
    fn tallies_count_episodes_and_parts_sum_to_bonuses(all in episodes()) {
let knowledge = opened(&bytes(&built(&all))).unwrap();
let formula = Formula::default();
        for &(situation, option, _) in all.iter().flat_map(|episode| &episode.2) {
            let took_it = |raw: &&Raw| raw.2.iter().any(|one| (one.0, one.1) == (situation, option));
            let takers: std::collections::HashSet<u64> = all.iter().filter(took_it).map(|raw| raw.0).collect();
            let tallies = knowledge.tallies(situation);
            let place = tallies.iter().position(|tally| tally.option == option).unwrap();
            prop_assert_eq!(tallies[place].count as usize, takers.len());
            let sum: f64 = formula.parts(&tallies)[place].iter().map(|part| part.1).sum();
            prop_assert!((sum - formula.bonuses(&tallies)[place]).abs() < 1e-9 && sum.abs() <= 50.0);
        }
    }

    #[test]
    fn any_damage_is_refused_by_name(all in episodes(), place: prop::sample::Index, flip in 1..=255_u8) {
        let mut damaged = bytes(&built(&all));
        let place = place.index(damaged.len());
        prop_assert!(opened(&damaged[..place]).is_err());
        damaged[place] ^= flip;
        prop_assert!(opened(&damaged).is_err());
    }

    #[test]
    fn nonsense_with_a_right_checksum_causes_no_panic(
        all in episodes(),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..40),
    ) {
        let mut forged = bytes(&built(&all));
        for (place, byte) in changes {
            let place = 40 + place.index(forged.len() - 40);
            forged[place] = byte;
        }
        let checksum = crc32fast::hash(&forged[16..]);
        forged[12..16].copy_from_slice(&checksum.to_le_bytes());
let knowledge = opened(&forged).unwrap();
let mut builder = Builder::default();
        for (situation, _) in knowledge.situations() {
            Formula::default().parts(&knowledge.tallies(situation));
        }
        builder.merge(&knowledge);
        prop_assert!(builder.finish(None).decisions() <= knowledge.decisions());
    }
}
